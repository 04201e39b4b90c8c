"""Takes in a question that a teacher's browser has sent to a class."""

from cardlib import catalogue
from cardlib.reasons import Voice, usual_pack
from cardlib.storage.format import damaged
from cardlib.teaching.questions.asked import ASKED, Asked
from cardlib.teaching.questions.question import AnyQuestion, Choose, Number, Select, in_turn
from cardlib.ui.boards.scene import Scene
from cardlib.ui.exercises.answers import answer_for
from cardlib.ui.exercises.posed import Posed


def _try_out(question: AnyQuestion, game: str, lang: str) -> None:
    posed = Posed(game, question, Voice(lang, usual_pack(game)), answer_for(question, print))
    posed.board.draw(question.shown, Scene(posed.voice))
    posed.felt(question.revealed)
    posed.controls()
    said = [question.prompt, posed.answer.solution(), posed.why]
    if isinstance(question, Choose | Select):
        said += [verdict.reason for verdict in question.verdicts.values()]
    if isinstance(question, Number):
        said += filter(None, [question.working, *(question.slips or {}).values()])
    for reason in said:
        posed.voice(reason)


def checked(text: str) -> Asked:
    """Refuses what could not be drawn, told or judged in every language."""
    asked = ASKED.loads(text)
    try:
        for question in in_turn(asked.question) if asked.question else ():
            for lang in catalogue.languages():
                _try_out(question, asked.game, lang)
    except Exception:
        raise damaged("question") from None
    return asked

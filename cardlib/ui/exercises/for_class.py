"""Takes in a question that a teacher's browser has sent to a class."""

from cardlib import catalogue
from cardlib.reasons import Voice, usual_pack
from cardlib.storage.format import damaged
from cardlib.teaching.questions.asked import ASKED, Asked
from cardlib.teaching.questions.question import in_turn
from cardlib.ui.exercises.posed import try_out


def checked(text: str) -> Asked:
    """Refuses what could not be drawn, told or judged in every language."""
    asked = ASKED.loads(text)
    try:
        for question in in_turn(asked.question) if asked.question else ():
            for lang in catalogue.languages():
                try_out(asked.game, question, Voice(lang, usual_pack(asked.game)))
    except Exception:
        raise damaged("question") from None
    return asked

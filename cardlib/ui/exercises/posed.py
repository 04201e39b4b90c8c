"""One question on its game's board, wherever it is shown: to answer, to vote on, or as a miss."""

from cardlib.reasons import Reason, Voice
from cardlib.teaching.questions.question import AnyQuestion, Choose, Number, Select, judge
from cardlib.teaching.questions.verdicts import Verdict
from cardlib.ui.boards import board_for
from cardlib.ui.boards.scene import Scene
from cardlib.ui.exercises.answers import Answer, answer_for
from cardlib.ui.nodes import Child, Node, h


class Posed:
    """It is only to look at, unless it is given an `answer` that is being made."""

    def __init__(
        self,
        game: str,
        question: AnyQuestion,
        voice: Voice,
        answer: Answer[AnyQuestion] | None = None,
    ) -> None:
        self.board, self.question = board_for(game), question
        self.voice = self.board.voice_for(voice, question.shown)
        self.answer = answer or answer_for(question, None)
        self._said: set[str] = set()

    @property
    def why(self) -> Reason:
        return judge(self.question, self.question.solutions[0]).reason

    def felt(self, shown: object = None) -> Node | None:
        """The question's own cards, unless something else is to be `shown`."""
        scene = Scene(self.voice, touch=self.answer.touch)
        return self.answer.table(scene) or self.board.draw(shown or self.question.shown, scene)

    def solved_felt(self) -> Node | None:
        self.answer.reveal()
        return self.felt()

    def table(self) -> list[Node | None]:
        revealed = self.answer.shows_solution and self.question.revealed
        return [h("p.prompt", self.voice(self.question.prompt)), self.felt(revealed)]

    def controls(self) -> Child:
        return self.answer.controls(Scene(self.voice))

    def once(self, why: Reason) -> str:
        """Many questions have one reason for every answer, which is not said twice."""
        words = self.voice(why)
        is_new = words not in self._said
        self._said.add(words)
        return words if is_new else ""

    def judged(self, verdict: Verdict, *answer: Child, **attrs: object) -> Node:
        word, kind = ("ui.right", "right") if verdict.right else ("ui.wrong", "wrong")
        said = h("b", self.voice(word)), " ", answer, self.once(verdict.reason)
        return h("p", said, also=kind, **attrs)

    def solution(self) -> Node:
        return h("p.right", h("b", self.voice(self.answer.solution())), " ", self.once(self.why))


def try_out(game: str, question: AnyQuestion, voice: Voice) -> None:
    """Draws it, and puts all that it could say into words. Whatever fails is raised."""
    posed = Posed(game, question, voice, answer_for(question, print))
    posed.board.draw(question.shown, Scene(posed.voice))
    posed.felt(question.revealed)
    posed.controls()
    said = [question.prompt, *question.hints, posed.answer.solution(), posed.why]
    if isinstance(question, Choose | Select):
        said += [verdict.reason for verdict in question.verdicts.values()]
    elif isinstance(question, Number):
        said += filter(None, [question.working, *(question.slips or {}).values()])
    else:
        said.append(question.judge(()).reason)
    for reason in said:
        posed.voice(reason)

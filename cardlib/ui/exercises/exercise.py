"""A question with a reason for every answer and up to three hints."""

from functools import partial

from cardlib.reasons import Reason, Voice
from cardlib.storage.marks import Mark
from cardlib.storage.record import Outcome, Subject
from cardlib.storage.store import TODAY
from cardlib.teaching.course.memory import Memory, key_of
from cardlib.teaching.questions.answer_text import given_text, given_value
from cardlib.teaching.questions.question import AnyQuestion, in_turn, judge
from cardlib.teaching.questions.verdicts import Verdict
from cardlib.ui.boards.base import AnyBoard
from cardlib.ui.boards.for_vote import after_vote, offered
from cardlib.ui.exercises.answers import answer_for
from cardlib.ui.exercises.posed import Posed
from cardlib.ui.nodes import Action, Attrs, Child, Node, button, h, status
from cardlib.ui.panel import Panel, Place, Trait


class Asking(Panel):
    """What exercises, drills, tests and practice share. Each answer goes into the record."""

    board: AnyBoard
    question: AnyQuestion | None = None
    subject: Subject | None = None
    task: Mark | None = None  # where each try and hint is noted, if the question is a task
    one_try = False  # and no hints
    given = ""  # the last answer, as text that is the same in every language
    given_value: object = None  # that answer for a notebook, until the next question
    _asked = 0

    @property
    def memory(self) -> Memory:
        return Memory(self.store)

    def pose(self, question: AnyQuestion, subject: Subject | None) -> None:
        """Start on a question, and those that follow on. They have one outcome between them."""
        self.subject, self._posed = subject, question
        self._outcome: Outcome | None = "right"
        self.ask(question)

    def ask(self, question: AnyQuestion) -> None:
        self.question, self.answer = question, answer_for(question, self._give)
        self.verdict: Verdict | None = None
        self.told = False  # the right answer is shown, to a class that did not give it
        self.hints, self.given_value = 0, None
        self._asked += 1
        self.voice = self.board.voice_for(self.voice, question.shown)

    @property
    def solved(self) -> bool:
        return self.told or (self.verdict is not None and self.verdict.right)

    @property
    def step(self) -> int:
        """How many of the questions that follow on have gone before this one."""
        return next(n for n, each in enumerate(in_turn(self._posed)) if each is self.question)

    @property
    def held_back(self) -> bool:
        return self.projected and not self.solved

    def _give(self, given: object) -> None:
        (self.answer.hold if self.projected else self._judge)(given)

    def _reveal(self) -> None:
        """Judge what the class has picked, if anything, and show what is right."""
        assert self.question
        if (given := self.answer.so_far()) is None:
            self._count(right=False)
        else:
            self._judge(given)
        if not self.solved:
            self._tell()

    def _tell(self) -> None:
        self.told = True
        self.answer.reveal()

    def _judge(self, given: object) -> None:
        assert self.question
        self.verdict = judge(self.question, given, self.voice.lang)
        self.given = given_text(self._posed, self.question, given, self.voice.lang)
        self.given_value = given_value(self.question, given, self.voice)
        self.answer.last, right = given, self.verdict.right
        if right or self.one_try:
            self.answer.close(right)
        self._count(right)

    def _count(self, right: bool) -> None:
        assert self.question
        last = not self.question.then
        if self._outcome and (last or not right):
            outcome, self._outcome = self._outcome if right else "wrong", None
            if self.subject:
                self.memory.note(self.subject, outcome, self._posed)
            self.judged(outcome)
        if self.task:
            self.task.note("right" if right else "wrong", self.given)
            if last if right else self.one_try:
                self.task.earn()

    def place(self) -> Place:
        if self.projected and self.solved:
            return {"question": self.step, "told": 1}
        at, hints = (self.step + 1, 0) if self.solved else (self.step, self.hints)
        under_way = (at or hints) and at < len(in_turn(self._posed))
        return {"question": at, "hints": hints} if under_way else {}

    def return_to(self, place: Place) -> None:
        if (at := place.get("question", 0)) < len(questions := in_turn(self._posed)):
            self.ask(questions[at])
            for _ in range(min(place.get("hints", 0), len(self._all_hints()))):
                self._hint()
            if self.projected and place.get("told"):
                self._tell()

    def judged(self, outcome: Outcome) -> None:
        """Called once for each question posed: at its first wrong answer, or its last right one."""

    def remark(self) -> Child:
        """A line to add under the verdict."""
        return None

    def _all_hints(self) -> list[Reason]:
        assert self.question
        return [*self.question.hints, self.answer.solution()]

    def _hint(self) -> None:
        self.hints += 1
        self.answer.shows_solution = self.hints == len(self._all_hints())
        if self._outcome:
            self._outcome = "wrong" if self.answer.shows_solution else "hinted"
        if self.task:
            self.task.note("hinted")

    def for_class(self) -> Attrs:
        return offered(self.board.game, self._posed, self.subject)

    def _pass_over(self, onward: Action, went: str) -> None:
        """A class has answered on its phones. The room has each mark, and this the majority's."""
        if went == "right":
            self.question = in_turn(self._posed)[-1]
        self._count(right=went == "right")
        onward()

    def box(self, kind: str, heading: Child, onward: tuple[str, Action], **attrs: object) -> Node:
        """`onward` is the label and action of the button that shows once all is answered."""
        question, voice = self.question, self.voice
        assert question
        posed = Posed(self.board.game, question, voice, self.answer)
        go_on = partial(button, also="primary", data_focus=True)
        extra: Child
        self.answer.holds = self.held_back
        if self.held_back:
            # With a name, it answers a press that comes hard on the heels of the class's pick.
            label = voice(self.answer.reveal_label)
            reveal = go_on(label, self._reveal, name="reveal", data_keys="PageDown")
            extra = [reveal, bool(question.hints) and not self.one_try and self._hint_button()]
        elif self.one_try and not (self.verdict or self.told):
            extra = None
        elif not (self.solved or self.one_try):
            extra = self._hint_button()
        elif question.then and self.solved:
            keys = self.projected and "PageDown"
            then = partial(self.ask, question.then)
            extra = go_on(voice("ui.go_on"), then, data_then=True, data_keys=keys)
        else:
            look = "quiet" if kind == "exercise" else "primary"
            # A drill never ends, so a remote goes past it.
            key = "PageUp" if kind == "exercise" else "PageDown"
            keys = self.projected and kind != "drill" and key
            extra = go_on(voice(onward[0]), onward[1], also=look, data_onward=True, data_keys=keys)
        felt = posed.felt(self.solved and question.revealed)
        said = self.complaint_line() or self._feedback(posed)
        has_more = self.projected and kind not in ("exercise", "drill")
        return h(
            ".box",
            h(".head", heading),
            h("p.prompt", voice(question.prompt)),
            felt,
            h(".controls", posed.controls(), extra, key=f"question-{self._asked}"),
            status(said, self.remark(), *([posed.solution()] if self.told else self._hint_lines())),
            self.one_try and h("p.wrong.no-storage", voice("ui.no_storage")),
            has_more and after_vote(partial(self._pass_over, onward[1])),
            also=kind,
            data_solved=self.solved,
            data_held=self.held_back,
            data_with_cards=felt is not None,
            **(self.for_class() if self.projected else {}),
            **attrs,
        )

    def _hint_button(self) -> Node:
        most = len(self._all_hints()) - self.projected  # the last hint is the answer
        code = "ui.hint" if most > 1 or self.projected else "ask.show_answer"
        label = self.voice(code, n=min(self.hints + 1, most), of=most)
        return button(label, self._hint if self.hints < most else None, "quiet", data_hint=True)

    def _feedback(self, posed: Posed) -> Node | None:
        if self.verdict is None or self.answer.last is None:
            return None
        return posed.judged(self.verdict)

    def _hint_lines(self) -> list[Node]:
        hints = self._all_hints()
        if self.one_try and self.verdict and not self.solved:
            return [h("p.hint", self.voice(hints[-1]))]
        return [h("p.hint", self.voice(hint)) for hint in hints[: 0 if self.solved else self.hints]]


class Exercise(Asking):
    def __init__(
        self,
        voice: Voice,
        board: AnyBoard,
        slug: str,
        question: AnyQuestion,
        lesson: str = "",
        subject: Subject | None = None,
    ) -> None:
        self.voice, self.board, self.slug, self.first = voice, board, slug, question
        self.lesson, self.topic = lesson, subject
        self.mark = self.task = Mark(self.store, lesson, slug)
        self.pose(question, subject)
        record = (TODAY, key_of(subject)) if subject else ()
        super().__init__(self.voice, reads=(*self.mark.keys, *record))

    @property
    def done(self) -> bool:
        return self.mark.done

    def traits(self) -> dict[str, Trait]:
        return {"answer": Trait(lambda: self.given_value), "done": Trait(lambda: self.done)}

    def stored_elsewhere(self) -> None:
        if self.mark.done:  # a position that has been solved shows nothing new
            self.subject = None
        if why := self.mark.damage:
            self.complain(Reason("ui.cannot_read_mark", why=why))

    def for_class(self) -> Attrs:
        return offered(self.board.game, self.first, self.topic, self.lesson, self.slug)

    def _again(self) -> None:
        self.mark.new_go()
        self.ask(self.first)

    def draw(self) -> Node:
        heading = [
            h("span.kind", self.voice("ui.exercise")),
            self.done and h("span.done", self.voice("ui.done")),
        ]
        marks = {"data_exercise": self.slug, "data_task": self.mark.standing}
        again = "ask.hide_answer" if self.projected else "ui.again"
        return self.box("exercise", heading, (again, self._again), **marks)

    def __repr__(self) -> str:
        shown = "" if self.first.shown is None else f" {self.first.shown}"
        return f"Exercise({self.slug}: {self.voice(self.first.prompt)}{shown})"

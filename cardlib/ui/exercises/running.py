"""A widget that asks a run of questions, which may be of several games."""

from functools import cached_property

from cardlib.reasons import Voice
from cardlib.registry import game_names
from cardlib.storage.formats import ROUND
from cardlib.storage.record import Outcome, Round
from cardlib.storage.store import UNNAMED
from cardlib.teaching.questions.question import fingerprint
from cardlib.teaching.questions.run import Run
from cardlib.ui.boards import board_for
from cardlib.ui.exercises.exercise import Asking
from cardlib.ui.exercises.who import Who
from cardlib.ui.nodes import Node, h, progress_bar
from cardlib.ui.panel import Place


class Running(Asking):
    run: Run

    def __init__(self, voice: Voice, reads: tuple[str, ...]) -> None:
        super().__init__(voice, (*reads, UNNAMED))

    @cached_property
    def who(self) -> Who:
        return Who(self)

    def place(self) -> Place:
        """The hints and the step, which hold for this question alone."""
        place = super().place() if self.question else {}
        return place and place | {"asked": fingerprint(self._posed)}

    def return_to(self, place: Place) -> None:
        if self.question and place.get("asked") == fingerprint(self._posed):
            super().return_to(place)

    def take_up(self, run: Run) -> None:
        self.run = run
        self.go_on()

    def go_on(self) -> None:
        self.question = None
        if asked := self.run.next_question():
            subject, question = asked
            if subject.game in game_names():  # the basics have no board of their own
                self.board = board_for(subject.game)
            self.voice = self.voice_in(self.board.game)
            self.pose(question, subject)

    def judged(self, outcome: Outcome) -> None:
        self.run.mark(outcome)

    def so_far(self, done: int | None = None) -> list[Node | None]:
        """Which question this is, with a bar if it is told how many are `done`."""
        total = len(self.run.subjects)
        words = self.voice("ui.step_of", n=self.run.at + 1, of=total)
        return [h("span.count", words), None if done is None else progress_bar(words, done, total)]


class Resuming(Running):
    """Its run has fresh questions, so the browser keeps where it has got to, under `name`."""

    name: str
    _kept: Round | None = None

    def run_from(self, kept: Round | None) -> Run:
        """The run that was kept, if it can go on, or else a new one."""
        raise NotImplementedError

    def start(self) -> None:
        self.take_up(self.run_from(self.store.get(ROUND, self.name)))

    def stored_elsewhere(self) -> None:
        if self.store.get(ROUND, self.name) != self._kept:
            self.start()

    def settled(self) -> None:
        """What another tab has finished or erased is not written back."""
        if self.question and (kept := self.run.kept()) != self._kept:
            self.store.put(ROUND, self.name, kept, over_damage=True)
        self._kept = self.store.get(ROUND, self.name)

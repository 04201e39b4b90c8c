"""Questions that never run out, with a goal of so many right in a row."""

from dataclasses import replace

from cardlib.chance import Chance
from cardlib.reasons import Voice
from cardlib.storage.formats import ROUND
from cardlib.storage.marks import Mark
from cardlib.storage.record import Outcome, Round, Subject
from cardlib.storage.store import TODAY
from cardlib.teaching.course.memory import key_of
from cardlib.teaching.course.tasks import drill_slug
from cardlib.teaching.questions.question import AnyQuestion, Topic
from cardlib.teaching.questions.run import Run
from cardlib.ui.boards.base import AnyBoard
from cardlib.ui.exercises.running import Resuming
from cardlib.ui.nodes import Child, Node, h, pips
from cardlib.ui.panel import Trait


class Drill(Resuming):
    def __init__(
        self,
        voice: Voice,
        board: AnyBoard,
        topics: dict[Subject, Topic],
        goal: int | None,
        lesson: str,
    ) -> None:
        self.board, self.topics, self.goal, self.level = board, topics, goal, 1
        self.run = Run(list(topics), self._question, endless=True)
        self.mark = Mark(self.store, lesson, drill_slug(subject.topic for subject in topics))
        self.name = self.mark.name
        super().__init__(
            voice, reads=(TODAY, ROUND.key + self.name, *self.mark.keys, *map(key_of, topics))
        )

    def traits(self) -> dict[str, Trait]:
        return {
            "answer": Trait(lambda: self.given_value),
            "done": Trait(lambda: bool(self.goal) and self.mark.done),
        }

    def run_from(self, kept: Round | None) -> Run:
        run = Run(list(self.topics), self._question, endless=True)
        return replace(run, marks=kept.marks, seed=int(kept.seed)) if kept else run

    def _question(self, subject: Subject, number: int) -> AnyQuestion:
        self.level = self.memory.level(subject)
        return self.memory.fresh_question(subject, Chance(self.run.seed), self.topics[subject])

    def judged(self, outcome: Outcome) -> None:
        super().judged(outcome)
        if self.goal and self.run.streak >= self.goal:
            self.mark.earn()

    def _score(self) -> Child:
        voice, goal = self.voice, self.goal
        if goal and not self.mark.done:
            so_far = voice("ui.step_of", n=self.run.streak, of=goal)
            return h(
                "span.count.goal",
                voice("ui.goal", n=goal),
                pips(self.run.streak, goal, role="img", aria_label=so_far),
            )
        reached = bool(goal) and h("span.done", voice("ui.goal_reached"))
        return [reached, h("span.count", voice("ui.streak", n=self.run.streak))]

    def remark(self) -> Child:
        just_reached = self.solved and self.run.streak == self.goal
        return just_reached and h("p.ask", self.voice("ui.streak_met", n=self.goal))

    def _heading(self) -> Child:
        return [h("span.kind", self.voice("practice.level", n=self.level)), self._score()]

    def placeholder(self) -> Node:
        return self.waiting("drill", h(".head", self._heading()))

    def draw(self) -> Node:
        task = self.mark.standing if self.goal else None
        return self.box("drill", self._heading(), ("ui.another", self.go_on), data_task=task)

    def __repr__(self) -> str:
        goal = f"; {self.goal} in a row" if self.goal else ""
        return f"Drill({self.board.game}: {', '.join(s.topic for s in self.topics)}{goal})"

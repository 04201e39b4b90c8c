"""About five minutes of what is due: new positions of old topics, and mistakes from real games."""

from collections.abc import Sequence
from functools import partial

from cardlib.chance import Chance, checked_seed
from cardlib.reasons import Voice, member, of_game
from cardlib.registry import game_names
from cardlib.storage.format import damaged
from cardlib.storage.formats import MISTAKE, ROUND
from cardlib.storage.record import Outcome, Round, Subject
from cardlib.teaching.course.manifest import COURSES
from cardlib.teaching.course.memory import WHOLE_RECORD
from cardlib.teaching.course.tasks import one_of_each, syllabus, taught_at
from cardlib.teaching.questions.question import AnyQuestion
from cardlib.teaching.questions.run import Run
from cardlib.ui.exercises.running import Resuming
from cardlib.ui.exercises.topics import lesson_link, strengths, topic_name
from cardlib.ui.nodes import Child, Node, button, fold, h, status
from cardlib.ui.table.grader import AT_REST, WHILE_THINKING, Grader
from cardlib.ui.table.mistakes import better_move

QUESTIONS, MISTAKES = 10, 2
FOR_A_NEWCOMER = 5


def _mistake_in(subject: Subject) -> str:
    """The name that a mistake is stored under, which stands in a run as its game and `#N`."""
    return "".join(subject) if subject.topic.startswith("#") else ""


class Practice(Resuming):
    name = "practice"

    def __init__(self, voice: Voice) -> None:
        self.grader = Grader(self.store, game_names())
        super().__init__(voice, reads=(*WHOLE_RECORD, ROUND.key + self.name, *self.grader.reads))

    def idle_after(self) -> int | None:
        """The mistakes of a deal that was left before it had been graded are found here."""
        return (WHILE_THINKING if self.question else AT_REST) if self.grader.waiting else None

    def idle(self) -> None:
        if self.grader.work() and not self.question:
            self.redraw(only_if_changed=True)

    def run_from(self, kept: Round | None) -> Run:
        if kept and len(kept.marks) < len(kept.subjects) <= 2 * QUESTIONS:
            return Run(list(kept.subjects), self._question, kept.marks, seed=int(kept.seed))
        return Run(self._due(), self._question)

    def _due(self) -> list[Subject]:
        due = self.memory.due()
        games = dict.fromkeys(subject.game for subject in due)
        topics = one_of_each([s for s in due if s.game == game] for game in games)
        kept = (name.partition("#") for name in self.store.names(MISTAKE)[:MISTAKES])
        mistakes = [Subject(game, f"#{number}") for game, _, number in kept]
        return [*topics[: QUESTIONS - len(mistakes)], *mistakes]

    def _weakest(self) -> list[Subject]:
        known = self.memory.standings()
        mixed = Chance(checked_seed(None)).shuffled(known)
        return sorted(mixed, key=lambda subject: known[subject].strength)[:QUESTIONS]

    def _begin(self, subjects: Sequence[Subject]) -> None:
        self.take_up(Run(list(subjects), self._question))

    def _question(self, subject: Subject, number: int) -> AnyQuestion:
        if name := _mistake_in(subject):
            return better_move(self.store, name)
        if not taught_at(subject):  # a round that another release kept
            raise damaged("subjects")
        return self.memory.fresh_question(subject, Chance(self.run.seed))

    def pose(self, question: AnyQuestion, subject: Subject | None) -> None:
        super().pose(question, None if subject and _mistake_in(subject) else subject)

    def judged(self, outcome: Outcome) -> None:
        super().judged(outcome)
        asked = self.run.subjects[self.run.at]
        if not self.subject and outcome != "wrong":
            self.store.remove([MISTAKE.key + _mistake_in(asked)])
        elif self.subject and outcome == "wrong" and self.run.subjects.count(asked) == 1:
            self.run.subjects.append(asked)

    def remark(self) -> Child:
        if not (self.subject and self.verdict and not self.verdict.right):
            return None
        return h("p.count", lesson_link(self.subject, self.voice("practice.see_lesson")))

    def _resting(self) -> Node:
        voice, known, due = self.voice, self.memory.standings(), self._due()
        more, marks = partial(button, data_more=True, data_focus=True), self.run.marks
        if not known and not due:
            title, line = voice("practice.welcome"), voice("practice.welcome_why")
            controls = [
                button(voice(member("course", c.folder)), partial(self._begin, first), "choice")
                for c in COURSES
                if (first := [*syllabus(c.folder)][:FOR_A_NEWCOMER])
            ]
        else:
            title = voice("practice.done" if marks else "practice.nothing_due")
            if due:
                line = voice("practice.more_due", n=self.memory.waiting())
                controls = [more(voice("practice.another_round"), partial(self._begin, due))]
            else:
                days = (min(each.due for each in known.values()) - self.store.today).days
                line = voice("practice.next_tomorrow" if days == 1 else "practice.next_in", n=days)
                controls = [more(voice("practice.anyway"), lambda: self._begin(self._weakest()))]
        score = marks and voice("practice.score", n=marks.count("r"), of=len(marks))
        return h(
            ".box.practice",
            h("span.kind", voice("practice.today")),
            status(h("p.finale", title), score, line),
            h(".controls", controls),
            h("p.wrong.no-storage", voice("ui.no_storage")),
            bool(known) and fold(voice("practice.how_well"), strengths(known, voice, "..")),
            data_resting=True,
        )

    def placeholder(self) -> Node:
        return self.waiting("practice")

    def draw(self) -> Node:
        voice = self.voice
        if not self.question:
            return self._resting()
        name = topic_name(self.subject, voice) if self.subject else voice("practice.your_game")
        title = h("span.kind", f"{voice(of_game(self.board.game, 'title'))} · {name}")
        heading, topic = [title, self.so_far(self.run.at)], "/".join(self.subject or ["mistake"])
        return self.box("practice", heading, ("ui.go_on", self.go_on), data_asks=topic)

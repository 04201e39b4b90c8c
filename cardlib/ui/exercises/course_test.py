"""A course's test: fresh positions, one try each and no hints, and then the result."""

import re
from collections import Counter
from functools import partial

from cardlib.reasons import Refusal, Voice, member
from cardlib.registry import game_names
from cardlib.storage.formats import TEST, TOPIC
from cardlib.storage.marks import Mark
from cardlib.storage.record import LONGEST_NAME, PASSED, Outcome, Sitting
from cardlib.storage.store import TODAY
from cardlib.teaching.course.tasks import topics_for
from cardlib.teaching.questions.exam import (
    fair_code,
    is_passed,
    paper_code,
    pass_mark,
    question_at,
)
from cardlib.teaching.questions.question import topics_of
from cardlib.teaching.questions.run import Run
from cardlib.ui.exercises.course_test_result import result
from cardlib.ui.exercises.running import Running
from cardlib.ui.nodes import Child, Node, button, field, fold, h, submit, text_input

SITTINGS_KEPT = 8
MOST_ON_A_TOPIC = 4  # in the longest paper of the shortest course. Each miss is worked out again


def _can_be_sat(sitting: Sitting) -> bool:
    return all(
        game in game_names() and topic in topics_of(game) and count <= MOST_ON_A_TOPIC
        for (game, topic), count in Counter(sitting.topics).items()
    )


def _is_a_classes(sitting: Sitting) -> bool:
    """A code of our own has six digits."""
    return sitting.in_class or not re.fullmatch("[0-9]{6}", sitting.paper)


class CourseTest(Running):
    """Each sitting is stored under its paper's code, so a paper cannot be sat twice."""

    one_try = True
    _just_ended = False  # the visit ends with the test, but its result stays on show

    def __init__(
        self, voice: Voice, course: str, lesson: str, questions: int, code: str | None
    ) -> None:
        self.course, self.questions, self.code = course, questions, code
        self.prefix, self.mark = f"{lesson}#", Mark(self.store, lesson, PASSED)
        self.sitting: Sitting | None = None
        reads = (TODAY, f"{TOPIC.key}*", f"{TEST.key}{self.prefix}*", *self.mark.keys)
        super().__init__(voice, reads=reads)

    @property
    def sittings(self) -> dict[str, Sitting]:
        return {each.paper: each for each in self.store.all(TEST, self.prefix) if _can_be_sat(each)}

    def start(self) -> None:
        """What was sat with a class's code is shown only to someone who has said who they are."""
        latest = max(self.sittings.values(), key=lambda each: each.number, default=None)
        if self.carried and self.knows_who:
            self._begin({"code": self.carried})
        else:
            self._sit(self.sittings.get(self.code) if self.code else latest)

    @property
    def _must_ask(self) -> bool:
        in_class = self.code or self.who.carried or (self.sitting and _is_a_classes(self.sitting))
        return bool(in_class) and not (self.knows_who or self._just_ended or self.projected)

    def stored_elsewhere(self) -> None:
        theirs = self.sitting and self.sittings.get(self.sitting.paper)
        if self.sitting and theirs and len(theirs.marks) > len(self.sitting.marks):
            self._sit(theirs)

    def _sit(self, sitting: Sitting | None) -> None:
        self.sitting, self.question = sitting, None
        if sitting:
            self.take_up(
                Run([*sitting.topics], lambda _, n: question_at(sitting, n), sitting.marks)
            )

    def _keep(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.store.put(TEST, self.prefix + sitting.paper, sitting)

    def _begin(self, typed: dict[str, str]) -> None:
        given = self.code or typed.get("code", "").strip()
        topics_of_paper = partial(topics_for, self.course, questions=self.questions)
        code = paper_code(given or fair_code(topics_of_paper))
        if given and not (self.knows_who or self.projected):
            self.who.carried = code
            return
        number = 1 + max((each.number for each in self.sittings.values()), default=0)
        if code in self.sittings:
            self._keep(self.sittings[code]._replace(number=number))
        elif self.prefix + code in self.store.names(TEST):
            raise Refusal("practice.unreadable_test")
        else:
            topics = topics_of_paper(code)
            name = learner.name if given and (learner := self.store.learner) else ""
            self._keep(Sitting(code, topics, number, self.store.today, "", name, (), bool(given)))
            self._forget_old()
        self._sit(self.sitting)

    def _forget_old(self) -> None:
        """All but the latest few, and the latest pass."""
        newest_first = sorted(self.sittings.values(), key=lambda each: -each.number)
        passed = next(filter(is_passed, newest_first), None)
        old = (each for each in newest_first[SITTINGS_KEPT:] if each is not passed)
        self.store.remove(TEST.key + self.prefix + each.paper for each in old)

    def judged(self, outcome: Outcome) -> None:
        assert self.sitting
        super().judged(outcome)
        missed_at, day = self.sitting.missed_at, self.store.today
        if outcome == "wrong" and self._posed.then:
            missed_at += ((self.run.at, self.step),)
        self._keep(self.sitting._replace(marks=self.run.marks, day=day, missed_at=missed_at))
        if is_passed(self.sitting):
            self.mark.earn()
        if self.run.is_over:
            self.knows_who, self._just_ended = False, True

    def _leave(self) -> None:
        self.knows_who = self._just_ended = False
        self._sit(None)

    def _name(self, name: str) -> None:
        assert self.sitting
        self._keep(self.sitting._replace(name=name[:LONGEST_NAME]))

    def _earlier(self) -> Child:
        def link(sitting: Sitting) -> Node:
            facts = {
                "n": sitting.marks.count("r"),
                "of": len(sitting.topics),
                "code": sitting.paper,
            }
            return button(
                self.voice("practice.sitting", **facts), lambda: self._sit(sitting), "quiet"
            )

        others = [link(each) for each in self.sittings.values() if each != self.sitting]
        return bool(others) and fold(self.voice("practice.earlier"), h(".controls", others))

    def _invitation(self) -> Child:
        voice, n = self.voice, self.questions
        code = field(
            voice("practice.code"), text_input("code", maxlength=40), voice("practice.code_note")
        )
        return [
            h("p.prompt", voice("practice.test_rules", n=n, needed=pass_mark(n))),
            h(
                "form.begin",
                not self.code and code,
                h(".controls", submit(voice("practice.begin"), data_begin=True, data_focus=True)),
                on=self._begin,
            ),
            self.complaint_line(),
        ]

    def placeholder(self) -> Node:
        return self.waiting("test")

    def draw(self) -> Node:
        voice, sitting = self.voice, self.sitting
        title = h(
            "span.kind", voice("practice.test_of", course=voice(member("course", self.course)))
        )
        if self._must_ask:
            return h(".box.test", title, self.who.ask())
        if sitting and self.question:
            onward = "practice.see_result" if self.run.is_over else "ui.go_on"
            return self.box("test", [title, self.so_far(len(sitting.marks))], (onward, self.go_on))
        again = None if self.code else self._leave
        body = (
            result(sitting, self.course, self.voice_in, self._name, again)
            if sitting
            else self._invitation()
        )
        no_storage = h("p.wrong.no-storage", voice("ui.no_storage"))
        whose = self.knows_who and self.who.line()
        return h(".box.test", title, whose, body, no_storage, self._earlier())

    def __repr__(self) -> str:
        return f"Test({self.course}, {self.questions} questions)"

"""A finished test: the score by topic, each miss with its reason, and a record to print."""

from collections.abc import Callable
from functools import lru_cache

from cardlib.reasons import Voice, member
from cardlib.storage.record import LONGEST_NAME, MOST_QUESTIONS, Sitting, Subject
from cardlib.teaching.questions.exam import is_passed, pass_mark, question_at
from cardlib.teaching.questions.question import AnyQuestion, in_turn
from cardlib.ui.exercises.posed import Posed
from cardlib.ui.exercises.topics import lesson_link, topic_name
from cardlib.ui.nodes import Action, Child, Node, button, field, fold, h, page_button, text_input


@lru_cache(maxsize=MOST_QUESTIONS)
def _question(paper: Sitting, number: int) -> AnyQuestion:
    return question_at(paper, number)


def _miss(sitting: Sitting, number: int, voice: Voice) -> Node:
    """A question of several steps shows the one that was missed or, if that is not known, all."""
    subject, steps = sitting.topics[number], in_turn(_question(sitting._replace(name=""), number))
    steps = [s for at, s in enumerate(steps) if (number, at) in sitting.missed_at] or steps
    posed = [Posed(subject.game, step, voice) for step in steps]
    voice, told = posed[-1].voice, [(each.answer.solution(), each.why) for each in posed]
    again = ([h("p", voice(each.question.prompt)), each.solved_felt()] for each in posed)
    return h(
        "li.miss",
        h("b", f"{number + 1}. {topic_name(subject, voice)}"),
        h("p.why", voice("core.sentences", all=sum(told, ()))),
        fold(voice("practice.see_cards"), again),
        h("p", lesson_link(subject, voice("practice.see_lesson"))),
    )


def _by_topic(sitting: Sitting, voice: Voice) -> Node:
    marks: dict[Subject, str] = {}
    for subject, mark in zip(sitting.topics, sitting.marks, strict=True):
        marks[subject] = marks.get(subject, "") + mark
    rows = (
        h(
            "li",
            topic_name(subject, voice),
            h("small", voice("ui.step_of", n=said.count("r"), of=len(said))),
            h(
                "b",
                "✗" if "w" in said else "✓",
                also="bad" if "w" in said else "good",
                aria_hidden="true",
            ),
        )
        for subject, said in marks.items()
    )
    return h("ul.topics", rows)


def _start_here(subject: Subject, voice: Voice) -> Node:
    label = voice("practice.start_with", topic=topic_name(subject, voice))
    return h("p.ask", lesson_link(subject, label))


def result(
    sitting: Sitting,
    course: str,
    voice_in: Callable[[str], Voice],
    name: Action,
    again: Action | None,
) -> Child:
    voice, passed, total = voice_in(course), is_passed(sitting), len(sitting.topics)
    missed = [number for number, mark in enumerate(sitting.marks) if mark == "w"]
    score = voice("ui.step_of", n=total - len(missed), of=total)
    small_print = voice("practice.sat_on", day=sitting.day.strftime("%d.%m.%Y"), code=sitting.paper)
    record = h(
        ".record",
        h("p.score", score),
        h(
            "p.verdict",
            voice("practice.ready" if passed else "practice.not_yet"),
            tabindex=-1,
            data_focus=True,
        ),
        passed and bool(sitting.name.strip()) and h("p.name", sitting.name),
        h(
            "p",
            voice(
                "practice.passed" if passed else "practice.needs",
                n=pass_mark(total),
                course=voice(member("course", course)),
            ),
        ),
        _by_topic(sitting, voice),
        h("p.count", small_print),
        data_result="passed" if passed else "failed",
    )
    named = text_input("name", sitting.name, on=name, maxlength=LONGEST_NAME)
    printing = [
        field(voice("practice.your_name"), named),
        page_button(voice("practice.print"), "primary", data_print=True),
    ]
    misses = [_miss(sitting, number, voice_in(sitting.topics[number].game)) for number in missed]
    return [
        record,
        h(".controls", printing) if passed else _start_here(sitting.topics[missed[0]], voice),
        bool(misses) and [h("p.prompt", voice("practice.misses")), h("ol.misses", misses)],
        h(
            ".controls",
            bool(again) and button(voice("practice.new_test"), again, "choice", data_again=True),
        ),
    ]

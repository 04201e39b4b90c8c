"""The half of `cardlib check` that runs in a notebook's kernel, and tries each of its widgets."""

import json
import sys
from collections.abc import Iterator

import ipywidgets

from cardlib.chance import Chance
from cardlib.reasons import Reason, Refusal, Voice
from cardlib.teaching.questions.question import LEVELS, AnyQuestion, in_turn, judge
from cardlib.ui.exercises.check import Check
from cardlib.ui.exercises.course_test import CourseTest
from cardlib.ui.exercises.drill import Drill
from cardlib.ui.exercises.exercise import Asking, Exercise
from cardlib.ui.exercises.posed import try_out
from cardlib.ui.panel import Panel
from cardlib.ui.table.challenge import Challenge
from cardlib.ui.widget import Widget

_made: list[tuple[int, Widget]] = []  # each with the number of its cell


def watch(cell: int) -> None:
    def keep(widget: object) -> None:
        if isinstance(widget, Widget):
            _made.append((cell, widget))

    ipywidgets.Widget.on_widget_constructed(keep)
    print(json.dumps(cell))


def _cause(error: BaseException) -> Reason:
    if isinstance(error, Refusal):
        return error.reason
    if isinstance(error, SyntaxError):
        return Reason("check.syntax", line=str(error.lineno), why=error.msg)
    if isinstance(error, NameError) and error.name:
        return Reason("check.unknown_name", name=error.name)
    why = " ".join(str(error).split())[:300]
    return Reason("check.python_error", error=f"{type(error).__name__}: {why}".strip(": "))


def tell_error(lang: str) -> None:
    print(json.dumps(Voice(lang)(_cause(sys.last_value or RuntimeError()))))


def _question_faults(panel: Asking, first: AnyQuestion) -> Iterator[Reason]:
    for question in in_turn(first):
        if question.solutions and judge(question, question.solutions[0], panel.voice.lang).right:
            try_out(panel.board.game, question, panel.voice)
        else:
            yield Reason("check.no_right_answer")


def _faults(panel: Panel) -> Iterator[Reason]:
    panel.started = True
    panel.start()
    panel.redraw()
    if isinstance(panel, Exercise):
        yield from _question_faults(panel, panel.first)
    elif isinstance(panel, Drill):
        for topic in panel.topics.values():
            for level in LEVELS:
                yield from _question_faults(panel, topic.draw(Chance(level), level)[1])
    elif isinstance(panel, Challenge) and panel.deal.winning_line(panel.deal.start) is None:
        yield Reason("check.no_win", slug=panel.slug)


def _task_key(panel: Panel) -> str | None:
    """Tables are left out: all those of a lesson earn one mark between them."""
    if isinstance(panel, Check):  # a function may be mended, and checked again
        checks = (widget.panel for _, widget in _made if isinstance(widget.panel, Check))
        first = next(each for each in checks if each.mark.key == panel.mark.key)
        return panel.mark.key if first is panel else None
    if isinstance(panel, Drill):
        return panel.mark.key if panel.goal else None
    return panel.mark.key if isinstance(panel, Exercise | Challenge | CourseTest) else None


def tell_widgets(cell: int, lang: str) -> None:
    found = []
    for widget in [widget for number, widget in _made if number == cell]:
        try:
            faults = list(_faults(widget.panel))
        except Exception as error:
            faults = [Reason("check.widget_failed", why=_cause(error))]
        said = list(dict.fromkeys(map(Voice(lang), faults)))
        found.append({"id": widget.model_id, "key": _task_key(widget.panel), "faults": said})
    print(json.dumps(found))

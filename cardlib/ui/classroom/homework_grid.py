"""A class's results as a grid, as the most missed questions, and as a spreadsheet."""

from datetime import UTC, datetime

from cardlib.reasons import Voice
from cardlib.storage.class_book import ClassBook, Miss, Row
from cardlib.storage.hand_ins import DONE, HINTED, NOT_TRIED, RIGHT, WRONG
from cardlib.storage.homework import Homework
from cardlib.storage.spreadsheets import Cell, csv_text
from cardlib.teaching.questions.answer_text import given_words
from cardlib.teaching.questions.question import AnyQuestion, in_turn, judge
from cardlib.ui.classroom.homework_shelf import Shelf
from cardlib.ui.classroom.worksheet_pages import solution
from cardlib.ui.exercises.posed import Posed
from cardlib.ui.nodes import Child, Node, fold, h

QUESTION = "question="
MOST_MISSED = 5
STATES = {
    RIGHT: ("✓", "homework.right"),
    HINTED: ("◐", "homework.hinted"),
    WRONG: ("✗", "homework.wrong"),
    NOT_TRIED: ("–", "homework.not_tried"),
    DONE: ("●", "homework.done"),
}
LIVE_WORDS = {HINTED: "vote.after_talk", WRONG: "vote.wrong", NOT_TRIED: "vote.not_answered"}


def headcount(book: ClassBook, voice: Voice) -> str:
    return voice("homework.handed_in" if book.live is None else "vote.joined", n=book.pupils)


def _state_words(book: ClassBook, voice: Voice) -> dict[str, str]:
    live = {} if book.live is None else LIVE_WORDS
    return {state: voice(live.get(state, code)) for state, (_, code) in STATES.items()}


def _task_names(homework: Homework, shelf: Shelf) -> list[str]:
    titles = [shelf.title(part) for part in homework.parts]
    return [
        # A lesson's opening has the lesson's own title.
        f"{number}. " + " · ".join(dict.fromkeys((titles[at], shelf.task_name(homework, at, n))))
        for number, (at, n) in enumerate(homework.places, 1)
    ]


def results_grid(book: ClassBook, rows: list[Row], shelf: Shelf) -> Child:
    voice, homework = shelf.voice, book.homework
    names, words = _task_names(homework, shelf), _state_words(book, voice)
    cells = {s: h("td", STATES[s][0], data_state=s, aria_label=words[s]) for s in STATES}

    def drawn(row: Row) -> Node:
        count, states = len(row.hand_ins), row.result.states
        again = count > 1 and h("small", voice("homework.times", n=count))
        name = h("th", h("bdi", row.label), again, scope="row")
        return h("tr", name, h("td.sum", states.count(RIGHT)), map(cells.get, states))

    parts = (
        h("th", h("span", title, title=title), colspan=len(part.tasks), scope="colgroup")
        for part in homework.parts
        if (title := shelf.title(part))
    )
    top = h(
        "tr",
        h("th", voice("homework.pupil"), rowspan=2, scope="col"),
        h("th.sum", STATES[RIGHT][0], rowspan=2, scope="col", aria_label=words[RIGHT]),
        parts,
    )
    numbers = (h("th", n, scope="col", title=name) for n, name in enumerate(names, 1))
    wrong = (h("td", column[WRONG] or "") for column in book.columns)
    foot = h("tr", h("th", words[WRONG], scope="row"), h("td"), wrong)
    table = h(
        "table.marks",
        h("thead", top, h("tr", numbers)),
        h("tbody", map(drawn, rows)),
        h("tfoot", foot),
    )
    used = (s for s in STATES if s != DONE or any(column[DONE] for column in book.columns))
    return [
        h("ul.legend", (h("li", h("i", STATES[s][0], data_state=s), words[s]) for s in used)),
        h(".scroll", table, tabindex=0, role="region", aria_label=voice("homework.results")),
        fold(voice("homework.columns"), h("ul.columns", (h("li", name) for name in names))),
    ]


def _answered(posed: Posed, voice: Voice) -> Node:
    """Folded, since the class may be looking at this screen."""
    first, told = posed.question, posed.voice

    def answer(question: AnyQuestion) -> Node:
        right = voice("homework.answer_is", answer=solution(question, told))
        why = told(judge(question, question.solutions[0]).reason)
        asked = question is not first and [told(question.prompt), h("br")]
        return h("p", asked, h("b", right), h("br"), why)

    answers = map(answer, in_turn(first))
    if first.shown is None:
        return fold(voice("homework.see_answer"), answers)
    return fold(voice("homework.see_cards"), posed.solved_felt(), answers)


def _miss(book: ClassBook, miss: Miss, name: str, shelf: Shelf) -> Node:
    voice, homework, live = shelf.voice, book.homework, book.live
    at, n = homework.places[miss.task]
    task = shelf.task(homework, at, n)
    posed = (
        shelf.posed(homework, at, n) if live is None else shelf.posed_live(live.get(str(miss.task)))
    )
    given = given_words(posed.question, miss.given, posed.voice) if posed and miss.given else ""
    # The projector's tab sees nothing that is stored, so the address carries the homework.
    href = f"?projector=1#{QUESTION}{miss.task + 1}&{homework.fragment()}" if posed else None
    if task:
        href = shelf.href(homework.parts[at], task.part, "?projector=1")
    project = h(
        "a.button.choice",
        voice("homework.project"),
        href=href,
        target="_blank",
        data_lesson=bool(task),
    )
    return h(
        "li.miss",
        h("span.count", name),
        h("p.prompt", posed.voice(posed.question.prompt)) if posed else None,
        h(
            "p",
            h("b.bad", voice("homework.missed_by", n=miss.wrong, of=miss.tried)),
            given and [" ", voice("homework.commonest", answer=given, n=miss.alike)],
        ),
        _answered(posed, voice) if posed else None,
        live is None and href and h(".controls", project),
        key=str(miss.task),
    )


def most_missed(book: ClassBook, shelf: Shelf) -> Child:
    names, misses = _task_names(book.homework, shelf), book.most_missed(MOST_MISSED)
    listed = [_miss(book, miss, names[miss.task], shelf) for miss in misses]
    return h("ol.misses", listed) if listed else h("p", shelf.voice("homework.none_missed"))


def spreadsheet(book: ClassBook, shelf: Shelf) -> str:
    voice = shelf.voice
    words = _state_words(book, voice)

    def cells(row: Row) -> list[Cell]:
        when = f"{datetime.fromtimestamp(row.result.time / 1000, UTC):%Y-%m-%d %H:%M}"
        counts, marks = (
            map(row.result.states.count, STATES),
            map(words.__getitem__, row.result.states),
        )
        return [row.label, when, len(row.hand_ins), *counts, *marks]

    about = map(voice, ("homework.pupil", "homework.when", "homework.hand_ins"))
    head: list[Cell] = [*about, *words.values(), *_task_names(book.homework, shelf)]
    return csv_text([head, *map(cells, book.rows)], voice.lang)

"""The first screen: homework that this browser knows, and the form that sets more."""

from functools import partial
from secrets import token_hex
from typing import TYPE_CHECKING
from urllib.parse import unquote

from cardlib.reasons import Refusal, quoted
from cardlib.storage import seals
from cardlib.storage.class_book import TEACHER, ClassBook
from cardlib.storage.formats import PUPIL, RESULTS
from cardlib.storage.homework import LONGEST_TITLE, Homework, checked, one_line, read_homework
from cardlib.ui.classroom.homework_grid import headcount
from cardlib.ui.classroom.homework_shelf import Offer, for_homework
from cardlib.ui.nodes import (
    Child,
    Node,
    button,
    checkbox,
    field,
    file_button,
    fold,
    h,
    stacked_form,
    submit,
    text_input,
)

if TYPE_CHECKING:
    from cardlib.ui.classroom.class_results import ClassResults

KINDS = {"lesson": "homework.lessons", "drill": "homework.drills", "test": "homework.a_test"}


class Setting:
    def __init__(self, panel: "ClassResults") -> None:
        self.panel, self.voice, self.shelf = panel, panel.own_voice, panel.shelf
        self.picked: dict[str, Offer] = {}
        self.books, self.copies = panel.store.all(RESULTS), panel.store.all(PUPIL)

    def pick_all(self, listed: str) -> None:
        offers = {offer.pick: offer for _, offers in self.shelf.offers for offer in offers}
        picks = [pick.strip() for pick in unquote(listed).split(",") if pick.strip()]
        self.picked = {pick: offers[pick] for pick in picks if pick in offers}
        if unknown := [pick for pick in picks if pick not in offers]:
            raise Refusal("homework.no_such_part", name=quoted(unknown[0]))

    def _toggle(self, offer: Offer, ticked: bool) -> None:
        self.picked.pop(offer.pick, None)
        if ticked:
            self.picked[offer.pick] = offer

    def _make(self, typed: dict[str, str]) -> None:
        id = token_hex(4)
        parts = tuple(for_homework(offer.part, id) for offer in self.picked.values())
        title = one_line(typed.get("title", "")) or ", ".join(map(self.shelf.short_title, parts))
        key, day = seals.public_key(secret := seals.new_secret()), self.panel.store.today
        homework = checked(Homework(id, title[:LONGEST_TITLE], day, parts, key))
        self.panel.take_in(ClassBook(homework, secret=secret))

    def _open_link(self, typed: dict[str, str]) -> None:
        homework = read_homework(link := typed.get("link", ""))
        if typed.get("to") != "collect" and TEACHER not in link:
            return self.panel.open_list(homework)
        if kept := [book for book in self.books if book.homework == homework]:
            return self.panel.open_results(kept[0])
        return self.panel.take_in(ClassBook.from_link(link))

    def _course(self, title: str, offers: list[Offer]) -> Node:
        def box(offer: Offer) -> Node:
            name, toggle = self.shelf.short_title(offer.part), partial(self._toggle, offer)
            return checkbox(offer.pick, name, offer.pick in self.picked, toggle)

        groups = (
            [h("p.count", self.voice(code)), h(".picks", boxes)]
            for kind, code in KINDS.items()
            if (boxes := [box(offer) for offer in offers if offer.part.kind == kind])
        )
        return fold(title, groups, open=any(offer.pick in self.picked for offer in offers))

    def _known(self) -> Child:
        voice, panel = self.voice, self.panel

        def row(homework: Homework, book: ClassBook | None) -> Node:
            opener = (
                partial(panel.open_results, book) if book else partial(panel.open_list, homework)
            )
            count = f" · {headcount(book, voice)}" if book else ""
            small = h("span.count", f"{homework.day:%d.%m.%Y}", count)
            return h("li", button(homework.title, opener, "quiet", data_open=homework.id), small)

        lists: dict[str, list[tuple[Homework, ClassBook | None]]] = {
            "homework.yours_to_do": [(copy.homework, None) for copy in self.copies],
            "homework.yours_set": [(book.homework, book) for book in self.books],
        }
        return [
            [
                h("span.kind", voice(code)),
                h("ul.known", (row(*r) for r in sorted(rows, key=lambda r: r[0].day)[::-1])),
            ]
            for code, rows in lists.items()
            if rows
        ]

    def draw(self) -> Child:
        voice, parts = self.voice, [offer.part for offer in self.picked.values()]
        chosen = voice(
            "homework.chosen",
            all="; ".join(map(self.shelf.title, parts)),
            n=sum(len(part.tasks) for part in parts),
        )
        title = text_input("title", maxlength=LONGEST_TITLE)
        fields = (
            bool(parts) and h("p.hint", chosen),
            field(voice("homework.title"), title, voice("homework.title_note")),
        )
        reopen = h(
            "form",
            field(
                voice("homework.link"),
                text_input("link", maxlength=None),
                voice("homework.link_note"),
            ),
            h(
                ".controls",
                submit(voice("homework.do_it"), "choice", name="to", value="do"),
                submit(voice("homework.collect"), "choice", name="to", value="collect"),
            ),
            on=self._open_link,
            name="reopen",
        )
        return [
            self._known(),
            h("span.kind", voice("homework.set")),
            h("p", voice("homework.set_how")),
            h(".courses", (self._course(*course) for course in self.shelf.offers)),
            stacked_form(
                "make", self._make, fields, submit(voice("homework.make"), data_make=True)
            ),
            self.panel.complaint_line(),
            fold(voice("homework.have_a_link"), reopen),
            h(".controls", file_button(voice("homework.load_class"), "class", self.panel.load)),
        ]

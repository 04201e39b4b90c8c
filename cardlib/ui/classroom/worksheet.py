"""The teacher's worksheet: choose what goes on it, wait while it is dealt, and print it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from cardlib.art import PACKS
from cardlib.reasons import Refusal, Voice, member, of_game, usual_pack
from cardlib.registry import game_names
from cardlib.storage.store import ADDRESS
from cardlib.storage.worksheets import MIXED, Order, fragment_for, is_link, read_link
from cardlib.teaching.course.manifest import title_code
from cardlib.teaching.course.worksheet import (
    MOST_QUESTIONS,
    SLOW,
    VERSIONS,
    checked,
    questions_of,
    subjects_of,
    taught_in,
)
from cardlib.teaching.questions.exam import fresh_code
from cardlib.teaching.questions.question import LEVELS, AnyQuestion, fingerprint
from cardlib.ui.addresses import for_others
from cardlib.ui.classroom.worksheet_pages import Pages
from cardlib.ui.nodes import (
    Child,
    K,
    Node,
    button,
    checkbox,
    field,
    fold,
    h,
    page_button,
    progress_bar,
    select,
    status,
    text_input,
    timer,
)
from cardlib.ui.panel import Panel, Place
from cardlib.ui.table.sharing import link_box

KEY = "worksheet"
AT_A_TIME = 10  # questions between two redraws, so that a large sheet shows progress and can stop


def _lessons(game: str) -> dict[str, list[str]]:
    """Each lesson's topics, by the id of its title."""
    lessons: dict[str, list[str]] = {}
    for subject, where in taught_in(game).items():
        lessons.setdefault(title_code(where.course, where.page), []).append(subject.topic)
    return lessons


class Worksheet(Panel):
    def __init__(self, voice: Voice, game: str = "cruce") -> None:
        self.order, self.prints = Order(game), "both"
        self.ticked: dict[str, set[str]] = {}  # by game, so that a look at another loses nothing
        self.questions: list[AnyQuestion] = []
        self._coming: Iterator[AnyQuestion] | None = None  # None while the teacher is choosing
        self._pack = PACKS[0]
        super().__init__(voice, reads=(KEY, ADDRESS))

    def start(self) -> None:
        self._pack = self.voice_in("cruce").pack
        with suppress(Refusal):
            self._take(checked(read_link(self.store.texts.get(KEY, ""))))
        self.stored_elsewhere()

    def stored_elsewhere(self) -> None:
        if is_link(self.store.fragment):
            self._begin(checked(read_link(self.store.fragment)))
            self.scroll_into_view(link_is_used=True)

    def place(self) -> Place:
        return {"made": 1} if self._coming else {}

    def return_to(self, place: Place) -> None:
        if place.get("made") and self.order.seed and not self._coming:
            self._make()

    def _take(self, order: Order) -> None:
        self.order, self._pack = order, order.pack or self._pack
        self.ticked[order.game] = set(order.topics)

    def _topics(self) -> set[str]:
        first_lesson = next(iter(_lessons(self.order.game).values()))
        return self.ticked.setdefault(self.order.game, set(first_lesson))

    def _tick(self, topics: list[str], on: bool) -> None:
        chosen = self._topics()
        (chosen.update if on else chosen.difference_update)(topics)

    def _set(self, name: str, value: object) -> None:
        self.order = self.order._replace(**{name: value})  # type: ignore[arg-type]

    def _make(self) -> None:
        if not self._topics():
            raise Refusal("worksheet.no_topics")
        self._begin(checked(self.order._replace(topics=tuple(self._topics()))))

    def _begin(self, order: Order) -> None:
        self._take(order)
        self._use_pack(self._pack)
        self.questions, self._coming = [], questions_of(order)

    def _use_pack(self, pack: str) -> None:
        self._pack = pack
        self._set("pack", pack if usual_pack(self.order.game) == "hungarian" else "")
        self.store.write(KEY, fragment_for(self.order))

    def _deal_more(self) -> None:
        assert self._coming
        subjects = subjects_of(self.order)
        for question in islice(self._coming, AT_A_TIME):
            self.questions.append(question)
            if subjects[(len(self.questions) - 1) % len(subjects)] in SLOW:
                break

    def _choose_again(self) -> None:
        self.questions, self._coming = [], None

    def _lesson(self, title: str, topics: list[str]) -> Node:
        voice, chosen = self.voice, self._topics()
        count = len(chosen.intersection(topics))
        boxes = (
            checkbox(
                f"topic-{topic}",
                voice(of_game(self.order.game, "topic", topic)),
                topic in chosen,
                partial(self._tick, [topic]),
            )
            for topic in topics
        )
        return h(
            ".lesson-topics",
            checkbox(title, voice(title), count > 0, partial(self._tick, topics)),
            h(
                "details",
                h("summary", voice("worksheet.chosen", n=count, of=len(topics))),
                h(".options", boxes),
            ),
            key=title,
        )

    def _menu(self, name: str, label: str, options: Mapping[K, str]) -> Node:
        menu = select(name, options, getattr(self.order, name), partial(self._set, name))
        return field(self.voice(label), menu)

    def _choices(self) -> Child:
        voice = self.voice
        games = {game: voice(of_game(game, "title")) for game in game_names()}
        levels = {level: voice(member("worksheet.level", level)) for level in (MIXED, *LEVELS)}
        counts = {n: str(n) for n in range(1, MOST_QUESTIONS + 1)}
        versions = {n: ", ".join(VERSIONS[:n]) for n in range(1, len(VERSIONS) + 1)}
        code = text_input("seed", self.order.seed, on=partial(self._set, "seed"), maxlength=40)
        lessons = (self._lesson(*each) for each in _lessons(self.order.game).items())
        new_code = button(voice("worksheet.new_code"), lambda: self._set("seed", fresh_code()))
        return [
            self._menu("game", "worksheet.game", games),
            h("div", h("p.label", voice("worksheet.topics")), lessons),
            h(
                ".sheet-menus",
                self._menu("level", "worksheet.level", levels),
                self._menu("questions", "worksheet.count", counts),
                self._menu("versions", "worksheet.versions", versions),
            ),
            h(".inline", field(voice("worksheet.code"), code), new_code),
            h("p.count", voice("worksheet.code_note")),
            h(".controls", button(voice("worksheet.make"), self._make, "primary", name="make")),
        ]

    def _waiting(self, total: int) -> Child:
        so_far = self.voice("worksheet.dealing", n=len(self.questions), of=total)
        return [
            h("p.prompt", so_far),
            progress_bar(so_far, len(self.questions), total),
            timer(self._deal_more, 1),
            h(".controls", button(self.voice("worksheet.stop"), self._choose_again, name="stop")),
        ]

    def _printing(self, pages: Pages, link: str) -> Child:
        voice, order = self.voice, self.order
        prints = {n: voice(member("worksheet.prints", n)) for n in ("both", "sheets", "keys")}
        packs = {pack: voice(member("ui.pack", pack)) for pack in PACKS}
        what = select("prints", prints, self.prints, partial(setattr, self, "prints"))
        repeats = any(len({*map(fingerprint, v)}) < len(v) for v in pages.versions.values())
        return [
            h("p.prompt", voice("worksheet.ready", code=order.seed)),
            repeats and h("p.hint", voice("worksheet.repeats")),
            order.questions < len(order.topics) and h("p.count", voice("worksheet.left_out")),
            h(
                ".sheet-menus",
                field(voice("worksheet.what"), what),
                order.pack
                and field(voice("ui.pack"), select("pack", packs, order.pack, self._use_pack)),
            ),
            h(
                ".controls",
                page_button(voice("worksheet.print"), "primary", data_print=True, data_focus=True),
                button(voice("worksheet.change"), self._choose_again, name="change"),
            ),
            link
            and fold(
                voice("worksheet.link"),
                link_box(link, voice, "worksheet.link_note"),
            ),
        ]

    def placeholder(self) -> Node:
        return self.waiting("")

    def draw(self) -> Node:
        order, printed = self.order, None
        total = order.questions * order.versions
        if not self._coming:
            body = self._choices()
        elif len(self.questions) < total:
            body = self._waiting(total)
        else:
            link = self.store.page and for_others(
                f"{self.store.page.partition('?')[0]}#{fragment_for(order)}"
            )
            pages = Pages(order, self.questions, replace(self.voice, pack=order.pack or "french"))
            body = self._printing(pages, link)
            printed = pages.draw(self.prints != "keys", self.prints != "sheets", link)
        return h(".worksheet", h(".box", body, status(self.complaint_line())), printed)

"""A learner's own matches, and what they show. Any recent deal opens in the review."""

from contextlib import suppress
from functools import partial

from cardlib.reasons import Refusal, Voice, of_game
from cardlib.storage.played import DEAL, FIGURES, UNGRADED, Figures, Ledger
from cardlib.storage.shelf import KEPT_WHOLE
from cardlib.teaching.coach import record
from cardlib.teaching.coach.review import is_coached
from cardlib.teaching.course.manifest import TABLES
from cardlib.teaching.table.finished import Kept
from cardlib.ui.boards import board_for
from cardlib.ui.boards.scene import Scene, voice_at
from cardlib.ui.links import part_link
from cardlib.ui.nodes import Child, Node, button, h, status
from cardlib.ui.panel import Panel, Place
from cardlib.ui.table.grader import AT_REST, Grader
from cardlib.ui.table.puzzle_days import in_words
from cardlib.ui.table.review import Review
from cardlib.ui.table.stage import table_for
from cardlib.ui.tools import your_figures as figures

GAMES = tuple(page.replace("-", "_") for page in TABLES.pages)
MATCHES_A_PAGE = 8
_ENDS = {"w": "games.won", "l": "games.lost_match", "-": "games.unfinished"}


class YourGames(Panel):
    """Grading redraws it unasked, so every button has a name, and still answers a late touch."""

    def __init__(self, voice: Voice) -> None:
        self.grader = Grader(self.store, GAMES)
        self.shelves = {shelf.game: shelf for shelf in self.grader.shelves}
        self.game, self.is_chosen, self.page, self.match = GAMES[0], False, 0, ""
        self.opened: tuple[Figures, Kept] | None = None
        self.review: Review | None = None
        super().__init__(voice, (f"{FIGURES.key}*", f"{DEAL.key}*", *self.grader.reads))

    def stored_elsewhere(self) -> None:
        """It opens on the game that was played last."""
        played = {game: shelf.latest[-1].at for game, shelf in self.shelves.items() if shelf.latest}
        self.played = list(played)
        if played and not (self.is_chosen and self.game in played):
            self.game = max(played, key=played.__getitem__)
        self.board, self.deals = board_for(self.game), self.shelves[self.game].every_deal
        self.matches = record.matches(self.deals)
        self.page = min(self.page, max(len(self.matches) - 1, 0) // MATCHES_A_PAGE)
        self.chart = figures.chart_of(record.judged(self.deals), self.game, self.voice)
        if self.opened and all(deal.name != self.opened[0].name for deal in self.deals):
            self.opened = self.review = None

    def idle_after(self) -> int | None:
        return AT_REST if self.grader.waiting and not self.opened else None

    def idle(self) -> None:
        if self.grader.work():
            self.stored_elsewhere()
            self.redraw(only_if_changed=True)

    def place(self) -> Place:
        place = {"game": GAMES.index(self.game), "page": self.page} if self.is_chosen else {}
        place |= {"match": int(self.match, 16)} if self.match else {}
        place |= {"opened": self.opened[0].number} if self.opened else {}
        return (self.review.place() if self.review else {}) | place

    def return_to(self, place: Place) -> None:
        self._choose(GAMES[place.get("game", 0) % len(GAMES)], place.get("page", 0))
        self.match = f"{place['match']:010x}" if "match" in place else ""
        for deal in self.deals:
            if (deal.match, deal.number) == (self.match, place.get("opened")):
                with suppress(Refusal):
                    self._open(deal)
        if self.review:
            self.review.return_to(place)

    def _choose(self, game: str, page: int = 0) -> None:
        self.game, self.is_chosen, self.page, self.match = game, True, page, ""
        self.stored_elsewhere()

    def _unfold(self, match: str) -> None:
        self.is_chosen, self.match = True, "" if match == self.match else match

    def _open(self, deal: Figures) -> None:
        if not (whole := self.shelves[self.game].whole(deal)):
            raise Refusal("games.not_whole", n=KEPT_WHOLE)
        try:
            kept = Kept.opened(whole, self.game, partial(table_for, self.board))
        except Refusal as refusal:
            raise Refusal("games.unreadable", why=refusal.reason) from None
        self.opened = deal, kept
        if is_coached(self.game):
            self.review = Review(self.board, kept.table, kept.seat, self._close)
        self.scroll_into_view()

    def _close(self) -> None:
        self.opened = self.review = None

    def _draw_opened(self, deal: Figures, kept: Kept) -> Node:
        state = kept.table.state
        voice = voice_at(self.voice_in(self.game), state.rules, kept.seat)
        title = voice(of_game(self.game, "title"))
        which = voice(self._word("games.deal", "games.coup"), n=deal.number)
        heading = h("p.count", f"{title} · {voice(in_words(deal.day))} · {which}")
        if self.review:
            return h(".box.play", heading, self.review.draw(voice), data_opened=deal.name)
        view = state.view(kept.seat)
        back = button(voice("games.back"), self._close, "primary", data_close=True, data_focus=True)
        said = status(voice("core.sentences", all=view.events))
        felt = self.board.draw(view, Scene(voice))
        stage = h(".stage", felt, said, h(".controls", back))
        return h(".box.play", heading, stage, data_opened=deal.name)

    def _word(self, coached: str, pure_luck: str) -> str:
        return coached if is_coached(self.game) else pure_luck

    def _deal(self, deal: Figures) -> Node:
        voice, slips = self.voice, len(deal.grades.slips) if deal.grades else 0
        label = [
            h("small", voice(self._word("games.deal", "games.coup"), n=deal.number)),
            h("b", voice.show(deal.result, "signed")),
            bool(slips) and h("small.slipped", voice("games.slips", n=slips)),
            deal.helped and h("small", voice("games.with_help")),
        ]
        return button(label, partial(self._open, deal), name=deal.name, data_deal=deal.name)

    def _match(self, deals: Ledger) -> Node:
        voice, last = self.voice, deals[-1]
        facts = [voice(in_words(last.day))]
        if is_coached(self.game):
            score = " : ".join(map(voice.show, last.totals))
            outcome = f"{voice(_ENDS[last.end])} {score}"
            facts += [figures.level_name(record.opponents(deals), voice)]
            facts += [voice.show(len(deals), "deals")]
        else:
            outcome = voice("games.net", net=last.totals[0])
            facts += [voice.show(len(deals), "coups")]
        is_open, inside = last.match == self.match, list[Child]()
        if is_open:
            shelf = self.shelves[self.game]
            whole = [deal for deal in deals if shelf.has_whole(deal)]
            gone = whole != list(deals) and h("p.count", voice("games.not_whole", n=KEPT_WHOLE))
            inside = [h(".deals", map(self._deal, whole)), gone, self.complaint_line()]
        return h(
            "li",
            button(
                [h("b", outcome), h("small", " · ".join(facts))],
                partial(self._unfold, last.match),
                name=last.match,
                data_match=last.end,
                aria_expanded=str(is_open).lower(),
                data_focus=is_open,
            ),
            inside,
            key=last.match,
        )

    def _matches(self) -> Node:
        voice, start = self.voice, self.page * MATCHES_A_PAGE
        turn_to = partial(partial, self._choose, self.game)
        newer = turn_to(self.page - 1) if self.page else None
        older = turn_to(self.page + 1) if self.matches[start + MATCHES_A_PAGE :] else None
        pages = [
            button(voice("games.newer"), newer, "quiet", data_repeats="newer"),
            button(voice("games.older"), older, "quiet", data_repeats="older"),
        ]
        return figures.section(
            "matches",
            voice(self._word("games.matches", "games.sittings")),
            h("ul.matches", map(self._match, self.matches[start : start + MATCHES_A_PAGE])),
            h(".controls", pages) if newer or older else None,
        )

    def _findings(self) -> list[Child]:
        voice, deals, game = self.voice, self.deals, self.game
        if not is_coached(game):
            net = voice("games.net_in_all", n=len(deals), net=sum(deal.result for deal in deals))
            said = h("p", net), h("p", voice("games.no_skill"))
            return [figures.section("results", voice("games.results"), said), self._matches()]
        return [
            h(
                ".column",
                figures.skill(deals, self.chart, game, voice),
                figures.luck(deals, voice),
                figures.mistakes(deals, voice),
            ),
            h(".column", figures.results(deals, game, voice), self._matches()),
        ]

    def _table_link(self, game: str, label: str) -> Node:
        return part_link(label, TABLES.folder, game.replace("_", "-"), 1)

    def _damage(self) -> Node | None:
        keys = (key for key in self.store.texts if key.startswith((FIGURES.key, UNGRADED.key)))
        chosen = (key for key in keys if "#" not in key or f":{self.game}#" in key)
        why = next(filter(None, map(self.store.damage, chosen)), None)
        return h("p.wrong", self.voice("games.damaged", why=why)) if why else None

    def placeholder(self) -> Node:
        return self.waiting("your-games")

    def draw(self) -> Node:
        if self.opened:
            return self._draw_opened(*self.opened)
        voice = self.voice
        titles = {game: voice(of_game(game, "title")) for game in GAMES}
        notes = self._damage(), h("p.wrong.no-storage", voice("ui.no_storage"))
        if not self.played:
            tables = h(".controls.tables", (self._table_link(*each) for each in titles.items()))
            welcome = h("p.finale", voice("games.none_yet")), h("p", voice("games.none_yet_why"))
            return h(".box.your-games", notes, welcome, tables)
        tabs = (
            button(
                titles[game],
                partial(self._choose, game),
                name=game,
                data_game=game,
                aria_pressed=str(game == self.game).lower(),
            )
            for game in self.played
        )
        waiting = sum(shelf.game == self.game for shelf in self.grader.waiting.values())
        return h(
            ".box.your-games",
            notes,
            h(".controls.played-games", tabs, self._table_link(self.game, voice("games.play"))),
            h(".findings", self._findings()),
            h("p.count", bool(waiting) and voice("games.waiting", n=waiting), role="status"),
        )

    def __repr__(self) -> str:
        return "YourGames()"

"""Play my deal: a friend's cards from a link, played beside the match that a table already has."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from cardlib.game import AnyState, IllegalMove, State, replay
from cardlib.match import AnyMatch
from cardlib.reasons import Reason, Refusal, Voice
from cardlib.registry import find_game, history
from cardlib.storage import links, shared_deals
from cardlib.storage.format import damaged, entry
from cardlib.storage.saves import MAX_MOVES
from cardlib.teaching.coach.bots import LEVELS
from cardlib.teaching.table.seating import Seating, Settings
from cardlib.teaching.table.table import Table, setting
from cardlib.teaching.table.viewer import Viewer
from cardlib.ui.nodes import Action, Child, Node, button, h
from cardlib.ui.table.keeper import Keeper
from cardlib.ui.table.review import RESULTS, Review
from cardlib.ui.table.sharing import link_box
from cardlib.ui.table.stage import Stage, lead_on, table_for


def can_be_shared(table: Table) -> bool:
    """People and a notebook's own bots cannot travel in a link."""
    seating = table.seating
    bots = map(seating.bot_at, range(table.match.rules.seats))
    return table.state.is_over and len(seating.people) == 1 and not any(map(callable, bots))


def _opposition(table: Table) -> Settings:
    seats, (seat,) = range(table.match.rules.seats), table.seating.humans
    bots = [table.seating.bots.get(each, "") for each in seats]
    return {"seat": seat, "level": table.level, "bot_seed": str(table.bot_seed), "bots": bots}


def invitation(table: Table, page: str, voice: Voice, close: Action) -> Node:
    link = f"{page}#{shared_deals.fragment_for(table.state, _opposition(table))}"
    return h(
        ".stage.invitation",
        h("p.prompt", voice("review.invite_title")),
        h("p", voice("review.invite_note")),
        link_box(link, voice, "review.invite_link"),
        h(".controls", button(voice("ui.review_close"), close, data_close=True, data_focus=True)),
    )


def _seating(settings: Settings, seats: int) -> Seating:
    seat, bots = setting(settings, "seat", range(seats), -1), entry(settings, "bots", list)
    if len(bots) != seats or any(bot not in ("", *LEVELS) for bot in bots):
        raise damaged("bots")
    return Seating({seat: ""}, {n: level for n, level in enumerate(bots) if level})


class FriendsDeal(Stage):
    """Its `host` draws it while it `is_open`. It has its own key, so the host's match is safe."""

    keeper: Keeper
    friend: AnyState | None  # how the deal ended for whoever sent it

    def __init__(self, host: Stage, name: str) -> None:
        self.host, self.store, self.is_open, self._fragment = host, host.store, False, ""
        self.keeper = Keeper(self, f"{name}#friend", self)
        super().__init__(host.voice, host.board)

    def placeholder(self) -> Node:
        return self.waiting("play")

    def send(self, message: Mapping[str, object]) -> None:
        self.host.send(message)

    def begin(self) -> None:
        """A keeper needs some game, so until a link comes there is one that nobody sees."""
        viewer = Viewer(table_for(self.board, Seating()))
        viewer.resume(find_game(self.board.game).deal(seed=0), {})
        self.friend, self.is_open = None, False
        self.follow(viewer)

    def current(self) -> tuple[AnyState, Settings]:
        own = {"friend": self.friend.moves if self.friend else (), "open": self.is_open}
        return self.table.state, self.viewer.settings() | _opposition(self.table) | own

    def resume(self, game: AnyState | AnyMatch, settings: Settings) -> None:
        if not isinstance(game, State) or game.rules.game != self.board.game:
            raise Refusal("review.another_game")
        try:
            moves = entry(settings, "friend", list)[:MAX_MOVES]
            end = replay(history(game, most=0)[0], moves)[-1]
        except IllegalMove:
            raise damaged("friend") from None
        if not end.is_over:
            raise damaged("friend")
        viewer = Viewer(table_for(self.board, _seating(settings, game.rules.seats)))
        viewer.resume(game, settings)
        self.friend, self.is_open = end, settings.get("open") is True
        self.follow(viewer)

    def catch_up(self) -> None:
        """With what is stored, and with the page's address."""
        fragment = self.store.fragment
        is_new, self._fragment = fragment != self._fragment, fragment
        has_link = is_new and fragment.startswith(shared_deals.LINK)
        if self.started:
            self.keeper.follow()
        elif has_link or self.keeper.key in self.store.texts:
            self.started = True
            self.keeper.start()
        if has_link:
            self._follow_link(fragment)
        elif is_new and self.is_open and fragment.startswith(links.DEAL):
            self._leave()

    def _follow_link(self, fragment: str) -> None:
        try:
            self._take_up(*shared_deals.read_fragment(fragment))
        except Refusal as refusal:
            keeper = self.keeper if self.is_open else self.host.keeper
            assert keeper
            keeper.notice = Reason("ui.link_refused", why=refusal.reason), "wrong"
            self.scroll_into_view()
        else:
            self._fragment = ""
            self.scroll_into_view(link_is_used=True)

    def _take_up(self, end: AnyState, table: Settings) -> None:
        """The same link again goes on where it was left. Another sets an unfinished deal aside."""
        given = {name: table.get(name) for name in ("seat", "level", "bot_seed", "bots")}
        if self.friend == end and given == _opposition(self.table):
            self.is_open = True
            return self.keeper.keep()
        own = {"pace": self.host.table.pace, "friend": list(end.moves), "open": True}
        begin = partial(self.resume, history(end, most=0)[0], given | own)
        if self.keeper.unreadable or (self.friend and not self.table.state.is_over):
            return self.keeper.replace_with(begin)
        begin()
        return self.keeper.keep()

    def _leave(self) -> None:
        self.is_open = False
        self.keeper.keep()

    def _review_of(self, seat: int) -> Review:
        return Review(self.board, self.table, seat, self._close_review, friend=self.friend)

    def _compare(self) -> None:
        self._open_review(self.viewer.seat).open(RESULTS)

    def _onward(self) -> list[Child]:
        compare = lead_on(self.voice("review.compare"), self._compare, data_compare=True)
        return [compare, self._review_buttons()]

    def draw(self) -> Node:
        self.voice = voice = replace(self.voice, pack=self.host.voice.pack)
        self.complaint = self.host.complaint
        if self.review:
            return self._draw_review(self.review, "play")
        leave = button(voice("review.to_my_match"), self._leave, "quiet", name="leave")
        has_moved = any(state.to_move == self.viewer.seat for state in self.table.earlier)
        note = not has_moved and h("span.count", voice("review.friends_note"))
        return self._box(
            "play",
            self.keeper.notices(),
            self.keeper.undo_line(),
            h(".head", h("span.kind", voice("review.friends_deal")), note, data_friends_deal=True),
            self._standing(),
            self._stage(leave),
            self._switches(),
            self._story(),
        )

    def _standing(self) -> Node | None:
        """The match's score as the friend had it, since the coach and the bots go by it."""
        if not (standing := self.table.state.standing) or not any(standing.totals):
            return None
        return h(".standing", self.board.standing(self.match, standing.totals, self.voice))

"""Any deal of any game, to show to a room: every seat can be played, hidden or left to a bot."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from cardlib.game import AnyState, IllegalMove, replay
from cardlib.match import AnyMatch, BaseMatch
from cardlib.options import BaseRules
from cardlib.reasons import Reason, Voice
from cardlib.storage.format import damaged, entry
from cardlib.storage.saves import MAX_MOVES, save_of
from cardlib.teaching.coach.bots import LEVELS, Level, bot_for
from cardlib.teaching.coach.review import is_coached
from cardlib.teaching.table.hint import Hint
from cardlib.teaching.table.seating import Seating, Settings
from cardlib.teaching.table.table import Table, setting
from cardlib.teaching.table.viewer import Viewer
from cardlib.ui.boards import board_for
from cardlib.ui.boards.scene import Scene
from cardlib.ui.boards.steps import stepper
from cardlib.ui.nodes import Child, Node, checkbox, grid, h, page_button, status
from cardlib.ui.panel import Panel, Place
from cardlib.ui.table.choices import among
from cardlib.ui.table.coaching import hint_button, hint_lines, insight, level_menu, thinking_sign
from cardlib.ui.table.keeper import Keeper
from cardlib.ui.table.names import desk_voice
from cardlib.ui.table.review import Review
from cardlib.ui.table.turn import Turn
from cardlib.ui.tools.desk_review import RealDeal, read_real_deal, seat_buttons
from cardlib.ui.tools.desk_setup import Chosen, DealChooser, Spot, playable_deal, read_typed

BOT_WAITS_MS = 1500
_KEYS = {"back": "PageUp", "next": "PageDown"}


def _seats_in(settings: Settings, name: str, rules: BaseRules) -> set[int] | None:
    if (seats := settings.get(name)) is None:
        return None
    if isinstance(seats, list) and all(type(s) is int and 0 <= s < rules.seats for s in seats):
        return set(seats)
    raise damaged(name)


class Desk(Panel):
    """The room watches the table, and the teacher may move for any seat."""

    real: RealDeal | None
    review: Review | None

    def __init__(self, voice: Voice, lesson: str, takes_links: bool) -> None:
        self.keeper = Keeper(self, f"{lesson}#desk", self, takes_links)
        self.chooser = DealChooser(self._new_deal, self.keeper.keep)
        self.viewer = Viewer(table := Table(Seating({})))
        self.table, self.viewer.on_change = table, self._new_turn
        self.replaced_from: Spot = "head"
        self.hidden: set[int] = set()
        self.bots: set[int] = set()
        super().__init__(voice, self.keeper.reads)

    def begin(self) -> None:
        self._lay_out(Chosen(playable_deal("cruce")), 0)

    def start(self) -> None:
        """The first deal is kept before anything is done with it: a class may be looking at it."""
        self.keeper.start()
        if not self.keeper.has_game:
            notice = self.keeper.notice
            self.keeper.keep()
            self.keeper.notice = notice

    def stored_elsewhere(self) -> None:
        self.keeper.follow()

    def settled(self) -> None:
        self.keeper.keep_choices()

    def choices(self) -> dict[str, str]:
        own = {"told": str(self.viewer.told - self.viewer.first_told or "")}
        if self.review:
            own |= {**self.review.choices(), "of": save_of(self.table.line[-1]).position}
        return self.board.choices() | self.turn.choices() | own

    def restore(self, chosen: dict[str, str], is_same_position: bool) -> None:
        is_in_sight = is_same_position and self.state.to_move not in self.hidden
        self.board.restore(chosen, self.turn.view if is_in_sight else None)
        if is_in_sight:
            self.turn.restore(chosen, may_ask=is_coached(self.board.game))
        if is_same_position:
            told = among(range(len(self.viewer.view.events) + 1), chosen.get("told"))
            self.viewer.tell(self.viewer.first_told + (told or 0))
        if is_same_position or chosen.get("of") == save_of(self.table.line[-1]).position:
            seat = among({*range(self.state.rules.seats)} - self.hidden, chosen.get("review"))
            if seat is not None and self._can_review:
                self.review = self._review_of(seat)
                self.review.restore(chosen)

    def return_to(self, place: Place) -> None:
        """An earlier release kept some of the choices in the tab."""
        chosen = {name: str(n) for name, n in place.items() if n or name == "review"}
        self.restore(chosen, place.get("move", self.table.at) == self.table.at)

    def _ask_for_a_hint(self) -> None:
        if not self.state.is_over and self.state.to_move not in self.hidden:
            self.turn.hint.ask()

    def current(self) -> tuple[AnyState, Settings]:
        seats = {
            "hidden": sorted(self.hidden),
            "bots": sorted(self.bots),
            "level": self.table.level,
        }
        entered = {"typed": self.chooser.to_keep(), "real": self.real and self.real._asdict()}
        ahead = {"ahead": self.table.line[-1].moves[self.table.at :]}
        return self.state, {**seats, **ahead, **{k: v for k, v in entered.items() if v}}

    def resume(self, game: AnyState | AnyMatch, settings: Settings) -> None:
        """A match from a play page opens as its player saw it."""
        state = game.state if isinstance(game, BaseMatch) else game
        hidden, bots = (_seats_in(settings, name, state.rules) for name in ("hidden", "bots"))
        level = setting(settings, "level", LEVELS, self.table.level)
        try:
            *_, last = replay(state, entry({"ahead": []} | settings, "ahead", list)[:MAX_MOVES])
        except IllegalMove:
            raise damaged("ahead") from None
        typed, real = read_typed(settings.get("typed")), read_real_deal(settings.get("real"))
        others = set() if state is game else set(range(1, state.rules.seats))
        self.hidden, self.bots = (
            set(others if seats is None else seats) for seats in (hidden, bots)
        )
        self.table.level = level
        self._lay_out(Chosen(last, typed, real), len(state.moves))

    def _lay_out(self, chosen: Chosen, at: int) -> None:
        rules = chosen.last.rules
        self.board, self.real, self.review = board_for(rules.game), chosen.real, None
        self.table.sit_down(chosen.last)
        self.table.go_to(at)
        names = chosen.real.names if chosen.real else ()
        self.voice = desk_voice(self.voice_in(rules.game), rules, names)
        self.hidden &= set(range(rules.seats))
        self.bots &= set(range(rules.seats))
        self.chooser.fill(self.table.line[0], chosen.typed)
        self.chooser.put_away(self.hidden if any(self.table.line[0].hands) else set())
        self.paused = True  # a deal that has just been opened waits, so that everyone sees it

    def _new_deal(self, chosen: Chosen, spot: Spot) -> None:
        goes_up = chosen.real and chosen.is_whole and spot == "cards"
        self.replaced_from = "head" if goes_up else spot  # the page scrolls to a new undo
        self.keeper.replace_with(partial(self._lay_out, chosen, 0))
        if goes_up:
            self.scroll_into_view()

    @property
    def _can_review(self) -> bool:
        last = self.table.line[-1]
        return is_coached(self.board.game) and bool(last.moves) and bool(self.real or last.is_over)

    def _review_of(self, seat: int) -> Review:
        close, unjudged = partial(setattr, self, "review", None), self.real and self.real.unjudged
        return Review(self.board, self.table, seat, close, unjudged or (), self._jump)

    def _open_review(self, seat: int) -> None:
        self.review = self._review_of(seat)
        self.scroll_into_view()

    def _jump(self, then: AnyState) -> None:
        self.review = None
        self._go(self.table.line.index(then))
        self._ask_for_a_hint()
        self.scroll_into_view()

    def _reviewing(self) -> Node | None:
        voice, review, seats = self.voice, self.review, self.state.rules.seats
        if not self._can_review:
            return None
        return h(
            ".real",
            self.real and self.real.note(voice),
            seat_buttons(
                voice, seats, self.hidden, review.seat if review else None, self._open_review
            ),
        )

    def _draw_review(self, review: Review) -> Node:
        """It takes the table's place. Hands that are hidden from the room stay so."""
        return h(
            ".box.desk",
            self.keeper.unkept_line(),
            h("span.kind", self.voice("desk.review_of", seat=review.seat)),
            review.draw(self.voice, frozenset(self.hidden)),
            self._reviewing(),
            self._seats(),
        )

    @property
    def state(self) -> AnyState:
        return self.table.state

    def _new_turn(self) -> None:
        self.turn = Turn(self.board, Hint(self.state.view(self.state.to_move or 0)), self._move)
        self.why: Reason | None = None

    def _move(self, move: str, why: Reason | None = None) -> None:
        if self.table.ahead[:1] in ([], [self.state.play(move)]):
            self.table.play(move)
            self.keeper.keep()
        else:
            self.replaced_from = "table"
            self.keeper.replace_with(partial(self._branch, move))
        self.why, self.paused = why, False

    def _branch(self, move: str) -> None:
        """Another move, in place of those stepped back over: it is no longer the real deal."""
        self.real = None
        self.table.play(move)

    def _forward(self) -> None:
        """Past the last move made, a bot makes the next, whoever's seat it is."""
        if not self.viewer.all_told:
            self.viewer.tell(self.viewer.told + 1)
        elif self.table.ahead:
            self._go(self.table.at + 1)
        else:
            chosen = bot_for(self.board.game, self.table.level).decide(self.turn.view)
            self._move(chosen.move, None if self.state.to_move in self.hidden else chosen.reason)

    def _back(self) -> None:
        if self.viewer.told > self.viewer.first_told:
            self.viewer.tell(self.viewer.told - 1)
        else:
            self._go(self.table.at - 1)

    def _go(self, at: int) -> None:
        self.table.go_to(at)
        self.paused = True
        self.keeper.keep()

    def _switch(self, seats: set[int], seat: int, on: bool, ticked: bool) -> None:
        (seats.add if ticked == on else seats.discard)(seat)
        self.turn.hint, self.why = Hint(self.turn.view), None
        self.paused = seats is self.hidden and self.paused
        if seats is self.hidden:
            self.chooser.put_away(self.hidden)
        if self.review and self.review.seat in self.hidden:
            self.review = None
        self.keeper.keep()

    def _set_level(self, level: Level) -> None:
        self.table.level = level
        self.keeper.keep()

    def _stepper(self) -> Node:
        voice, can_go_on = self.voice, not (self.state.is_over and self.viewer.all_told)
        restart, back = (partial(self._go, 0), self._back) if self.table.at else (None, None)
        waits = self.table.ahead or self.paused or self.keeper.following
        after = BOT_WAITS_MS if self.state.to_move in self.bots and not waits else None
        count = voice("desk.move_number", n=self.table.at)
        onward = self._forward if can_go_on else None
        return stepper(voice, count, restart, back, onward, _KEYS, data_after=after)

    def _whose_move(self, mover: int, by_hand: bool) -> Reason:
        """With one seat there is no turn to name, so the board says what to do."""
        if self.state.rules.seats == 1:
            return self.board.prompt(self.turn.view) if by_hand else Reason("desk.bot_plays")
        waiting = "desk.bot_to_move" if mover in self.bots else "desk.hidden_to_move"
        return Reason("desk.to_move" if by_hand else waiting, seat=mover)

    def _said(self, scene: Scene, by_hand: bool) -> list[Child]:
        voice, mover = self.voice, self.state.to_move
        why = voice(self.why) if self.why else ""
        return [
            self.complaint_line() or voice("core.sentences", all=self.viewer.news),
            why and h("p.why", why),
            mover is not None and h("p.ask", voice(self._whose_move(mover, by_hand))),
            *hint_lines(self.turn, scene),
            insight(self.turn, scene),
            thinking_sign(voice),
        ]

    def _seats(self) -> Node:
        voice, seats = self.voice, range(self.state.rules.seats)

        def column(name: str, label: str, chosen: set[int], on: bool) -> Iterator[Node]:
            for seat in seats:
                change, ticked = partial(self._switch, chosen, seat, on), (seat in chosen) == on
                yield checkbox(f"{name}-{seat}", voice(label, seat=seat), ticked, change)

        columns: dict[str, Iterator[Child]] = {"": (voice("core.a_seat", seat=s) for s in seats)}
        if any(self.table.line[0].hands):
            columns[voice("desk.show")] = column("show", "desk.show_seat", self.hidden, False)
        columns[voice("desk.bot")] = column("bot", "desk.bot_seat", self.bots, True)
        return grid(columns, zip(*columns.values(), strict=True), "switches")

    def placeholder(self) -> Node:
        return self.waiting("desk")

    def draw(self) -> Node:
        if self.review:
            return self._draw_review(self.review)
        voice = self.voice
        state, coached = self.state, is_coached(self.board.game)
        by_hand = not state.is_over and state.to_move not in self.hidden | self.bots
        still = Scene(voice, open_hands=state.hands, covered=frozenset(self.hidden))
        scene = self.turn.scene(still) if by_hand else still
        view = self.viewer.told_view
        labels = h("span.enter", voice("desk.project")), h("span.leave", voice("desk.leave"))
        project = page_button(labels, "quiet", data_project=True, key="project")
        undo = {self.replaced_from: self.keeper.undo_line()}
        beside = h(
            ".stage.beside",
            h(".controls.moves", by_hand and self.turn.controls(scene)),
            self._stepper(),
            status(*self._said(scene, by_hand), also="roomy"),
            undo.get("table"),
            h(".controls.help", coached and by_hand and hint_button(self.turn, voice), project),
            self.board.reference(view, replace(scene, move=None)),
        )
        levels = coached and level_menu(voice, "desk.bots", self.table.level, self._set_level)
        menus = h(".menus", self.chooser.game_menu(voice), levels)
        return h(
            ".box.desk",
            self.keeper.unkept_line(),
            self.keeper.notices(),
            h(".head", menus, self.chooser.shuffle_button(voice)),
            undo.get("head"),
            h(".projected", self.board.draw(view, scene), beside),
            self._reviewing(),
            self._seats(),
            self.chooser.draw(voice, undo),
            self.keeper.save_and_share(),
            data_presenter=True,
        )

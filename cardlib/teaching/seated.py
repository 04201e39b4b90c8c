"""Sessions for a `Seating`: one person, several who pass a device round, or nobody at all."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise

from cardlib.game import AnyState, AnyView, Move, Notable, Secret
from cardlib.match import AnyMatch
from cardlib.reasons import Reason
from cardlib.teaching.bots import bot_for
from cardlib.teaching.referee import Forfeit, ask
from cardlib.teaching.seating import Seating, bot_name
from cardlib.teaching.session import Session, Settings

MOST_OPEN_HANDS = 4  # more do not fit on a phone


def in_public(events: tuple[Reason, ...], state: AnyState) -> tuple[Reason, ...]:
    """A seat's events, as the rest of the table saw them."""
    secrets = {id(each.event): each.public for each in state.log if isinstance(each, Secret)}
    return tuple(filter(None, (secrets.get(id(event), event) for event in events)))


@dataclass
class Seated(Session):
    """A seat may have a bot of its own: a level, or someone's function, which can forfeit."""

    seating: Seating = field(default_factory=Seating)
    # A function is asked once in a position, since it may answer otherwise a second time.
    _asked: tuple[AnyState, Move | Forfeit] | None = None

    @property
    def forfeit(self) -> Forfeit | None:
        """Why play has stopped here, if it has."""
        state, answer = self._asked or (None, None)
        return answer if isinstance(answer, Forfeit) and state is self.match.state else None

    @property
    def is_public(self) -> bool:
        """Whether the screen is the whole room's, so that nobody is "you"."""
        return False

    @property
    def covered(self) -> bool:
        """Whether the table must be kept off the screen."""
        return False

    @property
    def news(self) -> tuple[Reason, ...]:
        return in_public(super().news, self.match.state) if self.is_public else super().news

    @property
    def lasting(self) -> tuple[Reason, ...]:
        return () if self.is_public else super().lasting

    @property
    def story(self) -> tuple[Reason, ...]:
        return in_public(super().story, self.match.state) if self.is_public else super().story

    def settings(self) -> Settings:
        return super().settings() | self.seating.settings()

    def replay(self, view: AnyView) -> "Seated":
        """Whoever else was playing, bots take their seats in a replay."""
        then = self.state_at(view)
        other = Seated((view.seat,), False, self.takes_back, self.unseen_moves, start=then)
        other.level, other.pace, other.tutor = self.level, self.pace, self.tutor
        other.seating = self.seating
        other.sit_down(self.match, self.bot_seed)
        other.go_to(then)
        return other

    def _bots_choice(self, state: AnyState) -> Move:
        bot = self.seating.bot_at(state.to_move or 0)
        if bot is None:
            return super()._bots_choice(state)
        if isinstance(bot, str):
            return bot_for(state.rules.game, bot, self.bot_seed)(state.view(state.to_move or 0))
        if self._asked is None or self._asked[0] is not state:
            try:
                self._asked = state, ask(bot, state, bot_name(bot))
            except Forfeit as forfeit:
                self._asked = state, forfeit
        if isinstance(answer := self._asked[1], Forfeit):
            raise answer
        return answer

    def _bot_may_move_unseen(self, state: AnyState) -> bool:
        """A forfeit must not undo the move that came before it."""
        with suppress(Forfeit):
            return super()._bot_may_move_unseen(state) and bool(self._bots_choice(state))
        return False

    def bot_moves(self) -> None:
        with suppress(Forfeit):
            super().bot_moves()

    def stand_in(self) -> None:
        """The table's own bot makes the one move that a function could not."""
        self._play(super()._bots_choice(self.match.state))


class OpenTable(Seated):
    """Several people, and nothing to hide. They all read the same news."""

    @property
    def is_public(self) -> bool:
        return True

    def _play(self, move: Move) -> None:
        self._seen = dict.fromkeys(self.humans, self.told)
        super()._play(move)


class Passing(Seated):
    """`seat` stays with whoever holds the device. Between holders, the cover is up.

    Every new deal and every resumed match starts with nobody holding it.
    """

    _held = False

    @property
    def is_public(self) -> bool:
        return self.view.is_over or not self._held

    @property
    def covered(self) -> bool:
        return not (self._held or self.view.is_over or self.forfeit)

    @property
    def next_person(self) -> int | None:
        """Whom the device must go to before play can go on."""
        mover = self.view.to_move
        return mover if mover in self.humans and not self.my_turn else None

    @property
    def my_turn(self) -> bool:
        return self._held and super().my_turn

    @property
    def told_view(self) -> AnyView:
        view = super().told_view
        if not self.is_public:
            return view
        return replace(view, events=in_public(view.events, self.match.state))

    def sit_down(self, match: AnyMatch, bot_seed: int | None = None) -> None:
        self._held = False
        super().sit_down(match, bot_seed)

    def _viewer(self, match: AnyMatch) -> int:
        """An ending is counted in one seat's events, so after a reload it must be the same one."""
        if self._held or not match.state.is_over:
            return self.seat
        movers = (state.to_move for state in reversed(self._states()))
        return next((seat for seat in movers if seat in self.humans), self.seat)

    def cover(self) -> None:
        self._held = False

    def uncover(self) -> None:
        """The next person has the device. Their news is all that followed their last move."""
        seat = self.next_person
        assert seat is not None
        own = [after for before, after in pairwise(self._states()) if before.to_move == seat]
        self._held, self.seat = True, seat
        self._moved_at = len(own[-1].view(seat).events) if own else 0
        self._arrive(self.match, {seat: self._moved_at})

    def may_take_back(self) -> bool:
        """Only the holder's own last move, and only if it has told them nothing."""
        if self.is_public or not self.match.state.moves:
            return False
        before, now = self._states()[-2:]
        if before.to_move != self.seat or before.stock != now.stock:
            return False
        then = before.view(self.seat)
        in_sight = {card for cards in then.face_up().values() for card in cards}
        others = (seat for seat in range(now.rules.seats) if seat != self.seat)
        # Whether a trick ends, or waits for its leader, tells what the leader holds.
        tells = self.unseen_moves and (
            any(isinstance(event, Notable) for event in self.view.events[len(then.events) :])
            or any(move.verb in self.unseen_moves for move in now.legal_moves())
        )
        untouched = all(before.hands[seat] == now.hands[seat] for seat in others)
        return untouched and in_sight.issuperset(self.view.hand) and not tells

    def take_back(self) -> None:
        self.go_to(self._states()[-2])


class Watching(Seated):
    """Bots in every seat. The audience sees every hand, or looks over one bot's shoulder."""

    running = False
    all_open: bool | None = None  # until it is known how many hands there are

    @property
    def is_public(self) -> bool:
        return True

    @property
    def my_turn(self) -> bool:
        return False

    def sit_down(self, match: AnyMatch, bot_seed: int | None = None) -> None:
        if self.all_open is None:
            self.all_open, self.seat = match.rules.seats <= MOST_OPEN_HANDS, 0
        looking = None if self.all_open else self.seat
        super().sit_down(match, bot_seed)
        self.look_at(looking)

    def look_at(self, seat: int | None) -> None:
        """None turns every hand face up."""
        self.all_open = seat is None
        if (seat or 0) != self.seat:
            untold, self.seat = len(self.view.events) - self.told, seat or 0
            self._arrive(self.match, {})
            self.told = len(self.view.events) - untold
            self._recall()

    def _bot_may_move_unseen(self, state: AnyState) -> bool:
        return False

    def may_take_back(self) -> bool:
        return bool(self.match.state.moves)

    def take_back(self) -> None:
        self.running = False
        self.go_to(self._states()[-2])
        self._recall()

"""What every game has: moves, states, and the view from a seat."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cache, lru_cache
from html import escape
from itertools import accumulate
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar, cast

from cardlib.cards import Card, Cards
from cardlib.dealing import Setup, checked_seat
from cardlib.options import BaseRules
from cardlib.parsing import CardReader, read_french
from cardlib.reasons import Reason, Refusal, of_game, quoted

Score = int | Fraction
Arg = Card | int | str
R = TypeVar("R", bound=BaseRules, covariant=True)
V = TypeVar("V", bound="AnyView", covariant=True)
T = TypeVar("T")
NO_SEAT = -1
_new, _set = object.__new__, object.__setattr__


class IllegalMove(Refusal):
    """A move that the rules refuse. The message gives the rule and the way out."""


class Move(str):
    """A move's text, such as "bid 2", with its `verb` and its `args` to hand."""

    __slots__ = ("args", "cards", "number", "verb", "words")
    verb: str
    args: tuple[Arg, ...]
    cards: tuple[Card, ...]
    words: tuple[str, ...]  # such as a suit
    number: int  # 0 if it has none

    def __new__(cls, verb: str, *args: Arg) -> Self:
        move = super().__new__(cls, " ".join(map(str, (verb, *args))))
        move.verb, move.args = verb, args
        move.cards = tuple([arg for arg in args if isinstance(arg, Card)])
        move.words = tuple([arg for arg in args if isinstance(arg, str)])
        move.number = sum([arg for arg in args if isinstance(arg, int)])
        return move

    def __getnewargs__(self) -> tuple[Arg, ...]:  # type: ignore[override]
        return (self.verb, *self.args)

    @property
    def card(self) -> Card:
        return self.cards[0]


class Event(Reason):
    """A reason that code tells by its class. A subclass annotates the facts that code reads."""

    def __init__(self, code: str, /, **facts: object) -> None:
        self.code = code
        self._facts = self.__dict__ = facts


class Notable(Event):
    """Worth a pause, so that it can be read."""


class Lasting(Notable):
    """Something that befalls a seat. A learner has it in sight until they move again."""

    seat: int


class Call(Notable):
    """What a seat says aloud, such as an announcement. A table makes a moment of it."""

    seat: int


class Taken(Notable):
    """A trick has gone to this seat."""

    seat: int


class Ending(Event):
    """Part of how a deal ends, which a learner steps through."""


class Secret(NamedTuple):
    """An event that one seat saw in full. The others saw `public`, if anything."""

    seat: int
    event: Reason
    public: Reason | None = None


class Standing(NamedTuple):
    """How the match stood when a deal began."""

    totals: tuple[int, ...]  # by seat
    target: int
    stake: int = 1  # how many times the deal's scores count


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


@dataclass(frozen=True, repr=False, kw_only=True)
class View(Generic[R]):
    """What one seat can know."""

    rules: R
    seat: int
    dealer: int
    to_move: int | None
    hand: Cards
    hand_sizes: tuple[int, ...]
    scores: tuple[Score, ...]
    events: tuple[Reason, ...]
    _legal: tuple[Move, ...]
    standing: Standing | None = None

    @property
    def is_over(self) -> bool:
        return self.to_move is None

    def legal_moves(self) -> tuple[Move, ...]:
        return self._legal

    def is_my_side(self, seat: int) -> bool:
        return (seat - self.seat) % self.rules.sides == 0

    def face_up(self) -> dict[str, Cards]:
        """The cards in sight, by the catalogue's name for where they lie."""
        return {"core.your_hand": self.hand}

    def _rows(self) -> list[tuple[str, Cards]]:
        return [(Reason(code).text(), cards) for code, cards in self.face_up().items() if cards]

    def __repr__(self) -> str:
        rows = "".join(f"; {label}: {cards}" for label, cards in self._rows())
        return f"<{self.rules.game}, seat {self.seat}{rows}>"

    def _repr_html_(self) -> str:
        rows = (f"<p>{escape(label)}</p>{cards._repr_html_()}" for label, cards in self._rows())
        return "".join(rows) or escape(repr(self))


@dataclass(frozen=True, repr=False, kw_only=True)
class State(ABC, Generic[R, V]):
    """One deal at one moment. It never changes: `play` returns the next state."""

    view_type: ClassVar[type[AnyView]]
    read_cards: ClassVar[CardReader] = read_french
    # What follows each verb: "", "card", "two cards", "suit", "number", or a game's own shape.
    verbs: ClassVar[Mapping[str, str]]

    rules: R
    setup: Setup
    hands: tuple[Cards, ...]
    stock: Cards
    to_move: int | None
    scores: tuple[Score, ...]
    moves: tuple[Move, ...] = ()
    log: tuple[Reason | Secret, ...] = ()
    standing: Standing | None = None  # None for a lone deal, and in a match with no end

    @abstractmethod
    def _candidates(self, seat: int) -> Iterable[Move]:
        """Every move that might be legal."""

    @abstractmethod
    def _refusal(self, seat: int, move: Move) -> Reason | None:
        """Why `move` may not be played, or None. This is the only legality check."""

    @abstractmethod
    def _after(self, seat: int, move: Move) -> Self:
        """The state that a legal move leads to: always a new one, from `_with`."""

    @abstractmethod
    def _elsewhere(self) -> Iterable[Card]:
        """The cards that are in neither a hand nor the stock."""

    def _derived(self, seat: int) -> dict[str, object]:
        """View fields that the state lacks. A field that both have is public, and is copied."""
        return {}

    @property
    def is_over(self) -> bool:
        return self.to_move is None

    @property
    def dealer(self) -> int:
        return self.setup.dealer

    @property
    def stock_size(self) -> int:
        return len(self.stock)

    @property
    def hand_to_move(self) -> Cards:
        return self.hands[self.to_move or 0]

    def view_to_move(self) -> V:
        """The view of the seat to move, or of seat 0 once the deal is over."""
        return self.view(self.to_move or 0)

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.rules.seats

    def all_cards(self) -> list[Card]:
        return [*(card for hand in self.hands for card in hand), *self.stock, *self._elsewhere()]

    def legal_moves(self) -> tuple[Move, ...]:
        seat = self.to_move
        if seat is None:
            return ()
        return tuple([m for m in self._candidates(seat) if self._refusal(seat, m) is None])

    def play(self, move: str) -> Self:
        """Play a move or its text, or raise `IllegalMove`."""
        seat = self.to_move
        if seat is None:
            raise IllegalMove("core.deal_over")
        move = self.read_move(move)
        if reason := self._refusal(seat, move):
            raise IllegalMove(reason)
        after = self._after(seat, move)
        after.__dict__["moves"] = (*self.moves, move)  # nobody holds it yet, which spares a copy
        return after

    def pause_after(self, move: Move) -> Self | None:
        """Where a hidden card decides whether play waits for a seat, the wait gives it away.

        This is the wait that `move` would have led to with another card. Its one legal move
        changes nothing more than `move` did.
        """
        return None

    def at(self, standing: Standing | None) -> Self:
        """The same position, in a match that stands so."""
        return self._with(standing=standing)

    def view(self, seat: int) -> V:
        checked_seat(seat, self.rules.seats)
        seen = [
            e if type(e) is not Secret else e.event if e.seat == seat else e.public
            for e in self.log
        ]
        known = self.__dict__ | self._derived(seat)
        hidden, worked_out = _beyond_the_view(type(self))
        for name in hidden:
            del known[name]
        for name in worked_out:
            known[name] = getattr(self, name)
        known["seat"], known["hand"] = seat, self.hands[seat]
        known["hand_sizes"] = tuple(map(len, self.hands))
        known["events"] = tuple(filter(None, seen))
        known["_legal"] = self.legal_moves() if seat == self.to_move else ()
        return cast("V", _made(self.view_type, known))

    def onlookers_view(self) -> V:
        """The table from seat 0, with nothing of its hand. The events are still that seat's."""
        own = self._derived(NO_SEAT) | {"hand": Cards(), "_legal": ()}
        return cast("V", _made(self.view_type, vars(self.view(0)) | own))

    @classmethod
    def read_move(cls, text: str) -> Move:
        if not isinstance(text, str) or len(text) > 200:
            raise cls._not_a_move(text)
        return _read_move(cls, text)

    @classmethod
    def _read_args(cls, shape: str, text: str) -> tuple[Arg, ...] | None:
        """What follows a verb, or None if it does not have that shape."""
        match shape:
            case "":
                return None if text else ()
            case "suit":
                return (cls.read_cards.suit(text),)
            case "number":
                return (int(text),) if text.isdecimal() else None
        cards = cls.read_cards(text)
        return tuple(sorted(cards)) if len(cards) == (2 if shape == "two cards" else 1) else None

    @classmethod
    def _not_a_move(cls, text: object) -> IllegalMove:
        examples = Reason(of_game(cls.__module__.split(".")[1], "move_examples"))
        return IllegalMove("core.not_a_move", text=quoted(text), examples=examples)

    def _with(self, *events: Reason | Secret, **changes: object) -> Self:
        """A changed copy, with `events` logged. Many times faster than `dataclasses.replace`."""
        values = self.__dict__ | changes
        if len(values) > len(self.__dict__):
            raise AttributeError(f"A state has no field {changes.keys() - vars(self).keys()}.")
        if events:
            values["log"] = self.log + events
        return _made(type(self), values)

    def _holding(self, seat: int, hand: Cards) -> tuple[Cards, ...]:
        return replaced(self.hands, seat, hand)

    def __repr__(self) -> str:
        turn = "over" if self.is_over else f"seat {self.to_move} to move"
        return f"<{self.rules.game} after {len(self.moves)} moves, {turn}>"


AnyView = View[BaseRules]
AnyState = State[BaseRules, AnyView]
S = TypeVar("S", bound=AnyState)


def replay(state: S, moves: Iterable[str]) -> list[S]:
    """`state`, and the state after each move."""
    return list(accumulate(moves, lambda state, move: state.play(move), initial=state))


def unfold(state: S, choose: Callable[[S], str]) -> Iterator[S]:
    """`state`, and each state after it, with each move chosen only when it is needed."""
    yield state
    while state.to_move is not None:
        yield (state := state.play(choose(state)))


def for_and_against(scores: Sequence[Score], seat: int, rules: BaseRules) -> tuple[Score, Score]:
    """Of scores by seat: this seat's, and the highest of any other side."""
    others = (score for other, score in enumerate(scores) if (other - seat) % rules.sides)
    return scores[seat], max(others, default=0)


def before_the_ending(events: Sequence[Reason]) -> int:
    """How many of the events come before those that are stepped through."""
    return next((n for n, event in enumerate(events) if isinstance(event, Ending)), len(events))


def _made(frozen: type[T], values: dict[str, object]) -> T:
    """A frozen record made in one step, where its `__init__` would take one for each field."""
    record = _new(frozen)
    _set(record, "__dict__", values)
    return record


@cache
def _beyond_the_view(state_type: type[AnyState]) -> tuple[list[str], list[str]]:
    """The state's fields that its view lacks, and the view's that are properties of the state."""
    public = [each.name for each in fields(state_type.view_type)]
    hidden = [each.name for each in fields(state_type) if each.name not in public]
    return hidden, [n for n in public if isinstance(getattr(state_type, n, None), property)]


@lru_cache(maxsize=4096)
def _read_move(state_type: type[AnyState], text: str) -> Move:
    verb, *rest = text.split() or [""]
    shape = state_type.verbs.get(verb.lower())
    try:
        args = None if shape is None else state_type._read_args(shape, " ".join(rest))
    except Refusal as refusal:
        raise IllegalMove(refusal.reason) from None
    if args is None:
        raise state_type._not_a_move(text)
    return Move(verb.lower(), *args)


def checked_rules(rules: R | None, rules_type: type[R]) -> R:
    if rules is not None and not isinstance(rules, rules_type):
        raise Refusal("core.wrong_rules", game=rules_type.game, value=quoted(repr(rules)))
    return rules or rules_type()

"""What one seat knows in a deal of Septica."""

from dataclasses import dataclass

from cardlib.cards import Card, Cards
from cardlib.game import Event, Notable, View
from cardlib.septica.rules import Demand, Rules


class Act(Event):
    """A card played, or a draw as the other seats see it."""

    seat: int


class Played(Act):
    card: Card


class Named(Played, Notable):
    """A 7, with its suit."""


class PlayedAtOnce(Played):
    """The card that the seat has just drawn."""


class NamedAtOnce(PlayedAtOnce, Named):
    pass


class Took(Act):
    n: int
    demand: Demand


class Drew(Took):
    """One card, rather than a penalty."""


@dataclass(frozen=True, repr=False, kw_only=True)
class SepticaView(View[Rules]):
    pile: Cards
    demand: Demand
    stock_size: int
    passed_over: Cards
    known: tuple[Cards, ...]
    recycled: Cards
    reshuffles: int
    drawn: Card | None = None  # the card that this seat has just drawn, and may play

    @property
    def next_seat(self) -> int:
        return (self.seat + 1) % self.rules.players

    def face_up(self) -> dict[str, Cards]:
        return {"septica.pile": Cards(self.pile[-1:])} | super().face_up()

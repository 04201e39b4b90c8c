"""What one seat knows in a deal of Gin Rummy."""

from dataclasses import dataclass
from typing import Literal

from cardlib.cards import DECK, Card, Cards
from cardlib.game import Event, Notable, View
from cardlib.gin.rules import Rules
from cardlib.gin.scoring import Showdown

Phase = Literal["offer", "stock", "draw", "discard", "over"]


class Upturned(Event):
    seat: int
    card: Card


class Discarded(Upturned):
    """A discard that does not end the hand with a knock."""


class Declined(Event):
    seat: int


class Drew(Declined):
    card: Card  # only in the drawer's own view


class Took(Notable):
    seat: int
    card: Card


@dataclass(frozen=True, repr=False, kw_only=True)
class GinView(View[Rules]):
    phase: Phase
    first_upcard: Card
    knock_limit: int
    pile: Cards
    stock_size: int
    just_taken: Card | None
    known: tuple[Cards, ...]
    takes: int
    knocker: int | None
    showdown: Showdown | None

    @property
    def upcard(self) -> Card | None:
        return self.pile[-1] if self.pile else None

    @property
    def unseen(self) -> Cards:
        return DECK.without(*self.hand, *self.pile, *self.known[1 - self.seat])

    def face_up(self) -> dict[str, Cards]:
        return {"gin.pile": Cards(self.pile[-1:])} | super().face_up()

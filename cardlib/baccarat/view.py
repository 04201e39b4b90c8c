"""What everyone at the table sees of a coup, and the kinds of thing that the dealer says."""

from dataclasses import dataclass
from typing import NamedTuple

from cardlib.baccarat.rules import BETS, PAIR_BETS, Bet, Rules
from cardlib.cards import Cards
from cardlib.game import Event, Notable, View


class Stakes(NamedTuple):
    """One seat's chips on each bet."""

    player: int = 0
    tie: int = 0
    banker: int = 0


class PairStakes(NamedTuple):
    """One seat's chips on a pair in each hand."""

    player: int = 0
    banker: int = 0


def by_bet(stakes: Stakes, pair_stakes: PairStakes) -> dict[str, int]:
    return dict(zip((*BETS, *PAIR_BETS), (*stakes, *pair_stakes), strict=True))


class Dealt(Event): ...


class Ruling(Event):
    """Who draws or stands, and why."""


class Natural(Ruling): ...


class ChartRow(Ruling): ...


class ThirdCardRow(ChartRow, Notable): ...


class ChartColumn(Ruling): ...


class Result(Event): ...


@dataclass(frozen=True, repr=False, kw_only=True)
class CoupView(View[Rules]):
    player: Cards
    banker: Cards
    winner: Bet | None
    stakes: tuple[Stakes, ...]
    pair_stakes: tuple[PairStakes, ...]

    def face_up(self) -> dict[str, Cards]:
        return {"baccarat.player": self.player, "baccarat.banker": self.banker}

    def told(self, kind: type[Event]) -> bool:
        return any(isinstance(event, kind) for event in self.events)

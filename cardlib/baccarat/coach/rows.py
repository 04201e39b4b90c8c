"""The coups of `simulate` with their cards, as rows for a table."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from cardlib.baccarat import rules
from cardlib.baccarat.coach.dealer import shoes
from cardlib.baccarat.coach.exact import shoe_values
from cardlib.baccarat.coach.simulation import checked_coups
from cardlib.baccarat.rules import RESHUFFLE_BELOW, BankerRule, Bet, PlayerRule
from cardlib.cards import DECK, RANKS, SUITS, Card, Cards
from cardlib.chance import checked_seed

MOST_ROWS = 1_000_000
_VALUE = {card: rules.value(card) for card in DECK}
_RANKS_BY_VALUE = sorted(RANKS, key=lambda rank: _VALUE[Card(rank, "S")])


class CoupRow(NamedTuple):
    player: Cards
    banker: Cards
    player_total: int
    banker_total: int
    natural: bool
    winner: Bet


def coups(
    coups: int,
    decks: int = 8,
    seed: int | None = None,
    *,
    player_draws: PlayerRule = rules.player_draws,
    banker_draws: BankerRule = rules.banker_draws,
) -> list[CoupRow]:
    """A named row for each coup, ready for `pandas.DataFrame`. A seed deals as in `simulate`."""
    checked_coups(coups, MOST_ROWS)
    shoe_values(decks)
    cards = [Card(rank, suit) for rank in _RANKS_BY_VALUE for suit in SUITS * decks]
    shuffled = shoes(cards, checked_seed(seed))
    rows = (row for shoe in shuffled for row in _dealt_out(shoe, player_draws, banker_draws))
    return list(islice(rows, coups))


def _total(hand: list[Card]) -> int:
    return sum(map(_VALUE.__getitem__, hand)) % 10


def _dealt_out(
    shoe: list[Card], player_draws: PlayerRule, banker_draws: BankerRule
) -> Iterator[CoupRow]:
    while len(shoe) >= RESHUFFLE_BELOW:
        player, banker = shoe[0:4:2], shoe[1:4:2]
        del shoe[:4]
        natural = rules.is_natural(max(_total(player), _total(banker)))
        if not natural:
            third = None
            if player_draws(_total(player)):
                player.append(shoe.pop(0))
                third = _VALUE[player[2]]
            if banker_draws(_total(banker), third):
                banker.append(shoe.pop(0))
        totals = _total(player), _total(banker)
        yield CoupRow(Cards(player), Cards(banker), *totals, natural, rules.higher(*totals))

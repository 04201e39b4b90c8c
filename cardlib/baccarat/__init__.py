"""Baccarat (punto banco): the drawing rules, a coup, a shoe, and the odds."""

from cardlib.baccarat.coup import deal
from cardlib.baccarat.exact import odds
from cardlib.baccarat.rules import Rules, banker_draws, parse_cards, player_draws, total
from cardlib.baccarat.shoe import Match
from cardlib.baccarat.simulation import simulate

__all__ = [
    "Match",
    "Rules",
    "banker_draws",
    "deal",
    "odds",
    "parse_cards",
    "player_draws",
    "simulate",
    "total",
]

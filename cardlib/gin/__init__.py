"""Gin Rummy: melds, deadwood, knocking and the showdown."""

from cardlib.gin.bots import bot
from cardlib.gin.coach import advise
from cardlib.gin.masks import deadwood
from cardlib.gin.rules import Rules, parse_cards
from cardlib.gin.showdown import Showdown, defender_deadwood
from cardlib.gin.state import Match, deal

__all__ = [
    "Match",
    "Rules",
    "Showdown",
    "advise",
    "bot",
    "deadwood",
    "deal",
    "defender_deadwood",
    "parse_cards",
]

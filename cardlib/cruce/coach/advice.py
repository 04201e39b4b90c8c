"""Cruce's coach, which joins each move's value to its reason, and its bots."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from cardlib.cards import SUITS, Cards
from cardlib.chance import Chance
from cardlib.cruce.coach import tactics
from cardlib.cruce.coach.masks import mask
from cardlib.cruce.coach.unseen import may_hold
from cardlib.cruce.coach.valuation import (
    SLACK,
    Trial,
    auction_of,
    lone_results,
    try_bids,
    try_cards,
    try_ending,
    try_gifts,
    try_trumps,
)
from cardlib.cruce.coach.why_bid import Bids, CountedBids, Trumps
from cardlib.cruce.coach.why_card import Plays
from cardlib.cruce.coach.why_gift import Gifts
from cardlib.cruce.view import CruceView
from cardlib.game import Move
from cardlib.teaching.coach.advice import Advice, match_matters, ranked
from cardlib.teaching.coach.bots import Levels
from cardlib.teaching.coach.choice import Choice
from cardlib.teaching.questions.positions import expect

CLEAR_MISTAKE = Plays.clear_lead


@lru_cache(maxsize=8)
def advise(view: CruceView) -> tuple[Advice, ...]:
    """Every legal move, best first. A value is our side's game points less the others' mean."""
    if not expect(view, CruceView).legal_moves():
        return ()
    if view.phase == "bidding":
        lone = try_bids(view, lone=True) if match_matters(view) else None
        return ranked(try_bids(view), Bids(view, auction_of(view)), SLACK, lone)
    if view.phase == "trump":
        return ranked(try_trumps(view), Trumps(view), SLACK)
    if view.phase == "talon":
        trial = try_gifts(view)
        return ranked(trial.results, Gifts(view), trial.slack, lone_results(view, trial))
    auction_of.cache_clear()  # its memory serves the play-outs now
    may = may_hold(view)
    return _advise_card(view, may, try_cards(view, may))


def advise_openly(view: CruceView, hands: Sequence[Cards]) -> tuple[Advice, ...]:
    """For an ending that is set as a puzzle, with every hand face up."""
    may = [mask(hand) for hand in hands]
    return _advise_card(view, may, try_ending(view, may))


def _advise_card(view: CruceView, may: list[int], trial: Trial) -> tuple[Advice, ...]:
    return ranked(trial.results, Plays(view, may, trial), trial.slack, lone_results(view, trial))


def _unvalued_choice(view: CruceView) -> Choice[CruceView, Any]:
    if view.phase == "bidding":
        return CountedBids(view)
    if view.phase == "trump":
        return Trumps(view)
    return Gifts(view) if view.phase == "talon" else Plays(view, may_hold(view))


def bid_chances(view: CruceView) -> dict[str, dict[int, float]]:
    """By trump and bid, the chance of making it. Empty unless this seat is to bid or name trump."""
    if not expect(view, CruceView).legal_moves() or view.phase not in ("bidding", "trump"):
        return {}
    auction = auction_of(view)
    return {suit: auction.chances(suit) for suit in SUITS}


def _guess(view: CruceView, chance: Chance) -> Move | None:
    """Bids as steady does, but plays its cards without a thought."""
    return chance.pick(view.legal_moves()) if view.phase == "tricks" and view.trump else None


bot = Levels(_guess, tactics.sensible_move, _unvalued_choice, advise).bot

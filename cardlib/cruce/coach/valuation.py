"""What each move is worth: the unseen cards are dealt many times, and every move is tried."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import cycle, islice
from math import fsum
from typing import NamedTuple

from cardlib.cards import SUITS
from cardlib.cruce.coach.bid_outcomes import Auction, after_giving, play_contract
from cardlib.cruce.coach.masks import BIT, SUIT, Layout, position, result, stakes_of
from cardlib.cruce.coach.opponents import likely_trump
from cardlib.cruce.coach.playouts import play_out
from cardlib.cruce.coach.solver import solve
from cardlib.cruce.coach.unseen import Dealer
from cardlib.cruce.view import CruceView
from cardlib.game import Move
from cardlib.teaching.coach.advice import (
    STANDARD_ERRORS,
    coach_chance,
    in_the_running,
    match_matters,
)

# In game points: the cost too small to trust.
SLACK = 0.05
# The quick players of the play-outs have habits, which can favour one card by about this much.
_PLAY_OUT_SLACK = 0.08
# An ending of this many cards is solved if every hand is known. While there is anything to guess,
# play-outs do better, since a solver takes everyone to see everything.
SOLVED_CARDS = 12
_MOST_DEALS, _DEALS_IN_A_ROUND = 768, 32
# The work for one choice, in cards played. Dealing the unseen cards costs as much as 40.
_MOST_WORK, _DEALING = 44_000, 40
# A move is dropped only once it can be called worse, so that stopping early never flatters it.
_PLAINLY = STANDARD_ERRORS + 0.2

# For one deal, the final tally after each of some moves; None if the deal is thrown in.
Try = Callable[[Layout, tuple[Move, ...]], Iterable[int | None]]
# A hint shows the advice and the chances together, and both come from the same deals.
auction_of = lru_cache(maxsize=1)(Auction)


class Trial(NamedTuple):
    """The deals that were sampled, and how each move came out on those that it was tried on."""

    layouts: list[Layout]
    tallies: dict[Move, list[int | None]]
    results: dict[Move, list[float]]
    slack: float = _PLAY_OUT_SLACK
    exact: bool = False  # every hand is known, and the ending is solved


def try_bids(view: CruceView, lone: bool = False) -> dict[Move, list[float]]:
    auction = auction_of(view)
    trumps = [*auction.contenders, None] if view.rules.trump_by_lead else auction.contenders
    return {
        move: max((auction.results(move.number, trump, lone) for trump in trumps), key=fsum)
        for move in view.legal_moves()
    }


def try_trumps(view: CruceView) -> dict[Move, list[float]]:
    auction = auction_of(view)
    return {move: auction.results(view.bid, move.words[0]) for move in view.legal_moves()}


def try_gifts(view: CruceView) -> Trial:
    rules, seat = view.rules, view.seat
    # Chance says which opponent gets which card, so the deals take it in turns.
    ways_round = cycle((1, -1))

    def played_out(layout: Layout, moves: tuple[Move, ...]) -> Iterator[int | None]:
        way = next(ways_round)
        for move in moves:
            hands = after_giving(layout.hands, seat, [BIT[card] for card in move.cards[::way]])
            trump = SUIT[view.trump] if view.trump else likely_trump(hands[seat])
            yield play_contract(rules, hands, (), seat, trump, seat)

    return _race(view, _deals(view), played_out)


def try_cards(view: CruceView, may: list[int]) -> Trial:
    known = tuple(cards.bit_count() for cards in may) == view.hand_sizes
    if known and not view.stock_size and sum(view.hand_sizes) <= SOLVED_CARDS:
        return try_ending(view, may)
    at = {suit: position(view, suit) for suit in ([view.trump] if view.trump else SUITS)}
    plays = {move: _play(move) for move in view.legal_moves()}

    @cache  # late in a deal, the same cards come up again and again
    def played_out(hands: tuple[int, ...], stock: tuple[int, ...], move: Move) -> int:
        return play_out(at[view.trump or move.card.suit], hands, stock, *plays[move])

    def attempt(layout: Layout, moves: tuple[Move, ...]) -> list[int]:
        return [played_out(layout.hands, layout.stock, move) for move in moves]

    trial = _race(view, _deals(view), attempt)
    # With two tricks left, no choice of ours is left to habit.
    return trial._replace(slack=SLACK) if len(view.hand) <= 2 else trial


def try_ending(view: CruceView, hands: list[int]) -> Trial:
    at, stakes = position(view, view.trump or ""), stakes_of(view)

    def solved(layout: Layout, moves: tuple[Move, ...]) -> list[int]:
        return solve(at, layout.hands, stakes, list(map(_play, moves)))

    trial = _race(view, [Layout(tuple(hands))], solved)
    # With nothing left to guess, only a whole game point tells moves apart.
    exact = stakes.sides == 2
    return trial._replace(slack=0.5 if exact else SLACK, exact=exact)


def lone_results(view: CruceView, trial: Trial) -> dict[Move, list[float]] | None:
    """The same trial as it would count outside a match, if the match could make a difference."""
    if not match_matters(view):
        return None
    stakes = stakes_of(view)._replace(standing=None)
    return {
        move: [0 if tally is None else result(stakes, tally) for tally in tallies]
        for move, tallies in trial.tallies.items()
    }


def _play(move: Move) -> tuple[int, bool]:
    return BIT[move.card], move.verb == "announce"


def _deals(view: CruceView) -> Iterator[Layout]:
    return islice(Dealer(view, coach_chance(view)), _MOST_DEALS)


def _race(view: CruceView, layouts: Iterable[Layout], attempt: Try) -> Trial:
    """Tries the moves round by round, and leaves behind those that are plainly worse."""
    alive, stakes, work = view.legal_moves(), stakes_of(view), 0
    trial = Trial([], {move: [] for move in alive}, {move: [] for move in alive})
    cards_left = sum(view.hand_sizes) + view.stock_size
    for number, layout in enumerate(layouts, 1):
        trial.layouts.append(layout)
        for move, tally in zip(alive, attempt(layout, alive), strict=True):
            trial.tallies[move].append(tally)
            trial.results[move].append(0 if tally is None else result(stakes, tally))
        work += _DEALING + cards_left * len(alive)
        if number % _DEALS_IN_A_ROUND == 0 and (number > _DEALS_IN_A_ROUND or len(alive) > 16):
            gaps = in_the_running({m: trial.results[m] for m in alive}, _PLAINLY, _PLAY_OUT_SLACK)
            alive = tuple(gaps)
            if work >= _MOST_WORK or all(gap.error < SLACK / 2 for gap in gaps.values()):
                break
    return trial

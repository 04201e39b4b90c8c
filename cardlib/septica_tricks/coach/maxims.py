"""How a sensible player chooses, and a deal played out that way. Only the ranks matter."""

from collections.abc import Sequence

from cardlib.game import Move
from cardlib.septica_tricks.rules import COUNTING, HAND_SIZE, Rules, points
from cardlib.septica_tricks.state import PLAY, STOP
from cardlib.septica_tricks.view import TricksView

Wild = tuple[str, ...]


def sensible_move(view: TricksView) -> Move:
    ranks, wild, at_stake = [card.rank for card in view.hand], view.rules.wild, points(view.trick)
    if not view.trick:
        rank = lead(ranks, wild)
    elif view.seat == view.leader:
        rank = cut(ranks, view.trick[0].rank, at_stake, wild)
    else:
        ours = view.is_my_side(view.holder)
        rank = follow(ranks, view.trick[0].rank, at_stake, ours, wild)
    return PLAY[view.hand[ranks.index(rank)]] if rank else STOP


def lead(hand: Sequence[str], wild: Wild) -> str:
    """Lead a point when there are cards to cut back with, and otherwise something worthless."""
    wilds = [rank for rank in hand if rank in wild]
    best, most = hand[0], -9
    for rank in hand:
        backing = hand.count(rank) - 1
        if rank in wild:
            merit = -3
        elif rank in COUNTING:
            merit = 3 + backing if backing + len(wilds) >= 2 else -2
        else:
            merit = backing
        if merit > most:
            best, most = rank, merit
    return best


def follow(hand: Sequence[str], led: str, at_stake: int, ours: bool, wild: Wild) -> str:
    """Cut with the rank led, or with a 7 if there are points. Give points only to a partner."""
    if not ours and (cutter := cut(hand, led, at_stake, wild)):
        return cutter
    best, least = hand[0], 99
    for rank in hand:
        regret = (
            9 if rank in wild else (-1 if ours else 5) if rank in COUNTING else hand.count(rank)
        )
        if regret < least:
            best, least = rank, regret
    return best


def cut(hand: Sequence[str], led: str, at_stake: int, wild: Wild) -> str:
    """The rank to cut with, or "" if the trick is not worth it."""
    if led in hand and (at_stake or led not in wild):
        return led
    return next((rank for rank in wild if rank in hand), "") if at_stake else ""


def play_out(
    rules: Rules,
    hands: list[list[str]],
    stock: list[str],
    leader: int,
    trick: Sequence[str],
    first: str,
    takers: set[int],
) -> list[int]:
    """The points that each side takes from here on. `first` is the next rank played, or "" to stop.

    The lists are used up. The stock's top card is its last. Sides that take a trick join `takers`.
    """
    seats, sides, wild = rules.players, rules.sides, rules.wild
    taken, seat, holder, led, at_stake, rank = [0] * sides, leader, leader, "", 0, first
    for each in trick:
        led = led or each
        holder = seat if each == led or each in wild else holder
        at_stake, seat = at_stake + (each in COUNTING), (seat + 1) % seats
    while True:
        if rank:
            hands[seat].remove(rank)
            led = led or rank
            if rank == led or rank in wild:
                holder = seat
            at_stake, seat = at_stake + (rank in COUNTING), (seat + 1) % seats
            ours = (holder - seat) % sides == 0
            if seat != leader:
                rank = follow(hands[seat], led, at_stake, ours, wild)
            else:
                rank = "" if ours else cut(hands[seat], led, at_stake, wild)
            continue
        taken[holder % sides] += at_stake
        takers.add(holder % sides)
        seat, leader, led, at_stake = holder, holder, "", 0
        while stock and len(hands[seat]) < HAND_SIZE:
            for turn in range(seats):
                hands[(seat + turn) % seats].append(stock.pop())
        if not hands[seat]:
            return taken
        rank = lead(hands[seat], wild)

"""Cruce as bit masks, for the coach's inner loops. A card is one bit, and a suit is six."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cardlib.cards import SUITS, Card
from cardlib.cruce.coach import match_odds
from cardlib.cruce.pack import PACK, pair, points, worth
from cardlib.cruce.rules import GAME_POINT, Rules, beats
from cardlib.cruce.view import CruceView
from cardlib.game import Standing

# Within a suit, a higher bit is a higher card.
BIT = {card: 1 << place for place, card in enumerate(reversed(PACK))}
CARD = {bit: card for card, bit in BIT.items()}


def mask(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


def bits(cards: int) -> Iterator[int]:
    """From the highest down."""
    while cards:
        top = 1 << cards.bit_length() - 1
        cards ^= top
        yield top


def cards_in(cards: int) -> tuple[Card, ...]:
    return tuple(CARD[bit] for bit in bits(cards))


SUIT = {suit: mask(PACK.of_suit(suit)) for suit in SUITS}
SUIT_OF = {bit: SUIT[card.suit] for bit, card in CARD.items()}
WORTH = {bit: worth(card) for bit, card in CARD.items()}
RANK = {top.rank: mask(c for c in PACK if c.rank == top.rank) for top in PACK.of_suit("H")}
THREES = RANK["Q"]
PAIR = {SUIT[suit]: mask(pair(suit)) for suit in SUITS}
# By trump and card: the cards that would take a trick from it.
OVER = {
    SUIT[trump]: {BIT[c]: mask(o for o in PACK if beats(o, c, trump)) for c in PACK}
    for trump in SUITS
}

# A tally holds all sides' points in one number, a byte each.
TALLY_BITS = 32
# What a card point adds to a result, so that equal scores are told apart.
TIE_BREAK = 0.003


def points_in(tally: int, side: int) -> int:
    return tally >> 8 * side & 255


class Stakes(NamedTuple):
    """Whose result is wanted, and what the bidding side has promised."""

    sides: int
    side: int
    bidding_side: int
    bid: int
    standing: Standing | None = None
    win_by: int = 1


def stakes_of(view: CruceView) -> Stakes:
    sides, match = view.rules.sides, (view.standing, view.rules.win_by)
    return Stakes(sides, view.seat % sides, (view.bidder or 0) % sides, view.bid, *match)


def score(stakes: Stakes, tally: int, side: int) -> int:
    earned = points_in(tally, side) // GAME_POINT
    return -stakes.bid if side == stakes.bidding_side and earned < stakes.bid else earned


@lru_cache(maxsize=4096)
def result(stakes: Stakes, tally: int) -> float:
    """A side's game points less the mean of the other sides', weighed for the match if in one."""
    sides = range(stakes.sides)
    scores = [score(stakes, tally, side) for side in sides]
    on_points = match_odds.lead([points_in(tally, side) for side in sides], stakes.side)
    worth = match_odds.worth(scores, stakes.side, stakes.standing, stakes.win_by)
    return worth + TIE_BREAK * on_points


def pairs_of(hand: int) -> int:
    """The IIIs and IVs that have their other half."""
    threes = hand & hand >> 1 & THREES
    return threes | threes << 1


def playable(hand: int, led: int, best: int, trump: int, rules: Rules) -> int:
    """The cards that may be played to a trick, once there is no stock."""
    bound = hand & led or (hand & trump if rules.must_trump else 0)
    return (rules.iber and bound & OVER[trump][best]) or bound or hand


def thrown_in(hands: Sequence[int], bidder: int, trump: int, rules: Rules) -> bool:
    """Whether these complete hands are dealt again."""
    if rules.nines and any(hand & RANK["9"] == RANK["9"] for hand in hands):
        return True
    if rules.under_15 and any(points(cards_in(hand)) < 15 for hand in hands):
        return True
    bare = (not hand & trump for seat, hand in enumerate(hands) if seat != bidder)
    return bool(rules.no_trump and trump) and sum(bare) >= rules.no_trump


class Layout(NamedTuple):
    """Where the cards lie. Before the second packet, `hands` already hold it."""

    hands: tuple[int, ...]
    stock: tuple[int, ...] = ()
    packets: tuple[int, ...] = ()


class Position(NamedTuple):
    """What everyone can see of the play, as `seat` is about to put down a card."""

    rules: Rules
    trump: int
    bidder: int
    seat: int
    ours: int  # the side that the coach is working for
    may_announce: bool
    voids: tuple[int, ...]  # by seat, the suits that it is known to lack
    tally: int = 0
    played: int = 0  # cards in the trick so far
    led: int = 0
    best: int = 0
    winner: int = 0
    pot: int = 0


def opening(rules: Rules, trump: int, bidder: int, ours: int) -> Position:
    voids = (0,) * rules.players
    return Position(rules, trump, bidder, bidder, ours, rules.announce_first_lead, voids)


def after(at: Position, card: int, stock: bool) -> Position:
    """The position once `card` is played. It leaves the tally alone."""
    rules, seat, voids = at.rules, at.seat, list(at.voids)
    takes = not at.played or card & OVER[at.trump][at.best]
    best, winner = (card, seat) if takes else (at.best, at.winner)
    led = at.led or SUIT_OF[card]
    if not card & led and not stock:
        voids[seat] |= led | (at.trump if rules.must_trump and not card & at.trump else 0)
    start = Position(rules, at.trump, at.bidder, winner, at.ours, True, tuple(voids))
    if at.played + 1 == rules.players:
        return start
    left, played, pot = (seat + 1) % rules.players, at.played + 1, at.pot + WORTH[card]
    return start._replace(seat=left, played=played, led=led, best=best, winner=winner, pot=pot)


class Played(NamedTuple):
    """A card that has been played, and how things stood just before."""

    card: int
    at: Position
    live: int  # the cards that had not been played
    trick: int  # from 0
    stock: bool


def replay(view: CruceView, trump: str | None) -> tuple[list[Played], Position]:
    """Each card played so far, and the position after the last."""
    rules, plays, live = view.rules, [], sum(CARD)
    at = opening(rules, SUIT[trump] if trump else 0, view.bidder or 0, view.seat % rules.sides)
    for trick, cards in enumerate([*(each.cards for each in view.tricks), view.trick]):
        stock = rules.players == 2 and trick < len(PACK) // 2 - rules.hand_size
        for card in cards:
            plays.append(Played(BIT[card], at, live, trick, stock))
            at, live = after(at, BIT[card], stock), live ^ BIT[card]
    return plays, at


def position(view: CruceView, trump: str) -> Position:
    tally = sum(view.points_of(side) << 8 * side for side in range(view.rules.sides))
    return replay(view, trump)[1]._replace(tally=tally)

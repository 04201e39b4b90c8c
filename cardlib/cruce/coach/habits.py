"""How the quick players of the play-outs choose a card.

A player scores each card by the situation, and by what is held and what is out in its suit alone.
So the best card of a suit is worked out once, and looked up from then on.
"""

from collections.abc import Callable
from typing import NamedTuple

from cardlib.cruce.coach.masks import OVER, RANK

# A key has four fields as wide as the pack, so one shift brings any suit into all four.
OUT, MARKS, _BEATS = 24, 48, 72
ONE_SUIT = 63 | 63 << OUT | 63 << MARKS | 63 << _BEATS
# Marks are whole suits. Each kind keeps one bit of the six.
_TRUMP, _LED, THEY_TRUMP, PARTNER_TRUMPS = (RANK["9"] << bit for bit in range(4))
SHIFT = {suit: (suit & -suit).bit_length() - 1 for suit in OVER}
THREE, FOUR, TEN, ACE = 4, 8, 16, 32
_NONE = -1 << 29
BOTH = THREE | FOUR
_ONE_COPY: dict[int, int] = {}  # the tables hold the same few numbers, which would fill megabytes


class Holding(NamedTuple):
    """One suit as a player sees it. Its cards are six bits, from the IX up."""

    held: int
    out: int
    beats: int  # the cards that would take the trick, or all six on lead
    trump: int
    led: int
    they_trump: int  # an opponent has none of it, and may have trumps
    partner_trumps: int


def holding(key: int) -> Holding:
    """The lowest suit of a key."""
    marks = key >> MARKS
    cards = key & 63, key >> OUT & 63, key >> _BEATS & 63
    return Holding(*cards, marks & 1, marks & 2, marks & 4, marks & 8)


class Choices(dict[int, int]):
    """For one situation, by a suit's key: the best score, and below it the place of that card."""

    def __init__(self, score: Callable[[Holding, int], int]) -> None:
        self.score = score

    def __missing__(self, key: int) -> int:
        suit, best = holding(key), _NONE
        for place in range(6):
            if suit.held >> place & 1:
                best = max(best, self.score(suit, 1 << place) << 5 | place)
        self[_ONE_COPY.setdefault(key, key)] = _ONE_COPY.setdefault(best, best)
        return best

    def best(self, cards: int, key: int) -> int:
        """The one of `cards` with the best score. The suits are written out, for speed."""
        found = self[key & ONE_SUIT] if cards & 0o77 else _NONE
        if cards & 0o7700 and (other := self[key >> 6 & ONE_SUIT] + 6) > found:
            found = other
        if cards & 0o770000 and (other := self[key >> 12 & ONE_SUIT] + 12) > found:
            found = other
        if cards & 0o77000000 and (other := self[key >> 18 & ONE_SUIT] + 18) > found:
            found = other
        return 1 << (found & 31)


# A situation is the table of choices that it uses, and the key to look up there.
Situation = tuple[Choices, int]


# The part of a key that all hands share: by trump, and then by the suit led and the winning card.
LEADING = {trump: (trump & _TRUMP) << MARKS | (1 << 24) - 1 << _BEATS for trump in OVER}
FOLLOWING = {
    trump: {
        led: {c: (trump & _TRUMP | led & _LED) << MARKS | over[c] << _BEATS for c in over}
        for led in OVER
    }
    for trump, over in OVER.items()
}

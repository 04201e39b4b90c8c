"""What the opponent may hold and want, read from all that a seat has seen them do."""

from functools import cache
from itertools import pairwise
from math import exp
from typing import NamedTuple

from cardlib.cards import DECK, Card
from cardlib.gin.coach.masks import VALUE
from cardlib.gin.coach.network import PLACES, fitted
from cardlib.gin.rules import place
from cardlib.gin.view import Declined, Discarded, Drew, GinView, Took, Upturned

Chances = dict[int, float]  # by a card's bit

# The network's clues are numbered. First come nine signs for each way that two cards can be near:
# seven steps along a suit, and three steps in the other suits.
_OURS, _JUST_DECLINED, _DECLINED, _JUST_THROWN, _JUST_TAKEN, _TAKEN = 0, 1, 2, 3, 7, 8
_SIGNS, _RANK, _BESIDE_DISCARDS, _WHOLE_HAND = 9, 90, 103, 139


class Habits(NamedTuple):
    """The opponent's discards and the upcards that they left, oldest first, and their draws."""

    thrown: tuple[Card, ...]
    declined: tuple[Card, ...]
    draws: int
    last_taken: Card | None
    draws_since_taking: int

    @property
    def values(self) -> list[int]:
        return [VALUE[card.bit] for card in self.thrown]

    @property
    def rises(self) -> int:
        """How often they threw a higher card than the one before."""
        return sum(a < b for a, b in pairwise(self.values))


class Reading(NamedTuple):
    """For each card that is still in play, the chance of a fact about the opponent."""

    held: Chances
    loose: Chances
    throws: Chances  # it is their next discard
    # If they do not hold it:
    melds: Chances
    lays_off: Chances  # it fits one of their melds
    gins: Chances
    # Of the player or the whole hand, as judged from around each card:
    patient: Chances  # they do not knock just because they may
    low: Chances  # 12 deadwood or less
    lowest: Chances  # 5 or less


def habits(view: GinView) -> Habits:
    thrown, declined, draws, upcard, taken, draws_before = [], [], 0, None, None, 0
    for event in view.events:
        if isinstance(event, Upturned):
            upcard = event.card
        if isinstance(event, Discarded) and event.seat != view.seat:
            thrown.append(event.card)
        elif isinstance(event, Took) and event.seat != view.seat:
            taken, draws_before = event.card, draws
        elif isinstance(event, Declined) and event.seat != view.seat:
            draws += isinstance(event, Drew)
            declined += [upcard] if upcard and upcard not in declined else []
    return Habits(tuple(thrown), tuple(declined), draws, taken, draws - draws_before)


def read_cards(view: GinView, seen: Habits) -> Reading:
    network, signs = fitted("reading"), _signs(view, seen)
    rows, by_rank = network.first.rows, _rank_clues(view, seen)
    shared = [sum([rows[clue] for clue in clues]) for clues in by_rank]
    buried, read = set(view.pile[:-1]), {}
    for card in DECK:
        if card not in buried:
            near = [rows[way + signs[other]] for other, way in _near(card) if other in signs]
            outputs = network.outputs(sum(near, shared[place(card)]) << PLACES)
            read[card.bit] = [1 / (1 + exp(-x)) if x > -30 else 0 for x in outputs]
    facts = zip(*read.values(), strict=True)
    return Reading(*[dict(zip(read, chances, strict=True)) for chances in facts])


@cache
def _near(card: Card) -> list[tuple[Card, int]]:
    """The cards that say something about this one, each with the number of its first clue."""
    near = []
    for other in DECK:
        step = place(other) - place(card)
        reach, middle = (3, 3) if other.suit == card.suit else (1, 8)
        near += [(other, _SIGNS * (middle + step))] if abs(step) <= reach else []
    return near


def _signs(view: GinView, seen: Habits) -> dict[Card, int]:
    """What has become of each card that the seat has seen. Older signs are told from newer."""
    signs = dict.fromkeys(view.hand + view.pile, _OURS)
    signs |= dict.fromkeys(seen.declined, _DECLINED)
    signs |= dict.fromkeys(seen.declined[-2:], _JUST_DECLINED)
    for number, card in enumerate(seen.thrown, 1):
        age = len(seen.thrown) - number
        signs[card] = _JUST_THROWN + (age > 0) + (age > 2) + (age > 5)
    for card in view.known[1 - view.seat]:
        signs[card] = _JUST_TAKEN if card is seen.last_taken else _TAKEN
    return signs


def _rank_clues(view: GinView, seen: Habits) -> list[list[int]]:
    """For each rank: which it is, how it compares with their discards, and how play has gone."""
    values = seen.values
    lowest = min(values, default=10)
    counts = (  # each with how many clues it has
        (len(values), 16),
        (len(view.known[1 - view.seat]), 6),
        (seen.draws_since_taking, 5),
        (seen.rises, 6),
        (lowest - 1, 10),
        (max(min(values[:3], default=10) - 5, 0), 6),
        (view.knock_limit // 3, 4),
    )
    whole_hand, first = [], _WHOLE_HAND
    for count, size in counts:
        whole_hand.append(first + min(count, size - 1))
        first += size
    marks = [*enumerate(values[:-4:-1]), (3, lowest)]
    clues = []
    for rank, card in enumerate(DECK[:13]):
        gaps = [9 * n + 4 + max(-4, min(4, VALUE[card.bit] - mark)) for n, mark in marks]
        clues.append([_RANK + rank, *[_BESIDE_DISCARDS + gap for gap in gaps], *whole_hand])
    return clues

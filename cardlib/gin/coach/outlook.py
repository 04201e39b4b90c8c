"""What ten cards are worth, in points of the hand: our score less the opponent's.

A small network judges a hand by its outs and dangers, by what the opponent has shown, and by what
each way of ending would score. So it follows the knock limit, the bonuses and the match's score.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate
from math import exp, inf
from operator import mul
from typing import NamedTuple, Self

from cardlib.gin.coach.masks import VALUE, bits, bridges, highest, loose, mask, melders, total
from cardlib.gin.coach.network import fitted
from cardlib.gin.coach.stakes import Stakes, stakes_in
from cardlib.gin.coach.unseen import Chances, Habits, Reading, habits, read_cards
from cardlib.gin.rules import LAST_CARDS, MOST_TAKES, Rules, outcome
from cardlib.gin.view import GinView

# The network gives the chance that a knock finds the defender with about each of these counts.
DEFENDER_COUNTS = (*range(11), 12, 15, 20, 25, 32, 41, 52, 66)
# Playing on is valued as a mix of these, for either side: the knocker's count and the defender's.
ENDINGS = ((5, 8), (5, 17), (5, 35), (7, 4), (0, 6), (0, 25))


class Worth(NamedTuple):
    """When the opponent moves next, when we are about to draw from the stock, and if we knock."""

    waiting: float
    drawing: float
    knocking: float  # minus infinity if we may not


def mass(chances: Chances, cards: int) -> float:
    """How many of `cards` to expect."""
    found = 0.0
    while cards:
        found += chances[card := cards & -cards]
        cards ^= card
    return found


def _points(chances: Chances, cards: int) -> float:
    return sum([chances[card] * VALUE[card] for card in bits(cards)])


def _top_value(cards: int) -> int:
    return VALUE.get(highest(cards), 0)


def _lead(knocker: int, defender: int, rules: Rules, big: bool = False) -> int:
    _, won, lost = outcome(knocker, defender, rules, big)
    return won - lost


@lru_cache(maxsize=64)
def _knock_results(deadwood: int, rules: Rules, stakes: Stakes, big: bool) -> list[float]:
    return [stakes.worth(_lead(deadwood, count, rules, big)) for count in DEFENDER_COUNTS]


@lru_cache(maxsize=8)
def _ending_results(rules: Rules, stakes: Stakes) -> list[float]:
    return [stakes.worth(side * _lead(*counts, rules)) for counts in ENDINGS for side in (1, -1)]


@dataclass(frozen=True)
class Outlook:
    """All that a seat knows beyond its own hand. `known` and `shown` were taken from the pile."""

    rules: Rules
    limit: int
    stakes: Stakes
    unseen: int
    known: int  # theirs
    shown: int  # ours
    stock: int
    takes: int
    seen: Habits
    read: Reading

    @classmethod
    def of(cls, view: GinView) -> Self:
        seen = habits(view)
        return cls(
            rules=view.rules,
            limit=view.knock_limit,
            stakes=stakes_in(view),
            unseen=mask(view.unseen),
            known=mask(view.known[1 - view.seat]),
            shown=mask(view.known[view.seat]),
            stock=view.stock_size,
            takes=view.takes,
            seen=seen,
            read=read_cards(view, seen),
        )

    def after_drawing(self, card: int) -> Self:
        return replace(self, unseen=self.unseen ^ card, stock=self.stock - 1)

    def after_taking(self, card: int) -> Self:
        return replace(self, shown=self.shown | card, takes=self.takes + 1)

    @property
    def is_last_turn(self) -> bool:
        return self.stock <= LAST_CARDS or self.takes >= MOST_TAKES

    @cached_property
    def draws(self) -> Chances:
        """The chance of each unseen card being the next in the stock."""
        free = {card: 1 - self.read.held[card] for card in bits(self.unseen)}
        whole = sum(free.values())
        return {card: chance / whole for card, chance in free.items()}

    @cached_property
    def _draws_up_to(self) -> list[float]:
        by_value = [0.0] * 11
        for card, chance in self.draws.items():
            by_value[VALUE[card]] += chance
        return list(accumulate(by_value))

    @cached_property
    def setting(self) -> tuple[float, ...]:
        """The network's inputs that are the same for every hand."""
        read, thrown, theirs = self.read, self.seen.values, self.unseen | self.known
        return (
            self.stock,
            min(self.stock, 10),
            *[self.stock <= n for n in (3, 4, 5)],
            min(len(thrown), 6),
            self.known.bit_count(),
            min(thrown, default=10),
            self.seen.rises,
            *[10, 10, 10, *thrown][:-4:-1],
            self.limit,
            self.rules.tie_undercuts,
            sum([chance * read.melds[card] for card, chance in self.draws.items()]),
            sum([chance * read.gins[card] for card, chance in self.draws.items()]),
            _points(read.loose, theirs),
            mass(read.loose, theirs),
            *[
                mass(each, theirs) / theirs.bit_count()
                for each in (read.patient, read.low, read.lowest)
            ],
            *_ending_results(self.rules, self.stakes),
        )

    @cached_property
    def _weighed_setting(self) -> int:
        return fitted("play").weigh(self.setting)

    def _outs(self, hand: int, deadwood: int) -> tuple[int, tuple[float, ...]]:
        """The cards that would meld, and what they would do if drawn, or thrown to us."""
        outs, best, gin_cards = 0, deadwood, 0
        gain = knocks = gins = near = then_gins = then_outs = 0.0
        fed_gain = fed_gins = stuck_gain = stuck_gins = 0.0
        for card in bits(melders(hand) & self.unseen):
            left = loose(hand | card)
            if left & card:
                continue
            after, count = total(left) - _top_value(left), left.bit_count()
            drawn, fed, stuck = self.draws[card], self.read.throws[card], self.read.loose[card]
            outs, best = outs | card, min(best, after)
            gain += drawn * (deadwood - after)
            fed_gain += fed * (deadwood - after)
            stuck_gain += stuck * (deadwood - after)
            knocks += drawn * (after <= self.limit)
            if count <= 1:
                gins, fed_gins, gin_cards = gins + drawn, fed_gins + fed, gin_cards + 1
                stuck_gins += stuck
                continue
            # With one card left after the discard, only a longer meld makes gin.
            growing = (hand | card) ^ left if count == 2 else left
            both = drawn * mass(self.draws, melders(growing) & self.unseen & ~card)
            if count <= 4:
                near, then_gins = near + drawn, then_gins + both
            else:
                then_outs += both
        drawing = (mass(self.draws, outs), gain, knocks, gins, near, then_gins, then_outs)
        feeding = (mass(self.read.throws, outs), fed_gain, fed_gins, stuck_gain, stuck_gins)
        return outs, (best, outs.bit_count(), gin_cards, *drawing, *feeding)

    def traits(self, hand: int, thrown: int) -> tuple[float, ...]:
        """The network's inputs for ten cards, and for the discard that left them, if any."""
        left, unseen, read, limit = loose(hand), self.unseen, self.read, self.limit
        deadwood, count, top = total(left), left.bit_count(), highest(left)
        values = [*sorted([VALUE[card] for card in bits(left)], reverse=True), 0, 0, 0, 0]
        outs, what_outs_do = self._outs(hand, deadwood)
        extenders, links = melders(hand ^ left), bridges(left, unseen)
        paired, exposed = left & bridges(left, outs), extenders & (unseen | self.known)
        thrown_value = VALUE.get(thrown, 0)
        return (
            deadwood,
            max(min(deadwood - limit, 12), 0),
            min(deadwood, 10),
            deadwood <= limit,
            deadwood == 0,
            count,
            *[count <= n for n in (1, 2, 3, 4)],
            *values[:4],
            *what_outs_do,
            # What other draws would do.
            sum(self._draws_up_to[: values[0]]),
            self._draws_up_to[max(0, min(10, limit - deadwood + values[0]))],
            mass(self.draws, melders(left) & unseen),
            mass(self.draws, extenders & unseen),
            mass(self.draws, links & unseen & ~outs),
            (left & links).bit_count(),
            total(left & ~links),
            _top_value(left & ~links),
            paired.bit_count(),
            total(paired),
            # What the opponent could do with our cards, and we with their melds.
            mass(read.melds, top),
            mass(read.melds, left),
            mass(read.gins, left),
            _points(read.lays_off, left),
            mass(read.lays_off, top),
            mass(read.loose, exposed),
            _points(read.loose, exposed),
            (self.shown & hand).bit_count(),
            (self.shown & left).bit_count(),
            not thrown,
            mass(read.melds, thrown),
            mass(read.gins, thrown),
            thrown_value,
            max(5 - thrown_value, 0) if thrown else 0,
        )

    def worth(self, hand: int, thrown: int = 0, big: bool = False) -> Worth:
        """For `big` gin, give the plain gin that the same eleven cards would make."""
        network, traits = fitted("play"), self.traits(hand, thrown)
        weighed = self._weighed_setting + network.weigh(traits, len(self.setting))
        outputs, endings = network.outputs(weighed), self.setting[-2 * len(ENDINGS) :]
        # Two sets of weights for the endings, in twentieths, and then the defender's counts.
        waiting = self.stakes.in_reach(sum(map(mul, outputs, endings)) / 20)
        drawing = self.stakes.in_reach(sum(map(mul, outputs[len(endings) :], endings)) / 20)
        counts = outputs[2 * len(endings) :]
        knocking = -inf
        if traits[0] <= self.limit:
            odds, results = (
                list(map(exp, counts)),
                _knock_results(traits[0], self.rules, self.stakes, big),
            )
            knocking = sum(map(mul, odds, results)) / sum(odds)
        return Worth(0 if self.is_last_turn else waiting, drawing, knocking)

"""The showdown: the knocker's melds, the defender's lay-offs, and the score."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product

from cardlib.cards import Card, Cards
from cardlib.game import Ending, checked_rules
from cardlib.gin.fast_deadwood import least, mask_of
from cardlib.gin.melds import Arrangement, arrange, chain
from cardlib.gin.rules import HAND_SIZE, Rules, bonus_for, outcome, read_cards, why_no_meld
from cardlib.parsing import CardsLike
from cardlib.reasons import Reason, Refusal

LayOff = tuple[Card, int]  # a card, and which of the knocker's melds it goes on
_RESULTS = {
    "big_gin": "gin.result_big_gin",
    "gin": "gin.result_gin",
    "knock": "gin.result_knock",
    "undercut": "gin.result_undercut",
    "level": "gin.result_level",
}


def _ways_to_extend(hand: Cards, meld: Cards, index: int) -> Iterator[tuple[LayOff, ...]]:
    added = chain(hand, meld)
    below, above = [c for c in added if c < min(meld)], [c for c in added if not c < min(meld)]
    for down, up in product(range(len(below) + 1), range(len(above) + 1)):
        yield tuple((card, index) for card in below[:down] + above[:up])


def best_lay_offs(hand: Cards, melds: Sequence[Cards]) -> tuple[LayOff, ...]:
    """Whatever leaves the defender least, even if it breaks a meld. Nothing goes on a gin hand."""
    if sum(map(len, melds)) >= HAND_SIZE:
        return ()
    whole = mask_of(hand)
    choices = product(*(_ways_to_extend(hand, meld, n) for n, meld in enumerate(melds)))
    ways = (sum(choice, ()) for choice in choices)
    once_each = (way for way in ways if len(dict(way)) == len(way))
    return min(
        once_each, key=lambda way: (least(whole - sum(card.bit for card, _ in way)), len(way))
    )


def defender_deadwood(hand: CardsLike, knocker_melds: Iterable[CardsLike]) -> int:
    """The defender's deadwood after melding and laying off in the best way."""
    cards, melds = read_cards(hand), [read_cards(meld) for meld in knocker_melds]
    mask_of(cards.plus(*(card for meld in melds for card in meld)))
    for meld in melds:
        if reason := why_no_meld(meld):
            raise Refusal(reason)
    return least(mask_of(cards.without(*dict(best_lay_offs(cards, melds)))))


@dataclass(frozen=True, init=False)
class Showdown:
    """`Showdown(knocker, defender)` works out the end of a hand from the ten cards of each.

    For big gin, the knocker has eleven.
    """

    rules: Rules
    knocker: Arrangement
    defender: Arrangement
    lay_offs: tuple[LayOff, ...]
    defender_hand: Cards = field(compare=False)

    def __init__(self, knocker: CardsLike, defender: CardsLike, rules: Rules | None = None) -> None:
        knocking, defending = read_cards(knocker), Cards(sorted(read_cards(defender)))
        mask_of(knocking + defending)
        rules = checked_rules(rules, Rules)
        big = rules.big_gin and len(knocking) == HAND_SIZE + 1
        if not len(knocking) - big == len(defending) == HAND_SIZE:
            raise Refusal("gin.ten_each", knocker=len(knocking), defender=len(defending))
        shown, limit = arrange(knocking), rules.limit_with(None)
        if big and shown.loose:
            raise Refusal("gin.not_big_gin", loose=shown.loose)
        if shown.deadwood > limit:
            raise Refusal("gin.over_limit", deadwood=shown.deadwood, limit=limit)
        lay_offs = best_lay_offs(defending, shown.melds)
        rest = arrange(defending.without(*dict(lay_offs)))
        vars(self).update(
            rules=rules, knocker=shown, defender=rest, lay_offs=lay_offs, defender_hand=defending
        )

    @property
    def is_big_gin(self) -> bool:
        return sum(map(len, self.knocker.melds)) > HAND_SIZE

    @property
    def scores(self) -> tuple[int, int]:
        """The knocker's score and the defender's."""
        mine, theirs = self.knocker.deadwood, self.defender.deadwood
        return outcome(mine, theirs, self.rules, self.is_big_gin)[1:]

    def steps(self, knocker: int) -> tuple[Reason, ...]:
        """The showdown told step by step, given the knocker's seat."""
        defender, mine, theirs = 1 - knocker, self.knocker, self.defender
        shows = "gin.knocker_shows" if mine.loose else "gin.knocker_shows_gin"
        shows = "gin.knocker_shows_big_gin" if self.is_big_gin else shows
        counted = "gin.counted" if theirs.loose else "gin.counted_nothing"
        laying, melds = [], list(mine.melds)
        for card, index in self.lay_offs:
            laying.append(Ending("gin.laid_off", seat=defender, card=card, meld=melds[index]))
            melds[index] = Cards(sorted(melds[index].plus(card)))
        return (
            Ending(shows, seat=knocker, loose=mine.loose, deadwood=mine.deadwood),
            Ending("gin.defender_shows", seat=defender, n=len(theirs.melds)),
            *(laying or [Ending("gin.no_lay_offs" if mine.loose else "gin.none_against_gin")]),
            Ending(counted, seat=defender, loose=theirs.loose, deadwood=theirs.deadwood),
            result(knocker, mine.deadwood, theirs.deadwood, self.rules, self.is_big_gin),
        )

    def __repr__(self) -> str:
        shown = ", ".join(map(str, (*self.knocker.melds, self.knocker.loose)))
        return f"Showdown({shown} against {self.defender_hand})"


def result(knocker: int, mine: int, theirs: int, rules: Rules, big: bool = False) -> Reason:
    kind, won, lost = outcome(mine, theirs, rules, big)
    facts = {"knocker": mine, "defender": theirs, "score": won or lost}
    scorer = 1 - knocker if kind == "undercut" else knocker
    return Ending(_RESULTS[kind], seat=scorer, bonus=bonus_for(kind, rules), **facts)

"""Why this card, and not that one."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from cardlib.cards import Card
from cardlib.cruce.coach.choice import (
    ANNOUNCING,
    COUNTING_CARDS,
    DRAWING_TRUMPS,
    ENDINGS,
    WHOSE_TRICK,
    CruceChoice,
    in_ten,
)
from cardlib.cruce.coach.masks import points_in, score, stakes_of
from cardlib.cruce.coach.play_facts import Play
from cardlib.cruce.coach.unseen import Dealer
from cardlib.cruce.coach.valuation import Trial
from cardlib.cruce.coach.why_bid import trump_edges
from cardlib.cruce.rules import GAME_POINT
from cardlib.cruce.view import CruceView
from cardlib.game import Move
from cardlib.reasons import Reason
from cardlib.teaching.coach.advice import coach_chance
from cardlib.teaching.coach.choice import Edge

RICH = 10  # an ace or a X
DEALS = 96  # enough to tell a chance in tenths
# Chances of taking a trick, and the gap between two that is worth a mention.
SLIM, EVEN, GOOD, GAP = 0.25, 0.5, 0.75, 0.2
NEARLY_ALWAYS = 0.9


class Plays(CruceChoice[Play]):
    """The steady bot has no `trial`, and deals the unseen cards for itself."""

    def __init__(self, view: CruceView, may: list[int], trial: Trial | None = None) -> None:
        super().__init__(view)
        deals = trial.layouts if trial else Dealer(view, coach_chance(view))
        self.may, self.layouts = may, list(islice(deals, DEALS))
        self.tallies, self.exact = (trial.tallies, trial.exact) if trial else ({}, False)
        self.taught = ENDINGS if self.exact else WHOSE_TRICK if view.trick else COUNTING_CARDS

    def facts(self, move: Move) -> Play:
        return Play(self.view, self.may, self.layouts, move)

    def name(self, move: Move) -> Reason | Card:
        if move.verb == "announce":
            return Reason("cruce.an_announcement", card=move.card)
        silent = Move("announce", move.card) in self.view.legal_moves()
        return Reason("cruce.a_silent_lead", card=move.card) if silent else move.card

    def rivals(self, move: Move, others: Sequence[Move]) -> Sequence[Move]:
        """An announcement is set against another lead, before the other half of its pair."""
        announcing = move.verb == "announce"
        return sorted(others, key=lambda m: announcing and m.verb == "announce")

    def figure(self, move: Move, other: Move, lead: float) -> Reason:
        if not self.exact:
            return super().figure(move, other, lead)
        ours, ends = self._ends(move, other)
        code = "cruce.we_end_with" if ours else "cruce.they_end_with"
        return Reason(code, this=self.name(move), other=self.name(other), **ends)

    def outcome(self, move: Move, other: Move) -> list[Reason]:
        if not self.exact:
            return []
        ours, ends = self._ends(move, other)
        return [Reason("cruce.we_score" if ours else "cruce.they_score", **ends)]

    def why_level(self, move: Move, other: Move) -> Reason:
        stakes = stakes_of(self.view)
        both = [*zip(self.tallies[move], self.tallies[other], strict=False)]
        least = min(points_in(tally or 0, stakes.bidding_side) for two in both for tally in two)
        if stakes.side == stakes.bidding_side and 0 < GAME_POINT * stakes.bid <= least:
            return Reason("cruce.bid_safe_anyway")
        same = sum(
            all(
                score(stakes, a or 0, side) == score(stakes, b or 0, side)
                for side in range(stakes.sides)
            )
            for a, b in both
        )
        if same >= NEARLY_ALWAYS * len(both):
            return Reason("cruce.same_score_anyway")
        return super().why_level(move, other)

    def likeness(self, this: Play, other: Play) -> Iterator[Reason]:
        if this.announces and this.announces == other.announces:
            yield Reason("cruce.both_announce", points=this.announces)
        if this.sure and other.sure:
            yield Reason("cruce.both_win")
        if this.lost and other.lost and this.worth == other.worth:
            yield Reason("cruce.both_lose")
        if in_ten(this.chance) == in_ten(other.chance) and not (this.lost or other.lost):
            yield Reason("cruce.both_as_likely", chance=in_ten(this.chance))

    def _ends(self, move: Move, other: Move) -> tuple[bool, dict[str, int]]:
        """Whether it is our side's score that differs, and how that side ends after each move."""
        stakes = stakes_of(self.view)
        better, worse = (self.tallies[each][0] or 0 for each in (move, other))
        ours = score(stakes, better, stakes.side) > score(stakes, worse, stakes.side)
        side = stakes.side if ours else 1 - stakes.side
        return ours, {
            "points": points_in(better, side),
            "score": score(stakes, better, side),
            "other_points": points_in(worse, side),
            "other_score": score(stakes, worse, side),
        }

    def edges(self, this: Play, other: Play) -> Iterator[Edge]:
        if this.trump != other.trump:
            yield from trump_edges(self.view.hand, this.trump, other.trump)
            return
        yield from _announcing(this, other)
        if this.card is other.card:
            return
        if other.announces and not this.announces:
            yield from _putting_off(this, other)
            return
        if self.view.trick:
            yield from _winning(this, other)
        pairs = [] if this.announces or other.announces else this.parting.pair_edges(other.parting)
        trick = (_following if self.view.trick else _leading)(this, other)
        # Nobody gives an ace or a X only to keep a pair, if there is another reason for it.
        yield from chain(trick, pairs) if this.worth >= RICH else chain(pairs, trick)
        yield from _keeping(this, other)


def _announcing(this: Play, other: Play) -> Iterator[Edge]:
    if this.announces > other.announces:
        code = "cruce.announces_more" if other.announces else "cruce.announces"
        silent = "cruce.announces_aloud" if this.card is other.card else code
        yield Edge(silent, ANNOUNCING, points=this.announces)


def _putting_off(this: Play, other: Play) -> Iterator[Edge]:
    """Only a lead that may well keep the lead is a reason to announce later."""
    if this.chance >= EVEN and this.tops_its_suit and other.card.suit not in this.parting.breaks:
        yield Edge("cruce.announces_next", ANNOUNCING, points=other.announces)


def _winning(this: Play, other: Play) -> Iterator[Edge]:
    """Following with a card that takes the trick, or may."""
    if not this.heads:
        return
    if this.sure and other.lost:
        yield Edge("cruce.takes", WHOSE_TRICK)
    elif this.sure and other.chance < 1:
        yield Edge("cruce.takes_for_sure", WHOSE_TRICK).as_slight(other.chance > 1 - GAP)
    elif this.chance >= other.chance + GAP:
        yield _likelier(this, other)


def _likelier(this: Play, other: Play) -> Edge:
    if other.lost:
        return Edge("cruce.fights", WHOSE_TRICK, chance=in_ten(this.chance))
    return Edge(
        "cruce.likelier", WHOSE_TRICK, chance=in_ten(this.chance), less=in_ten(other.chance)
    )


def _worths(this: Play, other: Play) -> dict[str, int]:
    return {"points": this.worth, "rival": other.worth, "n": abs(this.worth - other.worth)}


def _following(this: Play, other: Play) -> Iterator[Edge]:
    richer, cheaper = this.worth > other.worth, this.worth < other.worth
    worths = _worths(this, other)
    slight = abs(this.worth - other.worth) < RICH / 2
    if this.sure and other.sure and richer:
        code = "cruce.banks" if this.heads or other.heads else "cruce.feeds"
        yield Edge(code, WHOSE_TRICK, **worths)
    elif this.sure and other.sure and (other.is_trump or other.tops_its_suit or other.heads):
        yield Edge("cruce.is_enough", WHOSE_TRICK)
    elif this.lost and other.lost and cheaper:
        yield Edge("cruce.loses_less", WHOSE_TRICK, n=other.worth - this.worth)
    elif cheaper and other.chance < GOOD and not other.lost and not slight:
        yield Edge("cruce.risks_less", WHOSE_TRICK, chance=in_ten(other.chance), **worths)
    elif richer and this.chance >= EVEN:
        yield Edge("cruce.adds_more", WHOSE_TRICK, chance=in_ten(this.chance), **worths).as_slight(
            slight
        )
    elif richer and this.chance >= SLIM and this.worth >= RICH and not this.tops_its_suit:
        yield Edge("cruce.now_or_never", WHOSE_TRICK, chance=in_ten(this.chance))


def _leading(this: Play, other: Play) -> Iterator[Edge]:
    forces, into_void = (each.may_be_trumped_by(each.foes) for each in (this, other))
    draws = this.draws_trumps and not other.is_trump and not into_void
    safer = this.chance >= other.chance + GAP
    worths = _worths(this, other)
    if this.sure and draws:
        yield Edge("cruce.draws_trumps", DRAWING_TRUMPS)
    if this.sure and other.higher:
        yield Edge("cruce.sure_lead", COUNTING_CARDS, higher=other.higher[0])
    if safer and into_void and not forces:
        yield Edge("cruce.avoids_void", COUNTING_CARDS, suit=other.card.suit)
    if this.sure and other.chance < 1 and not other.higher:
        yield Edge("cruce.cannot_be_trumped", COUNTING_CARDS).as_slight(not safer)
    if safer and this.tops_its_suit and other.higher:
        yield Edge("cruce.cashes", COUNTING_CARDS, higher=other.higher[0])
    if (
        safer
        and this.may_be_trumped_by(this.friends)
        and not other.may_be_trumped_by(other.friends)
    ):
        yield Edge("cruce.partner_may_trump", COUNTING_CARDS, suit=this.card.suit)
    if this.worth < RICH <= other.worth and other.chance < GOOD:
        code = "cruce.shields" if other.higher else "cruce.shields_from_trump"
        yield Edge(code, COUNTING_CARDS, higher=tuple(other.higher[:1]), **worths)
    if safer:
        yield _likelier(this, other)
    if forces and not into_void and this.worth < RICH:
        yield Edge("cruce.forces_a_trump", ENDINGS, suit=this.card.suit)
    if draws:
        yield Edge("cruce.clears_trumps", DRAWING_TRUMPS)
    if this.worth >= RICH > other.worth and this.chance >= EVEN:
        yield Edge("cruce.adds_more", WHOSE_TRICK, chance=in_ten(this.chance), **worths)


def _keeping(this: Play, other: Play) -> Iterator[Edge]:
    """What stays in the hand for later."""
    if other.is_trump and not this.is_trump:
        yield Edge("cruce.keeps_trump", COUNTING_CARDS)
    elif other.tops_its_suit and not this.tops_its_suit and not other.is_stranded:
        yield Edge("cruce.keeps_top", COUNTING_CARDS)
    elif other.is_trump and this.worth < RICH <= other.worth:
        yield Edge("cruce.keeps_high_trump", COUNTING_CARDS)
    yield from this.parting.shape_edges(other.parting)
    if not this.view.trick and (ten := this.ten_behind) and not other.ten_behind:
        yield Edge("cruce.sets_up_ten", COUNTING_CARDS, ten=ten)
    if this.heads and this.chance >= other.chance + GAP / 2:
        yield _likelier(this, other).as_slight()
    if this.worth < other.worth and max(this.chance, other.chance) < GOOD and not other.lost:
        yield Edge("cruce.stakes_less", WHOSE_TRICK, **_worths(this, other)).as_slight()

"""Why this discard, and whether to knock. Every reason is a fact that can be counted."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardlib.cards import DECK, Card, Cards
from cardlib.game import Move
from cardlib.gin.coach import tactics
from cardlib.gin.coach.prospects import Prospects, pairs_for, uses
from cardlib.gin.coach.stakes import stakes_in
from cardlib.gin.coach.unseen import habits
from cardlib.gin.coach.values import CLEAR_MISTAKE
from cardlib.gin.melds import arrange
from cardlib.gin.rules import LAST_CARDS, MOST_TAKES
from cardlib.gin.view import GinView
from cardlib.reasons import Reason
from cardlib.teaching.coach.choice import Choice, Edge, Taught

DEADWOOD = Taught("gin", "02-a-turn", "discard")
GOING_GIN = Taught("gin", "03-knocking")
OUTS = Taught("gin", "05-strategy", "count-outs")
DEAD_PAIRS = Taught("gin", "05-strategy", "dead-pair")
SAFE_CARDS = Taught("gin", "05-strategy", "safest")
READING_THE_PILE = Taught("gin", "05-strategy", "wanted")
KNOCK_EARLY = Taught("gin", "05-strategy", "early")
WAIT_LATE = Taught("gin", "05-strategy", "late")

EARLY = 4  # turns
NEARLY_THERE = 10  # points, which most knocks win
FEW_GINS = 2  # cards
LOW = 5  # deadwood that is likely to undercut a knock
# Roughly what one of each is worth, in points, so that the weightiest edge is the one given.
DEADWOOD_POINT, OUT, GIN_CARD, KNOCK_CARD, WAY_TO_MELD = 0.5, 1.2, 2, 0.3, 0.3
BROKEN_MELD, SURE_GIFT, LIKELY_GIFT, OWN_OUTS, CLUE = 100, 8, 3, 1.5, 0.25
SLIGHT = 1

Weighed = Iterator[tuple[float, Edge]]


class Discard(NamedTuple):
    card: Card
    knocks: bool
    kept: Prospects
    outs: Cards  # what would meld the card, were it kept
    uses: tuple[Cards, ...]  # the pairs that the opponent might meld it with


class Discards(Choice[GinView, Discard]):
    taught, clear_lead = OUTS, CLEAR_MISTAKE
    sensible_move = staticmethod(tactics.sensible_move)

    def __init__(self, view: GinView) -> None:
        super().__init__(view)
        self.limit, self.unseen = view.knock_limit, view.unseen
        self.kept = {card: Prospects(view.hand.without(card), self.unseen) for card in view.hand}
        self.melds, self.loose = arrange(view.hand)
        self.known, self.habits = view.known[1 - view.seat], habits(view)
        self.last_turn = view.stock_size <= LAST_CARDS or view.takes >= MOST_TAKES

    def reluctance(self, move: Move) -> tuple[int, ...]:
        return (self.kept[move.card].deadwood,)

    def facts(self, move: Move) -> Discard:
        card, loose = move.card, self.loose
        partners = loose.without(card) if card in loose else ()
        outs = {out for each in partners for out in tactics.outs((card, each), self.unseen)}
        ends = move.verb == "knock" or not self.kept[card].deadwood
        return Discard(card, ends, self.kept[card], Cards(sorted(outs)), uses(card, self.view))

    def name(self, move: Move) -> Reason:
        if move.verb == "knock":
            return Reason("gin.a_knock", card=move.card)
        waits = (
            Move("knock", move.card) in self.view.legal_moves() and self.kept[move.card].deadwood
        )
        return Reason("gin.a_wait" if waits else "gin.a_discard", card=move.card)

    def rivals(self, move: Move, others: Sequence[Move]) -> Sequence[Move]:
        """Where there is a knock, the question is whether to make it."""
        return sorted(others, key=lambda other: other.verb == move.verb)

    def edges(self, this: Discard, other: Discard) -> Iterator[Edge]:
        left, more = this.kept.deadwood, other.kept.deadwood
        if not left or not more:
            if more:
                yield Edge("gin.goes_gin", GOING_GIN, more=more)
        elif this.knocks and other.knocks:
            if left < more:
                yield Edge("gin.knocks_lower", GOING_GIN, deadwood=left, more=more)
        elif this.knocks:
            yield from self._for_knocking(this, other)
        elif other.knocks:
            yield from self._for_waiting(this, other)
        elif not self.last_turn:
            weighed = [*self._for_the_hand(this, other), *self._for_safety(this, other)]
            for weight, edge in sorted(weighed, key=lambda each: -each[0]):
                yield edge.as_slight(weight < SLIGHT)

    def likeness(self, this: Discard, other: Discard) -> Iterator[Reason]:
        if this.kept.deadwood == other.kept.deadwood:
            yield Reason("gin.both_leave", deadwood=this.kept.deadwood)

    def _for_knocking(self, this: Discard, other: Discard) -> Iterator[Edge]:
        left, turns = this.kept.deadwood, len(self.habits.thrown)
        if self.last_turn:
            yield Edge("gin.knock_last_turn", WAIT_LATE, deadwood=left)
        elif other.kept.deadwood > self.limit:
            yield Edge("gin.allows_knock", GOING_GIN, deadwood=left, more=other.kept.deadwood)
        elif 0 < (needs := stakes_in(self.view).mine) <= NEARLY_THERE:
            yield Edge("gin.knock_for_the_match", GOING_GIN, deadwood=left, n=needs)
        elif turns <= EARLY:
            yield Edge("gin.knock_early", KNOCK_EARLY, deadwood=left)
        elif not self._draws_again:
            yield Edge("gin.knock_stock_low", WAIT_LATE, deadwood=left)
        elif len(gins := other.kept.reaching(0)) <= FEW_GINS:
            code = "gin.knock_few_gins" if gins else "gin.knock_no_gin"
            yield Edge(code, WAIT_LATE, deadwood=left, outs=gins)

    def _for_waiting(self, this: Discard, other: Discard) -> Iterator[Edge]:
        left, knock = this.kept.deadwood, other.kept.deadwood
        early, rules = len(self.habits.thrown) <= EARLY, self.view.rules
        gins = this.kept.reaching(0) if self._draws_again else Cards()
        if self.last_turn:
            yield Edge("gin.wait_for_no_score", WAIT_LATE, deadwood=knock)
        elif len(gins) >= FEW_GINS:
            code = "gin.wait_early_for_gin" if early else "gin.wait_for_gin"
            yield Edge(code, WAIT_LATE, n=len(gins), deadwood=knock, bonus=rules.gin_bonus)
        elif left <= LOW and left < self.limit + rules.tie_undercuts:
            code = "gin.wait_early_to_undercut" if early else "gin.wait_to_undercut"
            yield Edge(code, WAIT_LATE, deadwood=left, bonus=rules.undercut_bonus)
        elif not early:
            yield Edge("gin.wait_no_risk", WAIT_LATE, deadwood=knock, n=len(self.habits.thrown))
        elif self._draws_again and (lower := this.kept.reaching(knock - 1)):
            yield Edge("gin.wait_to_improve", WAIT_LATE, deadwood=knock, n=len(lower)).as_slight()

    @property
    def _draws_again(self) -> bool:
        return self.view.stock_size > LAST_CARDS + 1 and not self.last_turn

    def _for_the_hand(self, this: Discard, other: Discard) -> Weighed:
        mine, theirs = this.kept, other.kept
        if (saved := theirs.deadwood - mine.deadwood) > 0:
            lefts = {"deadwood": mine.deadwood, "more": theirs.deadwood}
            meld = next((meld for meld in self.melds if other.card in meld), None)
            if meld and this.card in self.loose and self._breaks(meld, theirs):
                yield BROKEN_MELD, Edge("gin.keeps_meld", DEADWOOD, meld=meld, **lefts)
            yield DEADWOOD_POINT * saved, Edge("gin.less_deadwood", DEADWOOD, **lefts)
        if not self._draws_again:
            return
        gained = len(mine.outs) - len(theirs.outs)
        if gained > 0 and other.outs and not this.outs and this.card in self.loose:
            yield OUT * gained + OWN_OUTS, self._keeps_outs(this, other)
        elif gained > 0:
            counts = {"n": len(mine.outs), "fewer": len(theirs.outs)}
            yield OUT * gained, Edge("gin.more_outs", OUTS, **counts)
        goals = ((0, "gin.more_gins", GIN_CARD), (self.limit, "gin.more_knocks", KNOCK_CARD))
        for most, code, weight in goals:
            if min(mine.deadwood, theirs.deadwood) > most:
                n, fewer = len(mine.reaching(most)), len(theirs.reaching(most))
                if n > fewer:
                    yield weight * (n - fewer), Edge(code, OUTS, n=n, fewer=fewer)

    @staticmethod
    def _breaks(meld: Cards, kept: Prospects) -> bool:
        return any(card in kept.loose for card in meld)

    def _keeps_outs(self, this: Discard, other: Discard) -> Edge:
        gone = DECK.without(*self.view.hand, *self.unseen)
        for partner in self.loose.without(this.card):
            if needed := tactics.outs((this.card, partner), gone):
                return Edge("gin.dead_pair", DEAD_PAIRS, gone=needed, outs=other.outs)
        return Edge("gin.keeps_outs", OUTS, outs=other.outs)

    def _for_safety(self, this: Discard, other: Discard) -> Weighed:
        if (sure := pairs_for(other.card, self.known)) and not pairs_for(this.card, self.known):
            yield SURE_GIFT, Edge("gin.feeds_meld", READING_THE_PILE, taken=sure[0])
        if (near := self._taken_near(other)) and not self._taken_near(this):
            yield LIKELY_GIFT, Edge("gin.feeds_taken", READING_THE_PILE, taken=near)
        n, more = len(this.uses), len(other.uses)
        if n < more:
            code = "gin.safer" if n else "gin.safe"
            yield WAY_TO_MELD * (more - n), Edge(code, SAFE_CARDS, n=n, more=more)
        refused = [c for c in self.habits.thrown + self.habits.declined if c not in self.known]
        like = [card for card in refused if card.rank == this.card.rank and card is not this.card]
        if like and n <= more and all(card.rank != other.card.rank for card in refused):
            yield CLUE, Edge("gin.rank_refused", READING_THE_PILE, refused=like[-1])

    def _taken_near(self, discard: Discard) -> tuple[Card, ...]:
        return tuple(card for card in self.known if any(card in two for two in discard.uses))

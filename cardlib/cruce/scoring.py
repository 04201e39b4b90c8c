"""From card points to game points, and from game points to a winner."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import add

from cardlib.cruce.rules import GAME_POINT, PACK_POINTS
from cardlib.game import Ending, Score
from cardlib.reasons import Reason, Refusal

TARGET_RISE = 10
# One pair is trumps at most, so the four announcements make 40 + 20 + 20 + 20.
MOST_ANNOUNCED = 100


@dataclass(frozen=True)
class Count:
    """A finished deal, by side: the points in its tricks and the points that it announced."""

    bid: int
    cards: Sequence[int]
    announced: Sequence[int] = ()
    bidder: int = 0

    def __post_init__(self) -> None:
        sides = len(self.cards)
        object.__setattr__(self, "cards", tuple(self.cards))
        object.__setattr__(self, "announced", tuple(self.announced) or (0,) * sides)
        numbers = (self.bid, self.bidder, *self.cards, *self.announced)
        if not all(type(number) is int and number >= 0 for number in numbers):
            raise Refusal("cruce.count_needs_whole_numbers")
        if not 2 <= sides <= 4 or len(self.announced) != sides or self.bidder >= sides:
            raise Refusal("cruce.count_needs_sides")
        if self.bid > 6:
            raise Refusal("cruce.bid_range", most=6)
        if sum(self.cards) != PACK_POINTS:
            raise Refusal("cruce.not_120", cards=self.cards, total=sum(self.cards))
        if sum(self.announced) > MOST_ANNOUNCED or any(n % 20 for n in self.announced):
            raise Refusal("cruce.impossible_announcements", most=MOST_ANNOUNCED)

    @property
    def points(self) -> tuple[int, ...]:
        return tuple(map(add, self.cards, self.announced))

    @property
    def made(self) -> bool:
        return self.points[self.bidder] >= GAME_POINT * self.bid

    @property
    def scores(self) -> tuple[int, ...]:
        """Every full 33 is a game point; a bidding side that falls short loses its bid instead."""
        return tuple(
            -self.bid if side == self.bidder and not self.made else points // GAME_POINT
            for side, points in enumerate(self.points)
        )

    @property
    def verdict(self) -> Reason:
        made = "cruce.bid_made" if self.bid else "cruce.bid_free"
        return Ending(
            made if self.made else "cruce.bid_failed",
            side=self.bidder,
            bid=self.bid,
            promise=GAME_POINT * self.bid,
            points=self.points[self.bidder],
            score=self.scores[self.bidder],
        )

    def steps(self) -> tuple[Reason, ...]:
        """The count, told in the order that it is done at the table."""
        announced = "cruce.count_announced" if any(self.announced) else "cruce.count_unannounced"
        return (
            Ending("cruce.count_tricks", each=by_side(self.cards)),
            Ending(announced, each=by_side(self.points)),
            Ending("cruce.count_33s", each=by_side([n // GAME_POINT for n in self.points])),
            self.verdict,
        )


def by_side(numbers: Sequence[Score]) -> tuple[Reason, ...]:
    return tuple([Reason("core.for_side", n=n, side=side) for side, n in enumerate(numbers)])


def target_after(target: int, totals: Sequence[Score], win_by: int = 1) -> int:
    """The target rises when several sides reach it together, unless a lead settles that."""
    while win_by == 1 and sum(total >= target for total in totals) > 1:
        target += TARGET_RISE
    return target


def match_winner(target: int, totals: Sequence[Score], win_by: int = 1) -> int | None:
    """The side that has won with these totals, if any has."""
    second, top = sorted(totals)[-2:]
    won = top >= target_after(target, totals, win_by) and top - second >= win_by
    return totals.index(top) if won else None


def target_remarks(target: int, totals: Sequence[Score], win_by: int = 1) -> tuple[Reason, ...]:
    """What to tell a table at which reaching the target has not been enough."""
    second, top = sorted(totals)[-2:]
    if (raised := target_after(target, totals, win_by)) != target:
        return (Reason("cruce.target_rises", old=target, new=raised),)
    if top >= target and top - second < win_by:
        return (Reason("cruce.needs_lead_of_two", target=target, top=top, second=second),)
    return ()

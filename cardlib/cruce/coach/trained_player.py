"""Card play by weights that were fitted in play. In the play-outs it stands for our side.

A card's score adds up one weight for each pair of a tag of the situation and a trait of the card.
While there is a stock it plays as the club player does. `tools/fit_cruce.py` refits it.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from cardlib.cruce.coach.club_player import club_follow, club_lead
from cardlib.cruce.coach.habits import (
    ACE,
    BOTH,
    FOLLOWING,
    LEADING,
    MARKS,
    OUT,
    PARTNER_TRUMPS,
    TEN,
    THEY_TRUMP,
    Choices,
    Holding,
    Situation,
)
from cardlib.cruce.coach.masks import CARD, OVER

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


def trained_lead(
    hand: int, out: int, trump: int, seat: int, bidder: int, sides: int, voids: Sequence[int],
    stock: bool,
) -> Situation:  # fmt: skip
    if stock:
        return club_lead(hand, out, trump, seat, bidder, sides, voids, stock)
    marks, armed = 0, False
    if out & trump:
        for other, void in enumerate(voids):
            if void & trump or other == seat:
                continue
            if (other - seat) % sides:
                marks, armed = marks | void & THEY_TRUMP, True
            else:
                marks |= (void | trump) & PARTNER_TRUMPS
    role = "bidder" if seat == bidder else "defender" if (seat - bidder) % sides else "partner"
    trumps = hand & trump
    choices = _trained_leads(role, armed, 2 if trumps & trumps - 1 else 1 if trumps else 0)
    return choices, hand | (out | marks << MARKS - OUT) << OUT | LEADING[trump]


def trained_follow(
    cards: int, out: int, trump: int, led: int, best: int, ours: bool, to_come: int, pot: int,
    attacking: bool, next_void: int, stock: bool,
) -> Situation:  # fmt: skip
    if stock:
        return club_follow(
            cards, out, trump, led, best, ours, to_come, pot, attacking, next_void, stock
        )
    trick, ruffs = "ours" if ours else "theirs", False
    if to_come:
        theirs = out & ~next_void
        ruffs = led != trump and not theirs & led and theirs & trump != 0
        if ours and theirs & OVER[trump][best] & (trump if ruffs else led):
            trick = "ours for now"
    choices = _trained_follows(trick, to_come, ruffs, pot >= 10, attacking)
    return choices, cards | out << OUT | FOLLOWING[trump][led][best]


class Trained(Choices):
    """The choices in one situation. `tags` describes that for a suit."""

    def __init__(self, tags: Callable[[Holding], tuple[str, ...]]) -> None:
        def score(suit: Holding, card: int) -> int:
            weight = _weight_by_trait(tags(suit))
            return sum([weight[trait] for trait in traits(*suit[:3], card)])

        super().__init__(score)
        self.tags = tags


@cache
def _trained_leads(role: str, armed: bool, trumps: int) -> Trained:
    return Trained(lambda suit: _lead_tags(role, armed, trumps, suit[3:]))


@cache
def _lead_tags(role: str, armed: bool, trumps: int, marks: tuple[int, ...]) -> tuple[str, ...]:
    trump, _, they_trump, partner_trumps = marks
    danger = "they trump it" if they_trump else "they have trumps" if armed else "they have none"
    partner = "partner trumps" if partner_trumps else "no help"
    facts = role, danger, partner, f"{0 if trump else trumps} trumps held"
    return tuple(f"lead {'trump' if trump else 'plain'}: {fact}" for fact in facts)


@cache
def _trained_follows(trick: str, to_come: int, ruffs: bool, rich: bool, attacking: bool) -> Trained:
    facts = (
        trick,
        f"{to_come} to come",
        "next trumps" if ruffs else "next follows",
        "rich" if rich else "poor",
        "attacking" if attacking else "defending",
    )
    by_kind = [
        (*(f"{kind}: {fact}" for fact in facts), f"{trick}, {to_come} to come")
        for kind in ("discard", "trump in", "follow plain", "follow trump")
    ]
    return Trained(lambda suit: by_kind[suit.trump + suit.led])


def traits(held: int, out: int, beats: int, card: int) -> Iterator[str]:
    wins = card & beats != 0
    higher, rest, others = min((out // card).bit_count(), 2), held ^ card, min(out.bit_count(), 4)
    yield CARD[card].rank
    yield _HIGHER[higher] if wins else "loses"
    yield _HELD[min(rest.bit_count(), 2)]
    yield _OUT[others]
    if wins and not higher:
        yield "top A" if card == ACE else "top 10" if card == TEN else "top, low"
        yield _TOP_OF[others]
    elif wins and card == TEN:
        yield "10 under the A"
    if card & BOTH and (held | out) & BOTH == BOTH:
        yield "breaks a pair" if rest & BOTH else "half a pair"
    if rest > out:
        yield "keeps the top"
    elif rest & TEN:
        yield "bares the 10" if rest == TEN else "keeps the 10"
    if out & TEN:
        yield "A over the 10" if card == ACE else "10 out"
    if out & BOTH == BOTH:
        yield "pair out"


_HIGHER, _HELD, _OUT, _TOP_OF = (
    [f"{n} {what}" for n in range(5)] for what in ("higher", "more held", "out", "under it")
)


@cache
def weights() -> dict[str, dict[str, int]]:
    """By tag and trait."""
    stored = json.loads(WEIGHTS_FILE.read_text("utf-8"))
    names = stored.pop("traits")
    return {tag: dict(zip(names, row, strict=True)) for tag, row in stored.items()}


@cache
def _weight_by_trait(tags: tuple[str, ...]) -> dict[str, int]:
    rows = [weights()[tag] for tag in tags]
    return dict(
        zip(rows[0], map(sum, zip(*(row.values() for row in rows), strict=True)), strict=True)
    )

"""The coups of `simulate` without numpy, a few at a time, for the widgets."""

import struct
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from random import Random

from cardlib.baccarat import rules
from cardlib.baccarat.coach.outcomes import (
    BANKER_PAIR,
    PLAYER_PAIR,
    RANK_NUMBERS,
    RESULT,
    outcome_of,
)
from cardlib.baccarat.coach.raw_bits import RawBits
from cardlib.chance import Chance, checked_seed
from cardlib.game import T

_SHOE = [number for number in RANK_NUMBERS for _ in range(8 * 4)]
_KEY_BITS = 0x0FFFFFFF  # those that `shuffled_shoes` sorts by
_RESULT_ALONE = bytes(byte & RESULT for byte in range(256))

_TEN = range(10)
_PLAYER_DRAWS = [rules.player_draws(total) for total in _TEN]
_BANKER_LIMIT = {None: rules.banker_limit(None)} | {
    n: rules.banker_limit(n % 10) for n in RANK_NUMBERS
}
_NATURAL = [[rules.is_natural(max(player, banker)) for banker in _TEN] for player in _TEN]
_OUTCOME = [[outcome_of(player, banker) for banker in _TEN] for player in _TEN]


def shoes(cards: Sequence[T], seed: int | None) -> Iterator[list[T]]:
    """`cards`, given in order of value, shuffled again and again as `simulate` shuffles them."""
    start = Chance(checked_seed(seed), "simulate").seed()
    # Nobody can ask for unseeded shoes again, so they take Python's much faster bits.
    bits = Random(start) if seed is None else RawBits(start)
    # A shoe's 32-bit sorting keys are cut to size all at once, as one long number.
    words = struct.Struct(f"<{len(cards)}I")
    key_bits = int.from_bytes(words.pack(*[_KEY_BITS] * len(cards)))
    while True:
        number = int.from_bytes(bits.randbytes(words.size)) & key_bits
        keys = [*words.unpack(number.to_bytes(words.size))]
        yield [cards[at] for at in sorted(range(len(cards)), key=keys.__getitem__)]


class Dealer:
    """Deals from one eight-pack shoe after another. With a seed, they are those of `simulate`."""

    def __init__(self, seed: int | None = None) -> None:
        self._outcomes = chain.from_iterable(map(_deal_out, shoes(_SHOE, seed)))

    def deal(self, coups: int) -> bytes:
        """The next results, each as its place in `RESULTS`."""
        return self.outcomes(coups).translate(_RESULT_ALONE)

    def outcomes(self, coups: int) -> bytes:
        """The next results, with their flags."""
        return bytes(islice(self._outcomes, coups))


def _deal_out(shoe: Sequence[int]) -> bytearray:
    results, at, last_start = bytearray(), 0, len(shoe) - rules.RESHUFFLE_BELOW
    while at <= last_start:
        p1, b1, p2, b2 = shoe[at : at + 4]
        player, banker = (p1 + p2) % 10, (b1 + b2) % 10
        pairs = (PLAYER_PAIR if p1 == p2 else 0) | (BANKER_PAIR if b1 == b2 else 0)
        at += 4
        if not _NATURAL[player][banker]:
            third = None
            if _PLAYER_DRAWS[player]:
                third = shoe[at]
                player = (player + third) % 10
                at += 1
            if banker <= _BANKER_LIMIT[third]:
                banker = (banker + shoe[at]) % 10
                at += 1
        results.append(_OUTCOME[player][banker] | pairs)
    return results

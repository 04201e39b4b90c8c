"""The coups of `simulate` without numpy, a few at a time, for the widgets."""

import struct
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

_RANKS = [rank for rank in range(len(RANK_NUMBERS)) for _ in range(8 * 4)]
# A shoe's 32-bit sorting keys are worked on all at once, as one long number.
_KEYS = struct.Struct(f"<{len(_RANKS)}I")
_RANDOM_PLACES = int.from_bytes(_KEYS.pack(*[0xFFFFFFF0] * len(_RANKS)), "little")
_CARD_PLACES = int.from_bytes(_KEYS.pack(*_RANKS), "little")
_RANK_IN_LOW_FOUR_BITS = bytes(RANK_NUMBERS).ljust(16) * 16
_RESULT_ALONE = bytes(byte & RESULT for byte in range(256))

_TEN = range(10)
_PLAYER_DRAWS = [rules.player_draws(total) for total in _TEN]
_BANKER_LIMIT = {None: rules.banker_limit(None)} | {
    n: rules.banker_limit(n % 10) for n in RANK_NUMBERS
}
_NATURAL = [[rules.is_natural(max(player, banker)) for banker in _TEN] for player in _TEN]
_OUTCOME = [[outcome_of(player, banker) for banker in _TEN] for player in _TEN]


class Dealer:
    """Deals from one eight-pack shoe after another. With a seed, they are those of `simulate`."""

    def __init__(self, seed: int | None = None) -> None:
        start = Chance(checked_seed(seed), "simulate").seed()
        # Nobody can ask for unseeded shoes again, so they take Python's much faster bits.
        self._bits = Random(start) if seed is None else RawBits(start)
        self._waiting = bytearray()

    def deal(self, coups: int) -> bytes:
        """The next results, each as its place in `RESULTS`."""
        return self.outcomes(coups).translate(_RESULT_ALONE)

    def outcomes(self, coups: int) -> bytes:
        """The next results, with their flags."""
        while len(self._waiting) < coups:
            self._waiting += _deal_out(self._shuffled_shoe())
        results, self._waiting = self._waiting[:coups], self._waiting[coups:]
        return bytes(results)

    def _shuffled_shoe(self) -> bytes:
        bits = int.from_bytes(self._bits.randbytes(_KEYS.size), "little")
        keys = (bits << 4 & _RANDOM_PLACES | _CARD_PLACES).to_bytes(_KEYS.size, "little")
        return _KEYS.pack(*sorted(_KEYS.unpack(keys)))[::4].translate(_RANK_IN_LOW_FOUR_BITS)


def _deal_out(shoe: bytes) -> bytearray:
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

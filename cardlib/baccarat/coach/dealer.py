"""The coups of `simulate` without numpy, a few at a time, for the widgets."""

import struct
from random import Random

from cardlib.baccarat import rules
from cardlib.baccarat.coach.exact import shoe_values
from cardlib.baccarat.coach.raw_bits import RawBits
from cardlib.baccarat.coach.simulation import RESULTS
from cardlib.chance import Chance, checked_seed

_VALUES = [value for value, cards in enumerate(shoe_values(8)) for _ in range(cards)]
# A shoe's 32-bit sorting keys are worked on all at once, as one long number.
_KEYS = struct.Struct(f"<{len(_VALUES)}I")
_RANDOM_PLACES = int.from_bytes(_KEYS.pack(*[0xFFFFFFF0] * len(_VALUES)), "little")
_CARD_PLACES = int.from_bytes(_KEYS.pack(*_VALUES), "little")
_LOW_FOUR_BITS = bytes(byte & 15 for byte in range(256))

_TEN = range(10)
_PLAYER_DRAWS = [rules.player_draws(total) for total in _TEN]
_BANKER_LIMIT = {third: rules.banker_limit(third) for third in (None, *_TEN)}
_NATURAL = [[rules.is_natural(max(player, banker)) for banker in _TEN] for player in _TEN]
_WINNER = [[RESULTS.index(rules.higher(player, banker)) for banker in _TEN] for player in _TEN]


class Dealer:
    """Deals from one eight-pack shoe after another. With a seed, they are those of `simulate`."""

    def __init__(self, seed: int | None = None) -> None:
        start = Chance(checked_seed(seed), "simulate").seed()
        # Nobody can ask for unseeded shoes again, so they take Python's much faster bits.
        self._bits = Random(start) if seed is None else RawBits(start)
        self._waiting = bytearray()

    def deal(self, coups: int) -> bytes:
        """The next results, each as its place in `RESULTS`."""
        while len(self._waiting) < coups:
            self._waiting += _deal_out(self._shuffled_shoe())
        results, self._waiting = self._waiting[:coups], self._waiting[coups:]
        return bytes(results)

    def _shuffled_shoe(self) -> bytes:
        bits = int.from_bytes(self._bits.randbytes(_KEYS.size), "little")
        keys = (bits << 4 & _RANDOM_PLACES | _CARD_PLACES).to_bytes(_KEYS.size, "little")
        return _KEYS.pack(*sorted(_KEYS.unpack(keys)))[::4].translate(_LOW_FOUR_BITS)


def _deal_out(shoe: bytes) -> bytearray:
    results, at, last_start = bytearray(), 0, len(shoe) - rules.RESHUFFLE_BELOW
    while at <= last_start:
        player = (shoe[at] + shoe[at + 2]) % 10
        banker = (shoe[at + 1] + shoe[at + 3]) % 10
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
        results.append(_WINNER[player][banker])
    return results

"""numpy's `PCG64(seed).random_raw` in plain Python, so that a seed means the same without it."""

import struct
from collections.abc import Callable
from itertools import permutations

_32, _64, _128 = (1 << 32) - 1, (1 << 64) - 1, (1 << 128) - 1
_MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645


def _hasher(constant: int, multiplier: int) -> Callable[[int], int]:
    def hashed(word: int) -> int:
        nonlocal constant
        word ^= constant
        constant = constant * multiplier & _32
        word = word * constant & _32
        return word ^ word >> 16

    return hashed


def _spread(seed: int) -> tuple[int, ...]:
    """Four 64-bit words from a seed of up to 128 bits, as numpy's `SeedSequence` makes them."""
    hashed = _hasher(0x43B0D7E5, 0x931E8875)
    pool = [hashed(word) for word in struct.unpack("<4I", seed.to_bytes(16, "little"))]
    for source, target in permutations(range(4), 2):
        mixed = (0xCA01F9DD * pool[target] - 0x4973F715 * hashed(pool[source])) & _32
        pool[target] = mixed ^ mixed >> 16
    return struct.unpack("<4Q", struct.pack("<8I", *map(_hasher(0x8B51F9DD, 0x58F38DED), pool * 2)))


class RawBits:
    def __init__(self, seed: int) -> None:
        start_high, start_low, stream_high, stream_low = _spread(seed)
        self._step = ((stream_high << 64 | stream_low) << 1 | 1) & _128
        start = start_high << 64 | start_low
        self._state = ((self._step + start) * _MULTIPLIER + self._step) & _128

    def randbytes(self, count: int) -> bytes:
        """The next `count` // 8 words, low byte first."""
        state, step, words = self._state, self._step, []
        for _ in range(count // 8):
            state = (state * _MULTIPLIER + step) & _128
            folded = (state >> 64 ^ state) & _64
            words.append((folded << 64 | folded) >> (state >> 122) & _64)  # a rotation
        self._state = state
        return struct.pack(f"<{len(words)}Q", *words)

"""The plain Python dealer, against numpy."""

import numpy as np
import pytest

from cardlib import baccarat
from cardlib.baccarat.coach.dealer import Dealer
from cardlib.baccarat.coach.raw_bits import RawBits
from cardlib.chance import Chance


@pytest.mark.parametrize("seed", [0, 1, 2**32, 2**96 - 1, 2**128 - 1, Chance(1).seed()])
def test_the_raw_bits_are_numpys(seed):
    bits, wanted = RawBits(seed), np.random.PCG64(seed).random_raw(1000).astype("<u8")
    assert bits.randbytes(24) + bits.randbytes(7976) == wanted.tobytes()


@pytest.mark.parametrize("seed", [0, 7, 999_999_999_999])
def test_a_seed_deals_the_coups_of_simulate_in_slices_of_any_size(seed):
    dealer = Dealer(seed)
    dealt = b"".join(dealer.deal(coups) for coups in (1, 80, 919, 9000))
    assert dealt == baccarat.simulate(10_000, seed=seed).results.tobytes()


def test_unseeded_shoes_differ_and_keep_to_the_odds():
    results, exact = Dealer().deal(50_000), baccarat.odds()
    assert Dealer().deal(100) != results[:100]
    shares = [results.count(code) / 50_000 for code in range(3)]
    assert shares == pytest.approx([exact.banker, exact.player, exact.tie], abs=0.01)

"""Big gin and Oklahoma, as they are written down for the desk."""

import pytest

from cardlib import gin
from cardlib.gin.state import BIG_GIN
from cardlib.reasons import Voice
from cardlib.ui.tools.desk_pad import move_words
from tests.widgets.test_real_deal import fitted

TEN = "9S 9H 9D 4C 5C 6C 7C 2H 2D 2S"
BIG, OKLAHOMA = gin.Rules(big_gin=True), gin.Rules(oklahoma=True)


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        *((f"draw (8C), {move_words(BIG_GIN, Voice(lang))}", [TEN]) for lang in ("en", "ro")),
        ("draws 8C, Big Gin!", [TEN]),
        (f"draw, KS, draw, QS, draw, big gin {TEN} 8C", []),
        (f"trage, gin mare, {TEN} 8C", []),
    ],
)
def test_big_gin_is_read(text, hands):
    found = fitted(text, BIG, hands, "JD")
    assert not found.trouble, str(found.complaint())
    assert found.states[-1].showdown.is_big_gin


@pytest.mark.parametrize(
    ("rules", "text", "stock", "cause"),
    [
        (BIG, "draw, big gin", "JD", "eleven cards that were shown"),
        (gin.Rules(), f"draw, big gin {TEN} 8C", "JD", "does not play big gin"),
        (OKLAHOMA, "draw, knock QS 9S 9H 9D 4C 5C 6C 7C AH 2D 3S", "5D", "first upcard was 5♦"),
        (OKLAHOMA, "draw, knock QS 9S 9H 9D 4C 5C 6C 7C AH KD 3S", "", "Write that card"),
    ],
)
def test_an_ending_that_cannot_be_checked_or_allowed_says_why(rules, text, stock, cause):
    assert cause in str(fitted(text, rules, stock=stock).complaint())

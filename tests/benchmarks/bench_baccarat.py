from cardlib import baccarat
from cardlib.baccarat.coach.dealer import Dealer
from cardlib.baccarat.rules import RESHUFFLE_BELOW, higher, value
from cardlib.cards import DECK
from cardlib.chance import Chance
from cardlib.ui import Lesson
from tests.benchmarks.timing import median_seconds, report
from tests.support.helpers import Screen


def plain_python(coups):
    """The same table, one coup at a time."""
    chance, shoe, results = Chance(1), [], []
    values = [value(card) for card in DECK * 8]
    for _ in range(coups):
        if len(shoe) < RESHUFFLE_BELOW:
            shoe = chance.shuffled(values)
        player, banker, third = (shoe.pop() + shoe.pop()) % 10, (shoe.pop() + shoe.pop()) % 10, None
        if max(player, banker) < 8:
            if baccarat.player_draws(player):
                third = shoe.pop()
                player = (player + third) % 10
            if baccarat.banker_draws(banker, third):
                banker = (banker + shoe.pop()) % 10
        results.append(higher(player, banker))
    return results


def main():
    exact = median_seconds(baccarat.odds)
    report("exact odds, 8 decks", f"{exact * 1000:.1f} ms", "50 ms", exact <= 0.05)
    fast = median_seconds(lambda: baccarat.simulate(1_000_000))
    report("a million coups from real shoes", f"{fast:.3f} s", "0.3 s", fast <= 0.3)
    report(
        "the same in plain Python", f"{median_seconds(lambda: plain_python(1_000_000), 3):.3f} s"
    )
    dealer = median_seconds(lambda: Dealer().deal(1_000_000), 3)
    report("the same by the widgets' dealer, with no numpy", f"{dealer:.3f} s")
    night, shares = (
        Screen(Lesson("baccarat/bench").explore(name)) for name in ("bankrolls", "frequencies")
    )
    touches = {
        "200 purses": lambda: night.submit({"seed": "1"}),
        "a million coups": lambda: shares.press(data_coups=1_000_000),
    }
    for name, touch in touches.items():
        first = median_seconds(touch)  # Pyodide takes about 2.5 times as long
        report(f"the first chart of {name}", f"{first:.3f} s", "0.4 s", first <= 0.4)

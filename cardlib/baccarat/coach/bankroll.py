"""What happens to a purse of play money under a betting system."""

from collections.abc import Sequence
from functools import cache

from cardlib.baccarat.coach.outcomes import OUTCOMES, net
from cardlib.baccarat.rules import BET_LIMIT, Rules

START = 1000
STAKE = 10
SYSTEMS = ("flat", "doubling")


@cache
def _hundredths_per_chip(bet: str, half_on_six: bool) -> dict[int, int]:
    rules = Rules(half_on_six=half_on_six)
    return {outcome: int(100 * net(bet, outcome, rules)) for outcome in OUTCOMES}


def bankroll(
    outcomes: Sequence[int], system: str, bet: str, half_on_six: bool = False
) -> tuple[list[float], int]:
    """The purse before the first coup and after each one, and all that was staked.

    "doubling" doubles the stake after a loss, as far as the table and the purse allow.
    Play stops when the purse cannot cover the first stake.
    """
    hundredths_per_chip = _hundredths_per_chip(bet, half_on_six)
    purse, stake, staked = 100 * START, STAKE, 0
    path = [float(START)]
    for outcome in outcomes:
        stake = min(stake, BET_LIMIT, purse // 100)
        if stake >= STAKE:
            won = stake * hundredths_per_chip[outcome]
            purse, staked = purse + won, staked + stake
            if system == "doubling" and won:
                stake = STAKE if won > 0 else 2 * stake
        path.append(purse / 100)
    return path, staked

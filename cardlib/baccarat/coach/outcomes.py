"""All that the bets need to know of a coup, as one byte, for those who deal millions."""

from fractions import Fraction

from cardlib.baccarat.rules import HALVED_TOTAL, Rules, higher, pair_payout, payout

RESULTS = ("banker", "player", "tie")
# The lowest two bits are the result's place in `RESULTS`, and the others are flags.
RESULT, BANKER_SIX, PLAYER_PAIR, BANKER_PAIR = 3, 4, 8, 16
PAIR_FLAGS = {"player-pair": PLAYER_PAIR, "banker-pair": BANKER_PAIR}
OUTCOMES = [outcome for outcome in range(32) if outcome & RESULT < len(RESULTS)]

# A number for each rank, whose last digit is its value. They are in order of value, so that a
# shuffle by sorting puts the values where it would if it knew nothing of ranks.
RANK_NUMBERS = (0, 10, 20, 30, *range(1, 10))


def outcome_of(player_total: int, banker_total: int) -> int:
    """Without the flags for pairs."""
    winner = higher(player_total, banker_total)
    on_six = winner == "banker" and banker_total == HALVED_TOTAL
    return RESULTS.index(winner) | (BANKER_SIX if on_six else 0)


def net(bet: str, outcome: int, rules: Rules) -> Fraction:
    """The winnings for each chip on `bet`."""
    if bet in PAIR_FLAGS:
        return pair_payout(bool(outcome & PAIR_FLAGS[bet]))
    commission = rules.commission_on(six=bool(outcome & BANKER_SIX))
    return payout(bet, RESULTS[outcome & RESULT], commission)

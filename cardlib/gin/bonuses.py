"""What is added once a match is won: for the game, for a shutout, and for each hand won."""

from collections.abc import Sequence
from typing import NamedTuple

from cardlib.game import Ending, Score
from cardlib.reasons import Reason

GAME_BONUS, SHUTOUT_BONUS, BOX_BONUS = 100, 200, 25


class Bonus(NamedTuple):
    """A line below the last hand. `scores` and `totals` are by seat."""

    what: Reason
    scores: tuple[int, ...]
    totals: tuple[int, ...]
    why: Reason


def bonuses(hands: Sequence[Sequence[Score]]) -> tuple[Bonus, Bonus]:
    """From the scores of a finished match's hands. Whoever scores in a hand has won it."""
    totals = [int(sum(scores[seat] for scores in hands)) for seat in (0, 1)]
    return bonuses_after(totals, [sum(scores[seat] > 0 for scores in hands) for seat in (0, 1)])


def bonuses_after(totals: Sequence[int], hands_won: Sequence[int]) -> tuple[Bonus, Bonus]:
    winner = totals.index(max(totals))
    if totals[1 - winner]:
        what, why, bonus = "gin.row_game_bonus", "gin.game_bonus", GAME_BONUS
    else:
        what, why, bonus = "gin.row_shutout_bonus", "gin.shutout_bonus", SHUTOUT_BONUS
    game = tuple(bonus * (seat == winner) for seat in (0, 1))
    boxes = tuple(BOX_BONUS * won for won in hands_won)
    with_game = (totals[0] + game[0], totals[1] + game[1])
    final = (with_game[0] + boxes[0], with_game[1] + boxes[1])
    each = tuple(
        Reason("gin.boxes_of", seat=s, n=hands_won[s], bonus=BOX_BONUS, score=boxes[s])
        for s in (winner, 1 - winner)
        if hands_won[s]
    )
    ends = {"first": final[winner], "second": final[1 - winner]}
    for_boxes = Ending("gin.box_bonus", bonus=BOX_BONUS, each=each, **ends)
    return (
        Bonus(Reason(what), game, with_game, Ending(why, seat=winner, bonus=bonus)),
        Bonus(Reason("gin.row_box_bonus"), boxes, final, for_boxes),
    )

"""Looking back on a deal: what each decision cost, and what was only luck."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from cardlib.game import AnyState, AnyView, Move, for_and_against
from cardlib.reasons import Reason, sentences
from cardlib.registry import find_game, find_part
from cardlib.teaching.coach.advice import Advice

# By the result, for sound play, slips and clear mistakes.
_WON = ("core.review_won_sound", "core.review_won_slips", "core.review_won_mistakes")
_LOST = ("core.review_lost_sound", "core.review_lost_slips", "core.review_lost_mistakes")
_LEVEL = ("core.review_level_sound", "core.review_level_slips", "core.review_level_mistakes")


class Graded(NamedTuple):
    """A move, judged on what its player could see at the time."""

    view: AnyView
    played: Advice
    best: Advice

    @property
    def is_clear_mistake(self) -> bool:
        return not self.played.good and self.played.cost >= _clear_mistake(self.view)


def _clear_mistake(view: AnyView) -> float:
    return float(find_part(view.rules.game, "coach.advice").CLEAR_MISTAKE)


def is_coached(game: str) -> bool:
    return hasattr(find_game(game), "advise")


def advice_on(view: AnyView) -> tuple[Advice, ...]:
    return tuple(find_part(view.rules.game, "coach.advice").advise(view))


def grade(view: AnyView, move: Move) -> Graded:
    advice = advice_on(view)
    return Graded(view, next(each for each in advice if each.move == move), advice[0])


def unluckiest(grades: Sequence[Graded]) -> Graded | None:
    """The good move after which the outlook fell furthest, if it fell far."""
    falls = [(a.played.value - b.best.value, a) for a, b in pairwise(grades) if a.played.good]
    fall, graded = max(falls, key=lambda each: each[0], default=(0, None))
    return graded if graded and fall >= 2 * _clear_mistake(graded.view) else None


def verdict(state: AnyState, seat: int, grades: Sequence[Graded]) -> Reason:
    """The result and the play, each judged by itself."""
    mine, rival = for_and_against(state.scores, seat, state.rules)
    sound, slips, mistaken = _WON if mine > rival else _LOST if mine < rival else _LEVEL
    mistakes = sum(each.is_clear_mistake for each in grades)
    good = sum(each.played.good for each in grades)
    play = mistaken if mistakes else slips if good < len(grades) else sound
    count = Reason("core.review_count", good=good, n=len(grades))
    return sentences(Reason(play), count) if state.is_over else count

"""What all games' coaches share: ranking moves over sampled deals, and grading a choice.

A coach gets a view and nothing else. Its work is fixed and seeded by that view, so a hint, a grade
and a review always agree.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import fsum, sqrt
from operator import sub
from typing import NamedTuple

from cardlib.chance import Chance
from cardlib.game import AnyView, Move, T
from cardlib.reasons import Reason, of_game
from cardlib.teaching.coach.choice import Choice, F, Taught, V
from cardlib.teaching.coach.reasons import Reasons
from cardlib.teaching.questions.question import Choose
from cardlib.teaching.questions.verdicts import Option, Verdict

STANDARD_ERRORS = 2
ROUNDING = 1e-9


@dataclass(frozen=True)
class Advice:
    """`value` is the result that the move can expect, and `cost` how far that is below the best's.

    `noise` is how much of the cost could come from sampling alone. For a move that is not good,
    `taught` is where to learn what it overlooks.
    """

    move: Move
    value: float
    reason: Reason
    cost: float = 0
    noise: float = 0
    taught: Taught | None = None

    @property
    def good(self) -> bool:
        return self.cost <= self.noise + ROUNDING


Results = Mapping[Move, Sequence[float]]


class Gap(NamedTuple):
    """How far one move trails another on the same deals, and the standard error of that."""

    cost: float
    error: float


def match_matters(view: AnyView) -> bool:
    return bool(view.standing and any(view.standing.totals))


def coach_chance(view: AnyView) -> Chance:
    return Chance(0, "coach", view.seat, len(view.events), sorted(view.hand))


def ranked(
    results: Results, choice: Choice[V, F], slack: float = 0, lone: Results | None = None
) -> tuple[Advice, ...]:
    """Moves, best first, from each one's results on the same sampled deals.

    A move that was dropped early has fewer results, and is compared on the deals that it has.
    `slack` allows for what the coach's own model gets wrong. `lone` has the results as they would
    be outside a match.
    """
    most = max(map(len, results.values()))
    tried = sorted((m for m in results if len(results[m]) == most), key=lambda m: -fsum(results[m]))
    behind = {move: _gap(own, results[tried[0]]) for move, own in results.items()}
    first = _taught({move: behind[move] for move in tried}, choice, slack)
    # A move is judged against the top one, but its cost is counted from the one that is advised.
    start = behind[first].cost
    costs = {move: max(gap.cost - start, 0) for move, gap in behind.items()}
    noise = {m: max(STANDARD_ERRORS * gap.error + slack - start, 0) for m, gap in behind.items()}
    order = sorted(results, key=lambda move: (move != first, costs[move]))
    leads = {m: _gap(lone[first], lone[m]) for m in order if costs[m]} if lone else {}
    but_for_the_match = [m for m, lead in leads.items() if lead.cost > lead.error + slack]
    worse = [move for move in order if costs[move] > noise[move] + ROUNDING]
    why = Reasons(choice, {move: costs[move] for move in order}, worse, but_for_the_match)
    top = fsum(results[first]) / len(results[first])
    return tuple(
        Advice(m, top - costs[m], why.of(m), costs[m], noise[m], why.taught(m)) for m in order
    )


def _gap(own: Sequence[float], better: Sequence[float]) -> Gap:
    cost, error = mean_and_error([*map(sub, better, own)])
    return Gap(max(cost, 0), error)


def _taught(behind: Mapping[Move, Gap], choice: Choice[V, F], slack: float) -> Move:
    """Of the moves within one standard error of the top one, that which the lessons teach.

    Any wider, and the expert would give away leads that are real. The lessons' move gets a little
    more room when every fact is on its side.
    """
    level = [move for move, gap in behind.items() if gap.cost <= gap.error + ROUNDING]
    usual = choice.usual()[0]
    level.sort(key=lambda move: move != usual)
    unbeaten = (m for m in level if not any(choice.beats(o, m) for o in level if o != m))
    first, gap = next(unbeaten, level[0]), behind.get(usual)
    is_close = gap and gap.cost <= gap.error + slack / 2 and not choice.exact
    return usual if is_close and usual != first and choice.beats(usual, first) else first


def in_the_running(
    results: Mapping[T, Sequence[float]], errors: float, slack: float = 0
) -> dict[T, Gap]:
    """Those that trail the best by no more than so many standard errors, and `slack`."""
    best = max(results.values(), key=fsum)
    gaps = {key: _gap(own, best) for key, own in results.items()}
    return {key: gap for key, gap in gaps.items() if gap.cost <= errors * gap.error + slack}


def mean_and_error(numbers: Sequence[float]) -> tuple[float, float]:
    count = len(numbers)
    mean = fsum(numbers) / count
    return mean, sqrt(fsum((n - mean) ** 2 for n in numbers) / max(count - 1, 1) / count)


def _card_or_button(view: AnyView, move: Move) -> Option:
    return move.card if move.cards else Reason(of_game(view.rules.game, "move", move))


def ask_best(
    view: AnyView,
    advice: Iterable[Advice],
    prompt: Reason,
    idea: Reason,
    option_for: Callable[[Move], Option] | None = None,
) -> Choose:
    """Accepts every good move. Moves that share a card or a button count as the best of them."""
    option_for = option_for or partial(_card_or_button, view)
    verdicts: dict[Option, Verdict] = {}
    for each in advice:
        verdicts.setdefault(option_for(each.move), Verdict(each.good, each.reason))
    # Back in the order of the rules, so that the buttons do not give the answer away.
    verdicts = {option: verdicts[option] for option in map(option_for, view.legal_moves())}
    return Choose(prompt, idea, verdicts, shown=view)

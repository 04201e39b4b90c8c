"""Two bots over many deals, under a referee: how far one leads, and how sure that is."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import inf
from types import ModuleType
from typing import NamedTuple

from cardlib.chance import Chance
from cardlib.game import AnyState, checked_rules
from cardlib.options import BaseRules
from cardlib.reasons import Reason, Refusal, Voice, quoted, usual_pack
from cardlib.registry import find_game
from cardlib.teaching.coach.advice import mean_and_error
from cardlib.teaching.contest.entrants import Entrant
from cardlib.teaching.contest.referee import Forfeit

MOST_DEALS = 1_000_000
FEWEST_TO_JUDGE = 10  # a few deals can all end alike, and then show no spread at all
Mover = Callable[[AnyState], str]


class DealRow(NamedTuple):
    deal: int
    bot: str
    against: str
    lead: float


# pandas reads a list of iterables as a grid, unless they are mappings, which it reads by `keys`.
@Mapping.register
@dataclass(frozen=True, repr=False)
class Result:
    """The figures are the first bot's. A forfeit makes them infinite, against whoever forfeited."""

    game: str
    names: tuple[str, str]
    lead: float
    low: float
    high: float
    deals: int
    seed: int
    forfeit: Forfeit | None = None
    leads: tuple[float, ...] = ()

    def __iter__(self) -> Iterator[DealRow]:
        """A row for each finished deal."""
        return (DealRow(n, *self.names, lead) for n, lead in enumerate(self.leads, 1))

    def keys(self) -> tuple[str, ...]:
        """The columns of a table that has a row for each contest."""
        return "game", "names", "lead", "low", "high", "deals", "winner", "seed", "forfeit"

    def __getitem__(self, column: str) -> object:
        return {name: getattr(self, name) for name in self.keys()}[column]

    @property
    def winner(self) -> str | None:
        if self.deals < FEWEST_TO_JUDGE and not self.forfeit:
            return None
        return self.names[0] if self.low > 0 else self.names[1] if self.high < 0 else None

    def verdict(self) -> Reason:
        if self.winner is not None:
            return Reason("contest.stronger", name=self.winner)
        return Reason("contest.too_few" if self.deals < FEWEST_TO_JUDGE else "ui.duel_unclear")

    def figures(self) -> Reason:
        name, rival = self.names
        numbers = {"lead": self.lead, "low": self.low, "high": self.high}
        return Reason("contest.figures", name=name, rival=rival, **numbers)

    def text(self, lang: str = "en") -> str:
        voice = Voice(lang, usual_pack(self.game))
        if self.forfeit:
            return voice(self.forfeit.reason)
        return f"{voice(self.verdict())} {voice(self.figures())}"

    def __repr__(self) -> str:
        figures = f"{self.lead:+.2f} ({self.low:+.2f} to {self.high:+.2f}) in {self.deals} deals"
        return f"<{' against '.join(self.names)}: {self.text() if self.forfeit else figures}>"


class Pairing:
    """A contest under way. It goes a deal at a time, so that a widget can show its progress."""

    def __init__(
        self, rules: BaseRules, first: Entrant, second: Entrant, deals: int, seed: int
    ) -> None:
        if type(deals) is not int or not 2 <= deals <= MOST_DEALS:
            raise Refusal("contest.bad_deals", value=quoted(repr(deals)), most=MOST_DEALS)
        self.rules, self.first, self.second = rules, first, second
        self.names, self.deals, self.seed = (first.name, second.name), deals, seed
        self.leads: list[float] = []
        self.forfeit: Forfeit | None = None

    @property
    def is_over(self) -> bool:
        return self.forfeit is not None or len(self.leads) == self.deals

    def play_deal(self) -> None:
        seed = Chance(self.seed, "contest", len(self.leads)).seed()
        try:
            self.leads.append(lead_in(self.rules, seed, self.first.move, self.second.move))
        except Forfeit as forfeit:
            self.forfeit = forfeit

    def result(self) -> Result:
        played = len(self.leads)
        if self.forfeit:
            lead, spread = -inf if self.forfeit.name == self.first.name else inf, 0.0
        else:
            lead, error = mean_and_error(self.leads)
            spread = _errors_for_95_percent(played) * error
        figures = lead, lead - spread, lead + spread, played
        game, leads = self.rules.game, tuple(self.leads)
        return Result(game, self.names, *figures, self.seed, self.forfeit, leads)


def _errors_for_95_percent(deals: int) -> float:
    """Student's t, to within 0.5% from ten deals up."""
    freedom = max(deals - 1, 1)
    return 1.96 + 2.37 / freedom + 2.82 / freedom**2


def lead_in(rules: BaseRules, seed: int, mine: Mover, theirs: Mover) -> float:
    """How much more `mine` scores in a deal than the average of the other sides.

    The deal is played from every side, so that good cards cancel out.
    """
    dealt, sides, lead = find_game(rules.game).deal(rules, seed), rules.sides, Fraction()
    for side in range(sides):
        state = dealt
        while (seat := state.to_move) is not None:
            state = state.play((mine if seat % sides == side else theirs)(state))
        scores = state.scores[:sides]
        lead += scores[side] - Fraction(sum(scores) - scores[side], sides - 1)
    return float(lead / sides)


def rules_for(game: ModuleType | str, rules: BaseRules | None) -> BaseRules:
    found = find_game(game)
    if not hasattr(found, "bot"):
        raise Refusal("ui.duel_needs_choices")
    return checked_rules(rules, found.Rules)

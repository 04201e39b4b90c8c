"""Why this move and not that one: the one way in which every game's coach explains itself.

A game works out facts about each move from the view, and lists the edges that one move has over
another. Hints, guides, the tutor, reviews and verdicts all say the weightiest of those.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from cardlib.cards import Card
from cardlib.game import AnyView, Move, for_and_against
from cardlib.reasons import Reason, of_game

F = TypeVar("F")
V = TypeVar("V", bound=AnyView)


class Taught(NamedTuple):
    """Where an idea is taught: in the part of a page that has this exercise or drill topic."""

    course: str
    page: str
    task: str = ""


class Edge:
    """What one move has that another lacks. Its message calls their cards `this` and `other`."""

    def __init__(self, code: str, taught: Taught, /, **facts: object) -> None:
        self.code, self.taught, self.facts, self.slight = code, taught, facts, False

    def as_slight(self, slight: bool = True) -> "Edge":
        """A slight edge can settle a near thing, but is never given for a large lead."""
        self.slight = slight
        return self

    def between(self, move: Move, other: Move) -> Reason:
        return Reason(self.code, this=move.cards, other=other.cards, **self.facts)


class Choice(ABC, Generic[V, F]):
    """One decision, seen from one view. `F` holds the facts about a move."""

    sensible_move: Callable[[V], Move]
    taught: Taught  # where the decision as a whole is taught
    clear_lead: float  # in the unit of the game's values
    exact = False  # the values are solved, so a tie is a tie, whatever the facts suggest

    def __init__(self, view: V) -> None:
        self.view, self.about = view, cache(self.facts)

    def usual(self) -> Sequence[Move]:
        """The legal moves as the lessons would rank them, with no sampling."""
        first = self.sensible_move(self.view)
        return sorted(self.view.legal_moves(), key=lambda m: (m != first, self.reluctance(m)))

    def reluctance(self, move: Move) -> tuple[int, ...]:
        """Ranks the moves that come after the sensible one, from the least."""
        return ()

    @abstractmethod
    def facts(self, move: Move) -> F: ...

    @abstractmethod
    def edges(self, this: F, other: F) -> Iterator[Edge]:
        """All that favours `this` over `other`, from the weightiest down."""

    def name(self, move: Move) -> Reason | Card:
        """A move as the subject of a sentence."""
        return move.card

    def rivals(self, move: Move, others: Sequence[Move]) -> Sequence[Move]:
        """`others`, with the natural thing to do instead of `move` first."""
        return others

    def figure(self, move: Move, other: Move, lead: float) -> Reason:
        """The last resort, for a real lead that no fact explains."""
        gain = Reason(of_game(self.view.rules.game, "lead"), lead=roughly(lead))
        return Reason("core.only_a_figure", this=self.name(move), other=self.name(other), gain=gain)

    def likeness(self, this: F, other: F) -> Iterator[Reason]:
        """What two moves share, when neither has an edge."""
        return iter(())

    def why_level(self, move: Move, other: Move) -> Reason:
        """Why a move costs nothing this time, though `other` is advised."""
        return Reason("core.comes_out_level", other=self.name(other))

    def match_score(self) -> Reason:
        view, standing = self.view, self.view.standing
        assert standing
        mine, theirs = for_and_against(standing.totals, view.seat, view.rules)
        return Reason("core.match_decides", mine=mine, theirs=theirs, target=standing.target)

    def outcome(self, move: Move, other: Move) -> list[Reason]:
        """What is known for certain to come of the two, to follow a fact."""
        return []

    def edge(self, move: Move, other: Move, lead: float = 0) -> Edge | None:
        """The weightiest edge that could account for such a lead."""
        edges = self.edges(self.about(move), self.about(other))
        return next((e for e in edges if not e.slight or lead < self.clear_lead / 2), None)

    def beats(self, move: Move, other: Move) -> bool:
        """Whether the facts are all on one side."""
        return bool(self.edge(move, other)) and not self.edge(other, move)

    def say(self, *reasons: Reason) -> Reason:
        """In the game's own message, so that its cards are named from its own pack."""
        return Reason(of_game(self.view.rules.game, "sentences"), all=reasons)

    def why_better(self, move: Move, other: Move, lead: float) -> list[Reason]:
        edge = self.edge(move, other, lead)
        if not edge:
            return [self.figure(move, other, lead)]
        return [edge.between(move, other), *self.outcome(move, other)]

    def why_usual(self, move: Move) -> Reason:
        """For the steady bot, which goes by the lessons' rules and has no values to go on."""
        others = self.rivals(move, [other for other in self.usual() if other != move])
        if not others:
            return Reason("core.why_only_move")
        for other in others:
            if edge := self.edge(move, other):
                return self.say(edge.between(move, other))
        habit = Reason("core.only_a_habit", this=self.name(move), other=self.name(others[0]))
        return self.say(habit)


def roughly(number: float) -> float:
    """To as many figures as sampling can support."""
    return round(number, 1) if number >= 0.5 else max(round(number, 2), 0.01)

"""A set deal that seat 0 plays out against the steady bots, and the search for a line that wins."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from cardlib.chance import Chance
from cardlib.game import AnyState, Move, before_the_ending, for_and_against, replay
from cardlib.reasons import Reason, Refusal, of_game, quoted
from cardlib.teaching.coach.advice import Advice
from cardlib.teaching.coach.bots import bot_for, play_on
from cardlib.teaching.table.goal import LEARNER, Goal

# How many of the learner's moves one search may try.
MOST_TRIED = 1500
CARELESS_LINES = 40
MOST_TOLD = 3  # events, of what follows a losing move
Line = tuple[Move, ...]


class Slip(NamedTuple):
    """The last decision from which a win was found: the move made, and one that wins."""

    state: AnyState
    played: Move
    better: Move


class Proof(NamedTuple):
    """A winning line if one was found, and how many of the lines of random moves win."""

    line: Line | None
    careless_wins: int

    @property
    def is_fair(self) -> bool:
        return self.line is not None and 2 * self.careless_wins < CARELESS_LINES

    def __repr__(self) -> str:
        line = "no win found" if self.line is None else f"won by {', '.join(self.line)}"
        careless = f"{self.careless_wins} of {CARELESS_LINES} random lines win"
        return f"<{'fair' if self.is_fair else 'unfair'}: {line}; {careless}>"


class SetDeal(Goal[AnyState]):
    """`goal` is "win", for a score above every other side's, or the least score that will do."""

    def __init__(self, start: AnyState, goal: str | int = "win") -> None:
        if goal != "win" and type(goal) is not int:
            raise Refusal("ui.bad_goal", value=quoted(repr(goal)))
        self.start, self.goal = start, goal
        self.bot = bot_for(start.rules.game, "steady")
        self._known: dict[Line, Line] = {}  # by the moves made so far
        if start.is_over:
            raise Refusal("ui.challenge_is_over")
        if self.after_bots(start).is_over:
            raise Refusal("ui.challenge_has_no_turn")

    def is_met(self, state: AnyState) -> bool:
        mine, theirs = for_and_against(state.scores, LEARNER, state.rules)
        if isinstance(self.goal, int):
            return state.is_over and mine >= self.goal
        return state.is_over and mine > theirs

    def reply(self, state: AnyState) -> Move:
        return self.bot(state.view_to_move())

    def after_bots(self, state: AnyState) -> AnyState:
        return next(s for s in play_on(state, self.bot) if s.to_move in (LEARNER, None))

    def winning_line(self, state: AnyState, most_tried: int = MOST_TRIED) -> Line | None:
        """The learner's moves from `state` to the goal, or None if the search finds none."""
        state = self.after_bots(state)
        if state.moves not in self._known:
            if (line := _Search(self, most_tried).run(state)) is None:
                return None
            turn = state
            for made, move in enumerate(line):
                self._known[turn.moves] = line[made:]
                turn = self.after_bots(turn.play(move))
        return self._known.get(state.moves, ())

    def slip(self, end: AnyState) -> Slip | None:
        """Where the win got away in a deal that was lost."""
        self.winning_line(self.start)
        made = end.moves[len(self.start.moves) :]
        states = replay(self.start, made)
        turns = [(s, m) for s, m in zip(states, made, strict=False) if s.to_move == LEARNER]
        for state, _ in reversed(turns):
            if self.winning_line(state, MOST_TRIED // len(turns)):
                # The learner may have followed that line for a while.
                state, played = [(s, m) for s, m in turns if s.moves in self._known][-1]
                return Slip(state, played, self._known[state.moves][0])
        return None

    def hint(self, state: AnyState) -> Advice:
        """With a fact that favours the move, if there is one. No reason is made up."""
        if not (line := self.winning_line(state)):
            raise Refusal("ui.no_win_found")
        usual = self.bot.decide(view := state.view(LEARNER))
        if usual.move == line[0]:
            return Advice(line[0], 1, usual.reason)
        why = self.bot.why_rather(view, line[0], usual.move)
        return Advice(line[0], 1, why or Reason("ui.starts_a_win"))

    def about(self, state: AnyState, move: Move) -> Advice:
        if self.winning_line(state.play(move)) is not None:
            return Advice(move, 1, Reason("ui.also_wins"))
        why = self.why_lost(Slip(state, move, self.hint(state).move))
        return Advice(move, 0, self._say(Reason("ui.loses_the_goal"), why), cost=1)

    def why_lost(self, slip: Slip) -> Reason:
        """What the winning move has over it. If nothing in sight shows that, what follows it."""
        state, played, better = slip
        if why := self.bot.why_rather(state.view(LEARNER), better, played):
            return why
        seen = len(state.view(LEARNER).events) + 1
        events = self.after_bots(state.play(played)).view(LEARNER).events
        replies = events[seen : before_the_ending(events)][-MOST_TOLD:] or events[seen:][-1:]
        return (
            self._say(Reason("ui.what_follows"), *replies) if replies else Reason("ui.unseen_loss")
        )

    def _say(self, *reasons: Reason) -> Reason:
        return Reason(of_game(self.start.rules.game, "sentences"), all=reasons)

    def proof(self) -> Proof:
        wins = sum(self.is_met(self._careless_end(seed)) for seed in range(CARELESS_LINES))
        return Proof(self.winning_line(self.start), wins)

    def _careless_end(self, seed: int) -> AnyState:
        chance, state = Chance(seed, "careless"), self.after_bots(self.start)
        while not state.is_over:
            state = self.after_bots(state.play(chance.pick(state.legal_moves())))
        return state


class _Search:
    """Depth first, allowing one more departure from the steady bot's own play in each round.

    So the line that it finds is the most natural one, and a long deal is not searched only at its
    far end.
    """

    def __init__(self, deal: SetDeal, most_tried: int) -> None:
        self.deal, self.most_tried = deal, most_tried
        self._options: dict[Line, list[Move]] = {}
        self._reached: dict[Line, AnyState] = {}

    def run(self, state: AnyState) -> Line | None:
        for departures in count():
            tried = len(self._reached)
            if (line := next(self._wins(state, departures), None)) is not None:
                return line
            if len(self._reached) in (tried, self.most_tried):
                break
        return None

    def _wins(self, state: AnyState, departures: int) -> Iterator[Line]:
        if state.is_over:
            yield from [()] if self.deal.is_met(state) else []
            return
        if state.moves not in self._options:
            usual = self.deal.bot(state.view(LEARNER))
            self._options[state.moves] = sorted(state.legal_moves(), key=lambda m: m != usual)
        usual, *others = self._options[state.moves]
        for move in [*others, usual] if departures else [usual]:
            if (path := (*state.moves, move)) not in self._reached:
                if len(self._reached) == self.most_tried:
                    return
                self._reached[path] = self.deal.after_bots(state.play(move))
            for rest in self._wins(self._reached[path], departures - (move != usual)):
                yield (move, *rest)

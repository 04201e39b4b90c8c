"""A match between people and bots, with no widget: turns, hints, undo, and what has been told."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import TypeVar, get_args

from cardlib.cards import Card
from cardlib.chance import checked_seed
from cardlib.game import AnyState, AnyView, Ending, Lasting, Move, Notable
from cardlib.match import AnyMatch
from cardlib.reasons import Reason, Refusal
from cardlib.registry import find_game, history
from cardlib.teaching.bots import Decision, Level, bot_for
from cardlib.teaching.coach import Advice
from cardlib.teaching.review import Graded, advice_on, grade

LEVELS: tuple[Level, ...] = get_args(Level)
# Milliseconds that the browser waits before it asks for a bot's move.
PACES = {"slow": 1800, "normal": 950, "fast": 120}
Settings = dict[str, object]
T = TypeVar("T")


def is_coached(game: str) -> bool:
    return hasattr(find_game(game), "advise")


def told_at_first(events: Sequence[Reason]) -> int:
    """How many of the events come before the ending that is stepped through."""
    return next((n for n, event in enumerate(events) if isinstance(event, Ending)), len(events))


def setting(settings: Settings, name: str, allowed: Collection[T], usual: T) -> T:
    value = settings.get(name, usual)
    if type(value) is not type(usual) or value not in allowed:
        raise Refusal("core.save_damaged", part=name)
    return value


@dataclass
class Hint:
    """The help in one turn: a guide's move, which comes unasked, and the coach's advice."""

    view: AnyView
    guide: Decision | None = None
    advice: tuple[Advice, ...] = ()
    coach: Callable[[AnyView], tuple[Advice, ...]] = advice_on
    queried: Advice | None = None  # the move about which the learner has asked "why not?"

    def ask(self) -> None:
        self.advice = self.coach(self.view)

    def query(self, move: str) -> bool:
        """After a hint, the first try at another move only asks about it. Says whether this did."""
        asked = next((each for each in self.advice[1:] if each.move == move), None)
        if asked is None or asked is self.queried:
            return False
        self.queried = asked
        return True

    def query_cards(self, cards: Collection[Card]) -> None:
        """Ask about the best move that uses just these cards, unless it is the one advised."""
        using = (each for each in self.advice if cards and set(each.move.cards) == set(cards))
        asked = next(using, None)
        self.queried = None if asked and asked.move == self.move else asked

    @property
    def move(self) -> Move | None:
        return self.advice[0].move if self.advice else self.guide.move if self.guide else None


@dataclass
class Session:
    """`sit_down` starts it. `view` is that of the human to move, or of the one who moved last."""

    humans: tuple[int, ...] = (0,)
    guided: bool = False
    takes_back: tuple[str, ...] | None = None  # the only verbs that may be undone, if not all
    unseen_moves: tuple[str, ...] = ()  # verbs that a bot plays at once, since a pause would tell
    level: Level = "steady"
    pace: str = "normal"
    tutor: bool = False
    start: AnyState | None = None  # a set position, behind which nothing is taken back

    def sit_down(self, match: AnyMatch, bot_seed: int | None = None) -> None:
        self.bot_seed, self.seat = checked_seed(bot_seed), min(self.humans, default=0)
        self._arrive(match, {})
        self._moved_at = 0  # how many events came before the human's last move

    def go_to(self, state: AnyState) -> None:
        """Take up the deal at another of its states, with nothing new to tell."""
        seen = {seat: len(state.view(seat).events) for seat in self.humans}
        self._arrive(self.match.back_at(state), seen)
        self._moved_at = self.told

    def state_at(self, view: AnyView) -> AnyState:
        """The earlier state of this deal in which a human saw `view`."""
        return next(state for state in self._earlier_turns() if state.view(view.seat) == view)

    def settings(self) -> Settings:
        bots = {"level": self.level, "pace": self.pace, "bot_seed": str(self.bot_seed)}
        return {**bots, "tutor": self.tutor, "told": self.told}

    def resume(self, match: AnyMatch, settings: Settings) -> None:
        """Take up a saved match, or raise a `Refusal` before anything has changed."""
        seed, told = settings.get("bot_seed", "0"), settings.get("told", 0)
        if not (type(seed) is str and seed.isdecimal() and len(seed) < 50 and type(told) is int):
            raise Refusal("core.save_damaged", part="table")
        self.level, self.pace, self.tutor = (
            setting(settings, "level", LEVELS, self.level),
            setting(settings, "pace", PACES, self.pace),
            setting(settings, "tutor", (False, True), self.tutor),
        )
        self.sit_down(match, int(seed))
        self.told: int = min(max(told, self.told), len(self.view.events))
        self._recall()

    def _recall(self) -> None:
        """Show again what was on show: the last move's events, or the last step of the count."""
        states = self._states()
        earlier = states[:-1] or ([self.start] if self.start else [])
        own = [state for state in earlier if state.to_move == self.seat]
        seen, self._moved_at = (
            len(each[-1].view(self.seat).events) if each else 0 for each in (earlier, own)
        )
        counting = self.told > told_at_first(self.view.events)
        self._seen[self.seat] = self.told - 1 if counting else seen

    def _arrive(self, match: AnyMatch, seen: Mapping[int, int]) -> None:
        """`seen` counts the events that each human has read. A deal's ending is held back."""
        self.match, self._seen = match, dict(seen)
        self.seat = self._viewer(match)
        view = match.state.view(self.seat)
        self.view = replace(view, events=view.events + match.remarks)
        self.told = told_at_first(self.view.events)
        self.doubt: Graded | None = None
        guided = self.guided and self.my_turn
        self.hint = Hint(view, bot_for(view.rules.game).decide(view) if guided else None)

    def _viewer(self, match: AnyMatch) -> int:
        mover = match.state.to_move
        return mover if mover in self.humans else self.seat

    @property
    def my_turn(self) -> bool:
        return self.view.to_move == self.seat

    @property
    def all_told(self) -> bool:
        return self.told == len(self.view.events)

    @property
    def told_view(self) -> AnyView:
        return replace(self.view, events=self.view.events[: self.told])

    @property
    def story(self) -> tuple[Reason, ...]:
        return self.told_view.events

    @property
    def news(self) -> tuple[Reason, ...]:
        return self.view.events[self._seen.get(self.seat, 0) : self.told]

    @property
    def lasting(self) -> tuple[Reason, ...]:
        """What has happened to the human since their last move, and is no longer news."""
        since = self.view.events[self._moved_at : self._seen.get(self.seat, 0)]
        return tuple(e for e in since if isinstance(e, Lasting) and e.seat == self.seat)

    @property
    def pause(self) -> int:
        """Milliseconds to read the news in, before a bot moves."""
        return PACES[self.pace] * (2 if any(isinstance(e, Notable) for e in self.news) else 1)

    def tell_more(self) -> None:
        self._seen[self.seat], self.told = self.told, self.told + 1

    def attempt(self, text: str, anyway: bool = False) -> bool:
        """Play a human's move, or return False if the tutor has a `doubt` about it."""
        if not (self.my_turn or self.view.is_over):
            raise Refusal("ui.wait_your_turn", seat=self.view.to_move)
        move, choice = self.match.state.play(text).moves[-1], len(self.view.legal_moves()) > 1
        watched = self.tutor and is_coached(self.match.rules.game) and choice and not anyway
        told = (self.hint.move, self.hint.queried and self.hint.queried.move)
        if watched and move not in told and (g := grade(self.view, move)).is_clear_mistake:
            self.doubt = g
        else:
            self._moved_at = self.told
            self._play(move)
        return self.doubt is None

    def think_again(self) -> None:
        self.doubt = None

    def _play(self, move: Move) -> None:
        """Play for whoever's turn it is, and let the bots follow with moves that nobody sees."""
        match = self.match.play(move)
        while self._bot_may_move_unseen(match.state):
            if (reply := self._bots_choice(match.state)).verb not in self.unseen_moves:
                break
            match = match.play(reply)
        self._arrive(match, self._seen | {self.seat: self.told})

    def _bot_may_move_unseen(self, state: AnyState) -> bool:
        moves = () if state.to_move in self.humans else state.legal_moves()
        return any(move.verb in self.unseen_moves for move in moves)

    def _bots_choice(self, state: AnyState) -> Move:
        """A partner is never a beginner, however gentle the opponents are."""
        view = state.view(state.to_move or 0)
        partner = any(map(view.is_my_side, self.humans))
        level = "steady" if partner and self.level == "beginner" else self.level
        return bot_for(state.rules.game, level, self.bot_seed)(view)

    def bot_moves(self) -> None:
        self._play(self._bots_choice(self.match.state))

    def next_deal(self) -> None:
        self.sit_down(self.match.next_deal(), self.bot_seed)

    def may_take_back(self) -> bool:
        state, moves = self.match.state, self.match.state.moves
        if self.takes_back is not None:
            return self.my_turn and bool(moves) and moves[-1].verb in self.takes_back
        # Everyone has had a turn within two rounds, so there is no need to replay more.
        return bool(self._earlier_turns(most=2 * state.rules.seats + 2))

    def _states(self, most: int | None = None) -> list[AnyState]:
        """Each state of the deal so far, or only those of its first `most` moves."""
        start = self.start or history(self.match.state, most=0)[0]
        moves = self.match.state.moves[len(start.moves) :][:most]
        return list(accumulate(moves, lambda state, move: state.play(move), initial=start))

    def _earlier_turns(self, most: int | None = None) -> list[AnyState]:
        now = self.match.state.moves
        return [s for s in self._states(most) if s.to_move in self.humans and s.moves != now]

    def take_back(self) -> None:
        """Return to the last time that a human had a choice."""
        turns = self._earlier_turns()
        self.go_to(([each for each in turns if len(each.legal_moves()) > 1] or turns)[-1])

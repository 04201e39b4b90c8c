"""Runs a learner's own bot. Whatever goes wrong in it is a forfeit, told in their terms.

This guards against mistakes and easy tricks. It is no sandbox: the bot runs in our process.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import FrozenInstanceError
from operator import attrgetter
from time import monotonic
from traceback import FrameSummary, walk_tb
from types import FrameType

from cardlib.cards import Card
from cardlib.game import AnyState, AnyView, IllegalMove, Move, T
from cardlib.reasons import Reason, Refusal, quoted
from cardlib.teaching.coach.bots import Bot, Player

MOST_SECONDS = 10
MOST_LETTERS = 200
_CODE, _FACTS = attrgetter("code"), attrgetter("_facts")
_LIBRARIES = sys.stdlib_module_names | {"cardlib"}


class OutOfTime(BaseException):
    """Not an `Exception`, so that a bot's own `except Exception` lets it through."""


class NoBot(Refusal):
    """A file in which no function can be told to be the bot."""


class Forfeit(Refusal):
    """Why a bot lost its place, and the position in which it did."""

    def __init__(
        self,
        name: str,
        cause: Reason,
        state: AnyState,
        seat: int,
        line: FrameSummary | None,
        error: BaseException | None = None,
    ) -> None:
        super().__init__("contest.forfeit", name=name, why=at_line(cause, line))
        self.name, self.cause, self.line, self.error = name, cause, line, error
        self.state, self.view = state, state.view(seat)

    def __repr__(self) -> str:
        return str(self)


class Stopwatch:
    """Stops a learner's code that runs too long. Tracing needs no thread and no signal."""

    def __init__(self) -> None:
        self._until = monotonic() + MOST_SECONDS
        self._last: tuple[FrameType, int] | None = None

    def run(self, code: Callable[..., T], *args: object) -> T:
        before = sys.gettrace()
        sys.settrace(self._trace)  # type: ignore[arg-type]
        try:
            return code(*args)
        finally:
            sys.settrace(before)

    def _trace(self, frame: FrameType, event: str, _: object) -> object:
        if event == "call" and not _is_learners(frame):
            return None
        if event == "line":
            self._last = frame, frame.f_lineno
            if monotonic() > self._until:
                raise OutOfTime
        elif event == "return" and self._last and self._last[0] is not frame:
            self._last = frame, frame.f_lineno  # as in `return helper(view)`
        return self._trace

    def line(self, error: BaseException | None = None) -> FrameSummary | None:
        """The line of the learner's own that raised `error`, or else the last one to run."""
        raised = [*walk_tb(error.__traceback__)] if error else []
        for frame, number in reversed([*filter(None, [self._last]), *raised]):
            if _is_learners(frame):
                return FrameSummary(frame.f_code.co_filename, number, frame.f_code.co_name)
        return None


def _is_learners(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).partition(".")[0] not in _LIBRARIES


def name_of(bot: object) -> str:
    return quoted(bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__))


def ask(bot: Player, state: AnyState, name: str = "") -> Move:
    """The legal move that `bot` makes for the seat to move. Anything else raises `Forfeit`."""
    if (seat := state.to_move) is None:
        raise IllegalMove("core.deal_over")
    view = state.view(seat)
    if type(bot) is Bot:
        with suppress(Exception):  # one made for another game goes on to forfeit
            if (move := bot(view)) in view.legal_moves():
                return move
    loan, watch = _Loan(view), Stopwatch()
    failure: BaseException | None = None
    try:
        verdict = _judged(watch.run(bot, loan.view), state, view)
        if not loan.is_intact():
            verdict = Reason("contest.changed_view")
    except KeyboardInterrupt:
        raise
    except FrozenInstanceError as error:
        verdict, failure = Reason("contest.changed_view"), error
    except BaseException as error:
        verdict, failure = cause_of(error), error
    if isinstance(verdict, Move):
        return verdict
    loan.mend()
    raise Forfeit(name or name_of(bot), verdict, state, seat, watch.line(failure), failure)


class _Loan:
    """A view to lend. Its rules, moves and events are the deal's too, and could be written to.

    The first two are copied. Events are too many to copy for every move, so they are checked.
    """

    def __init__(self, view: AnyView) -> None:
        legal = tuple([Move(move.verb, *move.args) for move in view.legal_moves()])
        self._own, self.view = view, copy(view)
        vars(self.view).update(rules=copy(view.rules), _legal=legal)
        self._codes = [*map(_CODE, view.events)]
        self._facts = [*map(dict.copy, map(_FACTS, view.events))]

    def is_intact(self) -> bool:
        events = self._own.events
        as_told = [*map(_CODE, events)] == self._codes and [*map(_FACTS, events)] == self._facts
        return as_told and vars(self.view) == vars(self._own)

    def mend(self) -> None:
        for event, code, facts in zip(self._own.events, self._codes, self._facts, strict=True):
            type(event).__init__(event, code, **facts)


def _judged(answer: object, state: AnyState, view: AnyView) -> Move | Reason:
    legal = view.legal_moves()
    if answer is None:
        return Reason("contest.no_move")
    if not isinstance(answer, str):
        code = "contest.card_for_move" if isinstance(answer, Card) else "contest.not_text"
        return Reason(code, value=quoted(repr(answer)), example=str(legal[0]))
    text = str.__str__(answer)  # plain text: a subclass could lie about what it equals
    try:
        if text not in legal:
            state.play(text)
    except IllegalMove as error:
        return Reason("contest.illegal", move=quoted(text), why=error.reason)
    return state.read_move(text)


def cause_of(error: BaseException) -> Reason:
    if isinstance(error, NoBot):
        return error.reason
    if isinstance(error, OutOfTime):
        return Reason("contest.out_of_time", seconds=MOST_SECONDS)
    try:
        detail = str(error)
    except Exception:
        detail = ""
    said = f"{type(error).__name__}: {detail}".strip(": .")
    return Reason("contest.raised", error=quoted(said, MOST_LETTERS))


def at_line(cause: Reason, line: FrameSummary | None) -> Reason:
    if line is None:
        return cause
    source = quoted(line.line or "…", MOST_LETTERS)
    return Reason("contest.at_line", cause=cause, n=str(line.lineno), name=line.name, code=source)

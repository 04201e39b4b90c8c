"""The controls of a table at which only bots play."""

from collections.abc import Callable
from functools import partial

from cardlib.reasons import Voice
from cardlib.teaching.seated import Watching
from cardlib.ui.nodes import Child, Node, button, field, h, select


def watch_controls(
    session: Watching, voice: Voice, bot_moves: Callable[[], None], following: bool
) -> list[Child]:
    def step() -> None:
        session.running = False
        bot_moves()

    def run() -> None:
        session.running = True
        bot_moves()

    one_move = button(voice("seats.step"), step, "choice", data_repeats="step", data_onward="move")
    if following or not session.running:
        return [button(voice("seats.run"), run, "primary", key="go", data_run=True), one_move]
    # It has a name, so that it answers even if a bot has moved while the finger came down.
    halt = partial(setattr, session, "running", False)
    pause = button(voice("seats.pause"), halt, "primary", key="go", name="pause")
    return [pause, one_move, h("button", on=bot_moves, hidden=True, data_after=session.pause)]


def hands_menu(session: Watching, voice: Voice, look_at: Callable[[int | None], None]) -> Node:
    options: dict[int | None, str] = {None: voice("seats.all_hands")}
    options |= {n: voice("seats.one_hand", who=name) for n, name in enumerate(voice.seats)}
    chosen = None if session.all_open else session.seat
    menu = select("hands", options, chosen, look_at)
    return field(voice("seats.hands"), menu, voice("seats.hands_note"))

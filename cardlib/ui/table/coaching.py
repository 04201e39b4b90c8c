"""What the coach says at a table: a hint, a warning, and the sign that it is thinking."""

from functools import partial

from cardlib import catalogue
from cardlib.reasons import Reason, Voice, member, of_game
from cardlib.teaching.coach.advice import Advice
from cardlib.teaching.coach.bots import LEVELS, Decision
from cardlib.teaching.coach.choice import roughly
from cardlib.teaching.coach.review import Graded
from cardlib.teaching.table.viewer import PACES
from cardlib.ui.boards.scene import Scene
from cardlib.ui.nodes import Action, Node, button, field, h, select
from cardlib.ui.table.turn import Turn


def level_menu(voice: Voice, label: str, level: str, choose: Action) -> Node:
    names = {each: voice(member("ui.level", each)) for each in LEVELS}
    return field(voice(label), select("level", names, level, choose))


def pace_menu(voice: Voice, pace: str, choose: Action) -> Node:
    names = {each: voice(member("ui.pace", each)) for each in PACES}
    return field(voice("ui.pace"), select("pace", names, pace, choose))


def thinking_sign(voice: Voice) -> Node:
    """The browser shows this from a press on a `data-thinks` control until the answer comes."""
    return h("p.busy", voice("ui.coach_thinking"), key="busy")


def remark(turn: Turn, code: str, on: Advice | Decision, voice: Voice, also: str = "hint") -> Node:
    """A sentence that names a move, and then the reason."""
    return h("p", h("b", voice(code, move=turn.name(on.move))), " ", voice(on.reason), also=also)


def cost_of(graded: Graded) -> Reason:
    """A game, or one of its options, may count in something other than plain points."""
    rules = graded.view.rules
    own = of_game(rules.game, "cost")
    codes = (*(member(own, option) for option in rules.changed()), own, "ui.cost")
    code = next(each for each in codes if catalogue.has("en", each))
    return Reason(code, cost=roughly(graded.played.cost))


def hint_button(turn: Turn, voice: Voice) -> Node:
    ask = turn.hint.ask if turn.view.legal_moves() and not turn.hint.advice else None
    return button(voice("ui.ask_hint"), ask, "quiet", key="hint", data_hint=True, data_thinks=True)


def hint_lines(turn: Turn, scene: Scene) -> list[Node | None]:
    """The best move, or how another compares. Until a hint is asked for, the guide's move."""
    voice, hint = scene.voice, turn.hint
    if not hint.advice:
        return [remark(turn, "ui.suggestion", hint.guide, voice)] if hint.guide else []
    if asked := hint.queried:
        code = "ui.fine_too" if asked.good else "ui.why_not"
        play = button(
            voice("ui.play_it"), partial(turn.attempt, asked.move), "choice", data_anyway=True
        )
        # Cards that are picked up already have a button to play them.
        return [remark(turn, code, asked, voice), None if turn.picked else h(".controls", play)]
    invitation = h("p.count", voice("ui.ask_why_not")) if turn.view.legal_moves()[1:] else None
    return [remark(turn, "ui.suggestion", hint.advice[0], voice), invitation]


def insight(turn: Turn, scene: Scene) -> Node | None:
    """More from the coach, which goes below the table so that the table still fits a phone."""
    return turn.board.insight(turn.view, scene) if turn.hint.advice else None

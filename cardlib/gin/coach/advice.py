"""The Gin coach: each move's value, joined to its reason."""

from cardlib.game import Move
from cardlib.gin.coach.values import SLACK, values
from cardlib.gin.coach.why_discard import Discards
from cardlib.gin.coach.why_draw import Draws
from cardlib.gin.view import GinView
from cardlib.reasons import Reason
from cardlib.teaching.coach import Advice, ranked

CLEAR_MISTAKE = Draws.clear_lead


def advise(view: GinView) -> tuple[Advice, ...]:
    """Every legal move, best first, with the points that it can expect and a reason."""
    if not view.legal_moves():
        return ()
    if view.phase == "discard":
        return ranked(values(view), Discards(view), SLACK)
    return ranked(values(view), Draws(view), SLACK)


def why_usual(view: GinView, move: Move) -> Reason:
    return (Discards(view) if view.phase == "discard" else Draws(view)).why_usual(move)

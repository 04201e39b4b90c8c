"""A set deal to play out, with a goal."""

from itertools import pairwise

from cardlib.game import AnyState, State
from cardlib.match import AnyMatch
from cardlib.reasons import Reason, Voice, sentences
from cardlib.storage.marks import Mark
from cardlib.teaching.table.challenge import Proof, SetDeal, Slip
from cardlib.teaching.table.goal import LEARNER
from cardlib.teaching.table.seating import Seating, Settings
from cardlib.teaching.table.viewer import Viewer
from cardlib.ui.boards.base import AnyBoard
from cardlib.ui.nodes import Child, Node, button, h
from cardlib.ui.panel import Trait
from cardlib.ui.table.keeper import Keeper
from cardlib.ui.table.stage import Stage, table_for

# Cruce has two kinds of points, so its goals say which.
_GOALS = {"cruce": ("ui.goal_outscore", "ui.goal_game_points")}


class Challenge(Stage):
    keeper: Keeper
    mark: Mark

    def __init__(
        self, voice: Voice, board: AnyBoard, slug: str, deal: SetDeal, lesson: str
    ) -> None:
        self.slug, self.deal, self.mark = slug, deal, Mark(self.store, lesson, slug)
        self.keeper = Keeper(self, f"{lesson}#challenge:{slug}", self)
        # The set position is drawn at once, so that a notebook shows it before any browser does.
        self.viewer = Viewer(table_for(board, Seating(), deal))
        self.begin()
        super().__init__(voice, board, self.viewer)

    def proof(self) -> Proof:
        return self.deal.proof()

    def traits(self) -> dict[str, Trait]:
        own = {"answer": Trait(self._own_moves), "done": Trait(lambda: self.mark.done)}
        return own | super().traits()

    def _own_moves(self) -> tuple[str, ...] | None:
        played = pairwise(self.table.line[: self.table.at + 1])
        return tuple(now.moves[-1] for then, now in played if then.to_move == LEARNER) or None

    def begin(self) -> None:
        self.viewer.resume(self.deal.start, {})

    def current(self) -> tuple[AnyState, Settings]:
        return self.table.state, {"told": self.viewer.told}

    def resume(self, game: AnyState | AnyMatch, settings: Settings) -> None:
        """A try at some other position, from before the lesson was edited, is passed over."""
        if isinstance(game, State) and self.deal.leads_to(game):
            self.viewer.resume(game, {"told": settings.get("told", 0)})
        else:
            self.begin()

    def _new_turn(self) -> None:
        super()._new_turn()
        state = self.table.state
        self.slip = self.deal.slip(state) if state.is_over and not self._earns_mark() else None

    def _onward(self) -> list[Child]:
        back = self.slip and self._doing(self.table.go_to, self.table.line.index(self.slip.state))
        to_slip = back and button(self.voice("ui.back_to_slip"), back, "choice", data_slip=True)
        return [self._again_button(), to_slip, self._review_buttons()]

    def _slipped(self, slip: Slip) -> Reason:
        move = self.board.move_name(slip.state.view(LEARNER), slip.played)
        return sentences(Reason("ui.win_slipped", move=move), self.deal.why_lost(slip))

    def _outcome(self) -> list[Child]:
        if self._earns_mark():
            return [h("p.finale", self.voice("ui.goal_met"), data_goal="met")]
        where = self.slip and self.voice(self._slipped(self.slip))
        return [h("p.wrong", h("b", self.voice("ui.goal_missed")), " ", where, data_goal="missed")]

    def _goal(self) -> Reason:
        to_win, to_score = _GOALS.get(self.board.game, ("ui.goal_win", "ui.goal_points"))
        return Reason(to_win) if self.deal.goal == "win" else Reason(to_score, n=self.deal.goal)

    def draw(self) -> Node:
        if self.review:
            return self._draw_review(self.review, "challenge")
        voice = self.voice
        again = None if self.viewer.way_back() is None else self._doing(self.table.go_to, 0)
        done = self.mark.done and h("span.done", voice("ui.done"))
        restart = button(voice("ui.start_over"), again, "quiet", name="restart", data_restart=True)
        return self._box(
            "challenge",
            h(".head", h("span.kind", voice("ui.challenge")), done),
            self.keeper.notices(),
            h("p.prompt", voice(self._goal())),
            self._stage(restart),
            self._switches(),
            self._story(),
        )

    def __repr__(self) -> str:
        return f"Challenge({self.slug}, {self.deal.start.view(LEARNER)}, goal={self.deal.goal!r})"

"""A set deal to play out, with a goal."""

from functools import partial

from cardlib.game import AnyState, AnyView, State
from cardlib.match import AnyMatch
from cardlib.reasons import Reason, Refusal, Voice
from cardlib.registry import find_game
from cardlib.storage.progress import GAME
from cardlib.teaching.challenge import BOT_SEED, LEARNER, Proof, SetDeal, Slip
from cardlib.teaching.coach import Advice
from cardlib.teaching.session import Session, Settings
from cardlib.ui.boards.base import AnyBoard
from cardlib.ui.exercises.marks import Mark
from cardlib.ui.nodes import Child, Node, button, h
from cardlib.ui.table.stage import Stage, lead_on

# Cruce has two kinds of points, so its goals say which.
_GOALS = {"cruce": ("ui.goal_outscore", "ui.goal_game_points")}


class Challenge(Stage):
    def __init__(
        self, voice: Voice, board: AnyBoard, slug: str, deal: SetDeal, lesson: str
    ) -> None:
        self.slug, self.deal, self.board = slug, deal, board
        self.session = Session((LEARNER,), unseen_moves=board.unseen_moves, start=deal.start)
        self.voice = voice
        # The set position is drawn at once, so that a notebook shows it before any browser does.
        self.begin()
        key = f"{GAME}{lesson}#challenge:{slug}"
        super().__init__(self.voice, board, self.session, Mark(lesson, slug), key, False)

    def proof(self) -> Proof:
        return self.deal.proof()

    def _match_at(self, state: AnyState) -> AnyMatch:
        match: AnyMatch = find_game(state.rules.game).Match(state.rules, 0).back_at(state)
        return match

    def begin(self) -> None:
        self.session.sit_down(self._match_at(self.deal.start), BOT_SEED)
        self.session.go_to(self.deal.start)
        self._new_turn()

    def current(self) -> tuple[AnyState, Settings]:
        return self.match.state, {"told": self.session.told}

    def resume(self, game: AnyState | AnyMatch, settings: Settings) -> None:
        """A try at some other position, from before the lesson was edited, is passed over."""
        start = self.deal.start
        if not (
            isinstance(game, State)
            and (game.rules, game.setup) == (start.rules, start.setup)
            and game.moves[: len(start.moves)] == start.moves
        ):
            return self.begin()
        told = {"told": settings.get("told", 0), "bot_seed": str(BOT_SEED)}
        self.session.resume(self._match_at(game), told)
        return self._new_turn()

    def _new_turn(self) -> None:
        super()._new_turn()
        state, self.session.hint.coach = self.match.state, self._winning_move
        self.slip = self.deal.slip(state) if state.is_over and not self._earns_mark() else None

    def _winning_move(self, view: AnyView) -> tuple[Advice, ...]:
        if not (line := self.deal.winning_line(self.match.state)):
            raise Refusal("ui.no_win_found")
        return (Advice(line[0], 1, self.deal.reason_for(self.match.state, line[0])),)

    def _earns_mark(self) -> bool:
        return self.deal.is_met(self.match.state)

    def _go_to(self, state: AnyState) -> partial[None]:
        return partial(self._do, partial(self.session.go_to, state))

    def _onward(self) -> list[Child]:
        voice, again = self.voice, self._go_to(self.deal.start)
        if self._earns_mark():
            return [button(voice("ui.play_it_again"), again, "quiet", data_onward="again")]
        back = self._go_to(self.slip.state) if self.slip else None
        return [
            lead_on(voice("ui.challenge_again"), again, data_onward="again"),
            button(voice("ui.back_to_slip"), back, "choice", data_slip=True) if back else None,
        ]

    def _slipped(self, slip: Slip) -> Reason:
        move = self.board.move_name(slip.state.view(LEARNER), slip.played)
        return Reason("ui.win_slipped", move=move)

    def _outcome(self) -> list[Child]:
        if self._earns_mark():
            return [h("p.finale", self.voice("ui.goal_met"), data_goal="met")]
        where = self.slip and self.voice(self._slipped(self.slip))
        return [h("p.wrong", h("b", self.voice("ui.goal_missed")), " ", where, data_goal="missed")]

    def _goal(self) -> Reason:
        to_win, to_score = _GOALS.get(self.board.game, ("ui.goal_win", "ui.goal_points"))
        return Reason(to_win) if self.deal.goal == "win" else Reason(to_score, n=self.deal.goal)

    def draw(self) -> Node:
        voice, start = self.voice, self.deal.start
        again = self._go_to(start) if self.session.may_take_back() else None
        done = self.mark.done and h("span.done", voice("ui.done"))
        restart = button(voice("ui.start_over"), again, "quiet", name="restart", data_restart=True)
        return self._box(
            "challenge",
            h(".head", h("span.kind", voice("ui.challenge")), done),
            self.notices(),
            h("p.prompt", voice(self._goal())),
            self._stage(restart),
            self._story(),
        )

    def __repr__(self) -> str:
        return f"Challenge({self.slug}, {self.deal.start.view(LEARNER)}, goal={self.deal.goal!r})"

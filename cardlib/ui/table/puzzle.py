"""The puzzle of the day, on the table that matches and challenges use."""

from dataclasses import replace
from datetime import date
from functools import partial

from cardlib.game import AnyState, AnyView, Move, State
from cardlib.match import AnyMatch
from cardlib.reasons import Reason, Refusal, Voice, member
from cardlib.storage.marks import Mark
from cardlib.storage.saves import Chosen
from cardlib.teaching.table.puzzle import GAMES, puzzle_of
from cardlib.teaching.table.seating import Seating, Settings
from cardlib.teaching.table.table import setting
from cardlib.teaching.table.viewer import Viewer
from cardlib.ui.boards import board_for
from cardlib.ui.boards.scene import Scene
from cardlib.ui.nodes import Child, Node, button, h
from cardlib.ui.table.choices import among
from cardlib.ui.table.keeper import Keeper
from cardlib.ui.table.puzzle_days import PREFIX, Days, fragment_for
from cardlib.ui.table.sharing import link_box
from cardlib.ui.table.stage import Stage, lead_on, table_for


class DailyPuzzle(Stage):
    keeper: Keeper

    def __init__(self, voice: Voice, lesson: str) -> None:
        self.days = Days(self.store)
        self.game, self.day = GAMES[0], self.store.today
        self._is_set_out = self._sharing = False
        self.mark = Mark(self.store, lesson, "puzzle")
        self.keeper = Keeper(self, f"{lesson}#puzzle", self)
        super().__init__(voice, board_for(self.game))
        self.reads += self.days.keys

    def begin(self) -> None:
        """With the first of today's puzzles that is not solved yet."""
        self._set_out(self._unsolved(self.store.today) or GAMES[0], self.store.today)

    def _unsolved(self, day: date) -> str | None:
        return next((game for game in GAMES if not self.days.is_solved(game, day)), None)

    def _set_out(self, game: str, day: date, saved: AnyState | None = None) -> None:
        self.game, self.day, self.puzzle = game, day, puzzle_of(game, day)
        self.voice, self._is_set_out = self.voice_in(game), True
        self.use(board_for(game))
        viewer = Viewer(table := table_for(self.board, Seating(), self.puzzle))
        table.sit_down(saved if saved and self.puzzle.leads_to(saved) else self.puzzle.start)
        table.go_to(table.at)
        self.follow(viewer)

    def _choose(self, game: str, day: date) -> None:
        if (game, day) != (self.game, self.day):
            self._set_out(game, day)
        self.keeper.keep()

    def current(self) -> tuple[AnyState, Settings]:
        return self.table.state, {"day": str(self.day), "played_on": str(self.store.today)}

    def resume(self, game: AnyState | AnyMatch, settings: Settings) -> None:
        """A new day starts with its own puzzle."""
        if not isinstance(game, State) or settings.get("played_on") != str(self.store.today):
            return self.begin()
        name = setting({"game": game.rules.game}, "game", GAMES, self.game)
        return self._set_out(name, self.days.read_day(str(settings.get("day"))), game)

    def start(self) -> None:
        """Only the puzzle that will be shown is looked for."""
        self.stored_elsewhere()
        if not self._is_set_out:
            self.begin()
        self.keeper.started()

    def stored_elsewhere(self) -> None:
        self.keeper.follow()
        if not self.store.fragment.startswith(PREFIX):
            return
        try:
            game, day = self.days.read_link(self.store.fragment)
        except Refusal as refusal:
            self.keeper.notice = (refusal.reason, "wrong")
        else:
            self._set_out(game, day, self.table.state if self._is_set_out else None)
            self.keeper.keep()
        self.scroll_into_view(link_is_used=True)

    def _new_turn(self) -> None:
        super()._new_turn()
        self.refuted: Move | None = None
        self.viewer.told = len(self.viewer.view.events)

    def choices(self) -> Chosen:
        return super().choices() | {"refuted": self.refuted or ""}

    def restore(self, chosen: Chosen, is_same_position: bool) -> None:
        super().restore(chosen, is_same_position)
        moves = self.viewer.view.legal_moves() if is_same_position else ()
        self.refuted = among(moves, chosen.get("refuted"))

    def _moved(self) -> None:
        super()._moved()
        if self._earns_mark():
            self.days.note_solved(self.game, self.day)

    def _move(self, text: str, anyway: bool = False) -> None:
        """A move that lets the goal go is refuted first, and played only if the learner insists."""
        state, puzzle, self.refuted = self.match.state, self.puzzle, None
        if puzzle.is_finished(state):
            raise Refusal("puzzle.is_over")
        if self.viewer.my_turn and not anyway:
            after = state.play(text)
            if not puzzle.can_win(after) and puzzle.can_win(state):
                self.refuted, self.turn.picked = after.moves[-1], []
                self.turn.hint.advice = ()
                return
        super()._move(text)

    def _scene(self) -> Scene:
        state = self.match.state
        return replace(
            super()._scene(), open_hands=state.hands, open_stock=self.puzzle.open_stock(state)
        )

    def _controls(self, view: AnyView, scene: Scene) -> Child:
        if self.puzzle.is_finished(self.match.state):
            return self._onward()
        if self.refuted and not self.turn.picked:
            again = partial(setattr, self, "refuted", None)
            anyway = partial(self._move, self.refuted, anyway=True)
            return [
                button(self.voice("ui.challenge_again"), again, "primary", data_rethink=True),
                button(self.voice("ui.play_anyway"), anyway, "choice", data_anyway=True),
            ]
        return super()._controls(view, scene)

    def _onward(self) -> list[Child]:
        game, onward = self._unsolved(self.day), None
        if self._earns_mark() and game and game != self.game:
            label = self.voice("puzzle.next", game=Reason(member("puzzle.game", game)))
            onward = lead_on(label, partial(self._choose, game, self.day), data_onward="next")
        return [onward, self._again_button(), self._review_buttons()]

    def _said(self, view: AnyView, scene: Scene) -> list[Child]:
        if self.puzzle.is_finished(self.match.state):
            return self._outcome()
        if self.refuted and not (self.turn.picked or self.turn.hint.advice):
            return self._refutation("puzzle.not_that", self.match.state, self.refuted, "wrong")
        return super()._said(view, scene)

    def _outcome(self) -> list[Child]:
        voice, puzzle = self.voice, self.puzzle
        verdict = voice(puzzle.verdict(self.match.state))
        if not self._earns_mark():
            return [h("p.wrong", h("b", voice("ui.goal_missed")), " ", verdict, data_goal="missed")]
        usual = puzzle.usual_move(puzzle.start)
        return [
            h("p.right", h("b", voice("puzzle.solved")), " ", verdict, data_goal="met"),
            self._refutation("puzzle.the_usual", puzzle.start, usual, "why")[0],
        ]

    def _refutation(self, code: str, state: AnyState, move: Move, also: str) -> list[Child]:
        voice, scene = self.voice, Scene(self.voice)
        sentences, tricks = self.puzzle.story_of(state, move)
        name = self.board.move_name(state.view(self.viewer.seat), move)
        words = [h("b", voice(code, move=name)), " ", voice("core.sentences", all=sentences)]
        laid_out = [
            h(
                "li",
                scene.fan(cards, "small", data_fly=None),
                h("span.count", voice("puzzle.trick_to", seat=seat, n=points)),
            )
            for cards, seat, points in tricks
        ]
        return [
            h("p", words, also=also, key=move, data_refuted=move),
            h("ol.line", laid_out, aria_label=voice("puzzle.best_play")) if tricks else None,
        ]

    def _game_button(self, game: str) -> Node:
        solved = self.days.is_solved(game, self.day)
        return button(
            [self.voice(member("puzzle.game", game)), solved and h("span.done", "✓")],
            partial(self._choose, game, self.day),
            aria_pressed=str(game == self.game).lower(),
            data_game=game,
            data_solved=solved,
        )

    def _link(self) -> Node | None:
        if not self.store.page:
            return None
        link, show = (
            f"{self.store.page}#{fragment_for(self.game, self.day)}",
            partial(setattr, self, "_sharing", True),
        )
        if self._sharing:
            return link_box(link, self.voice)
        return h(".controls", button(self.voice("puzzle.share"), show, "quiet", name="share"))

    def placeholder(self) -> Node:
        return self.waiting("")

    def draw(self) -> Node:
        voice = self.voice
        if self.review:
            return self._draw_review(self.review, "puzzle")
        return h(
            ".box.puzzle",
            self.keeper.unkept_line(),
            self.days.chooser(voice, self.game, self.day, partial(self._choose, self.game)),
            h(".controls.games", map(self._game_button, GAMES)),
            self.keeper.notices(),
            h("p.prompt", voice(self.puzzle.goal)),
            self._stage(),
            self._switches(),
            self._link(),
            data_puzzle=f"{self.game}/{self.day}",
        )

    def __repr__(self) -> str:
        return f"DailyPuzzle({', '.join(GAMES)})"

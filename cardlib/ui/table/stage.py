"""A learner at a table with bots. `Session` runs the game; this draws it, and takes the moves."""

from collections.abc import Callable
from functools import partial

from cardlib.game import AnyState, AnyView
from cardlib.match import AnyMatch
from cardlib.reasons import Voice, of_game
from cardlib.teaching.session import Session, is_coached
from cardlib.ui.boards.base import AnyBoard
from cardlib.ui.boards.scene import Scene, voice_at
from cardlib.ui.exercises.marks import Mark
from cardlib.ui.nodes import Child, Node, button, fold, h, status
from cardlib.ui.panel import Place
from cardlib.ui.practice.mistakes import keep_mistake
from cardlib.ui.table.coaching import hint_button, hint_lines, insight, remark, thinking_sign
from cardlib.ui.table.keeping import Keeping
from cardlib.ui.table.turn import Turn

# The button that leads on from the end of a deal.
lead_on = partial(button, also="primary", key="go", data_focus=True)


class Stage(Keeping):
    """What a match and a challenge share. They differ in how a deal ends, and in what is around."""

    def __init__(
        self,
        voice: Voice,
        board: AnyBoard,
        session: Session,
        mark: Mark,
        key: str,
        takes_links: bool,
    ) -> None:
        self.board, self.session, self.mark = board, session, mark
        self.coached = is_coached(board.game)
        super().__init__(voice, key, takes_links, reads=mark.keys)

    @property
    def match(self) -> AnyMatch:
        return self.session.match

    def _earns_mark(self) -> bool:
        raise NotImplementedError

    def _onward(self) -> list[Child]:
        """The buttons once all of a deal has been told."""
        raise NotImplementedError

    def _outcome(self) -> list[Child]:
        """The last words, once all of a deal has been told."""
        raise NotImplementedError

    def stored_elsewhere(self, stored: dict[str, str]) -> None:
        self.mark.read(stored)
        super().stored_elsewhere(stored)

    def place(self) -> Place:
        asked = hasattr(self, "turn") and self.turn.hint.advice
        return {"hint": len(self.session.view.events)} if asked else {}

    def return_to(self, place: Place) -> None:
        session = self.session
        if self.coached and session.my_turn and place.get("hint") == len(session.view.events):
            session.hint.ask()

    def _table_voice(self) -> Voice:
        return voice_at(self.voice, self.match.rules, self.session.seat)

    def _new_turn(self) -> None:
        self.voice = self._table_voice()
        self.turn = Turn(self.board, self.session.hint, lambda move: self._move(move))

    def _moved(self) -> None:
        """Follow the session to its new position."""
        self._new_turn()
        if self._earns_mark():
            self.mark.earn(self)
        self.keep()

    def _do(self, step: Callable[[], None]) -> None:
        step()
        self._moved()

    def _move(self, text: str, anyway: bool = False) -> None:
        if self.session.attempt(text, anyway):
            self._moved()

    def _remember_mistake(self, before: AnyState) -> None:
        keep_mistake(self, before)

    def _play_anyway(self, move: str) -> None:
        self._remember_mistake(self.match.state)
        self._move(move, anyway=True)

    def _think_again(self) -> None:
        """It is still the same turn, so a call that was made in it stands."""
        self.session.think_again()
        self.turn.picked = []

    def _tell_more(self) -> None:
        self.session.tell_more()
        self.keep()

    def _count_on(self) -> Node:
        label = self.voice(of_game(self.board.game, "count_on"))
        return lead_on(label, self._tell_more, data_onward="count")

    def _controls(self, view: AnyView, scene: Scene) -> Child:
        voice, session = self.voice, self.session
        if view.is_over:
            return self._onward() if session.all_told else self._count_on()
        if session.doubt:
            anyway = partial(self._play_anyway, session.doubt.played.move)
            rethink = partial(button, data_rethink=True, data_focus=True)
            return [
                rethink(voice("ui.think_again"), self._think_again, "primary"),
                button(voice("ui.play_anyway"), anyway, "choice", data_anyway=True),
            ]
        if session.my_turn:
            return self.turn.controls(scene)
        return self._wait_for_bot()

    def _wait_for_bot(self) -> Child:
        voice, session = self.voice, self.session
        bot_moves = partial(self._do, session.bot_moves)
        if self.following:
            return button(voice("ui.play_here"), bot_moves, "primary", data_here=True)
        hurry = button(voice("ui.hurry"), bot_moves, "quiet", data_after=session.pause, key="hurry")
        return [h("span.thinking", voice("ui.thinking", seat=session.view.to_move)), hurry]

    def _news(self) -> Child:
        return self.voice("core.sentences", all=self.session.news)

    def _prompt(self, view: AnyView) -> str:
        return self.voice(self.board.prompt(view))

    def _said(self, view: AnyView, scene: Scene) -> list[Child]:
        voice, session = self.voice, self.session
        if session.doubt:
            _, played, best = session.doubt
            return [
                remark(self.turn, "ui.tutor_warns", played, voice, "wrong"),
                h("p.hint", h("b", voice("ui.suggestion", move=self.turn.name(best.move)))),
            ]
        if session.hint.queried and not self.complaint_line():
            return [*hint_lines(self.turn, scene)]
        lasting = session.lasting and h("p.lasting", voice("core.sentences", all=session.lasting))
        said: list[Child] = [lasting or None]
        said.append(self.complaint_line() or self._news())
        if view.is_over and session.all_told:
            return [*said, *self._outcome()]
        if not session.my_turn:
            return said
        # A hint says what to do, and a phone has no room to say it twice.
        ask = None if session.hint.advice else h("p.ask", self._prompt(view))
        return [*said, ask, *hint_lines(self.turn, scene)]

    def _scene(self) -> Scene:
        return Scene(self.voice, match=self.match)

    def _touchable(self, scene: Scene) -> Scene:
        return self.turn.scene(scene)

    def _stage(self, *more_help: Child) -> Node:
        voice, session = self.voice, self.session
        view, scene = session.told_view, self._touchable(self._scene())
        table = h(
            ".stage",
            self.board.draw(view, scene),
            h(".controls.moves", self._controls(view, scene)),
            status(*self._said(view, scene), thinking_sign(voice), also="roomy"),
            data_table=True,
        )
        undo = partial(self._do, session.take_back) if session.may_take_back() else None
        help_row = h(
            ".controls.help",
            self.coached and bool(session.humans) and hint_button(self.turn, voice),
            button(voice("ui.take_back"), undo, "quiet", key="undo", name="undo", data_undo=True),
            more_help,
        )
        stage = h(".stage", table, help_row, insight(self.turn, scene))
        return h(".split", stage, self.board.reference(view, scene))

    def _story(self) -> Node:
        events = self.session.story[-60:]
        return fold(self.voice("ui.story"), h("ol.story", (h("li", self.voice(e)) for e in events)))

    def _box(self, kind: str, *children: Child) -> Node:
        return h(".box", children, also=kind, data_task=self.mark.standing)

"""A `Stage` for any seating: it covers the table between people, and lets bots be watched."""

from collections import defaultdict
from dataclasses import replace
from functools import partial

from cardlib.game import AnyState, AnyView
from cardlib.reasons import Voice
from cardlib.teaching.referee import Forfeit
from cardlib.teaching.seated import OpenTable, Passing, Seated, Watching
from cardlib.teaching.seating import Seating
from cardlib.ui.boards.base import AnyBoard
from cardlib.ui.boards.scene import Scene
from cardlib.ui.exercises.marks import Mark
from cardlib.ui.nodes import Child, Node, button, h
from cardlib.ui.table.cover import Cover
from cardlib.ui.table.names import room_voice, seat_voice
from cardlib.ui.table.stage import Stage, lead_on
from cardlib.ui.table.watching import watch_controls


def session_for(seating: Seating, board: AnyBoard, guided: bool) -> Seated:
    several = Passing if board.hides_cards else OpenTable
    kind = {0: Watching, 1: Seated}.get(len(seating.people), several)
    return kind(seating.humans, guided, board.takes_back, board.unseen_moves, seating=seating)


class Company(Stage):
    session: Seated

    def __init__(
        self, voice: Voice, board: AnyBoard, session: Seated, mark: Mark, key: str, links: bool
    ) -> None:
        # A board remembers how its player sorts their hand, so each seat has its own.
        self._boards = defaultdict(type(board), {0: board})
        super().__init__(voice, board, session, mark, key, links)

    @property
    def is_alone(self) -> bool:
        """Whether the match is one person's, against bots."""
        return len(self.session.seating.people) == 1

    @property
    def forfeit(self) -> Forfeit | None:
        """What has stopped play, if a bot has: a notebook may look at its `state` and `view`."""
        return self.session.forfeit if hasattr(self, "turn") else None

    @property
    def scorer(self) -> Voice:
        """For the scores, which must not change sides when the device changes hands."""
        rules, seating = self.match.rules, self.session.seating
        return self.voice if self.is_alone else room_voice(self.voice, rules, seating)

    def _table_voice(self) -> Voice:
        session, rules = self.session, self.match.rules
        if session.is_public:
            return room_voice(self.voice, rules, session.seating)
        return seat_voice(self.voice, rules, session.seating, session.seat)

    def _new_turn(self) -> None:
        self.board, self.cover = self._boards[self.session.seat], Cover()
        if self.session.covered:
            self._shared = None  # a link holds every hand, and was for whoever asked for it
        super()._new_turn()

    def _remember_mistake(self, before: AnyState) -> None:
        """Practice belongs to the device's owner, and nothing says which seat is theirs."""
        if self.is_alone:
            super()._remember_mistake(before)

    def _after_forfeit(self) -> list[Child]:
        raise NotImplementedError

    def _controls(self, view: AnyView, scene: Scene) -> Child:
        session, voice = self.session, self.voice
        if session.forfeit:
            stand_in = partial(self._do, session.stand_in)
            return [
                *self._after_forfeit(),
                button(voice("seats.stand_in"), stand_in, "choice", data_stand_in=True),
            ]
        if isinstance(session, Watching) and not view.is_over:
            bot_moves = partial(self._do, session.bot_moves)
            return watch_controls(session, voice, bot_moves, self.following)
        if isinstance(session, Passing) and session.next_person is not None:
            label = voice("seats.pass_to", who=voice.show(session.next_person, "seat"))
            return lead_on(label, partial(self._do, session.cover), data_onward="pass")
        return super()._controls(view, scene)

    def _news(self) -> Child:
        """Several turns' news can be long, so it scrolls, and shows its end first."""
        news = self.session.news
        if not isinstance(self.session, Passing) or len(news) < 3:
            return super()._news()
        said, label = h("p", super()._news()), self.voice("seats.catch_up")
        return h(".catch-up", said, tabindex=0, role="group", aria_label=label)

    def _prompt(self, view: AnyView) -> str:
        prompt, who = super()._prompt(view), self.voice.show(view.seat, "seat")
        is_open = isinstance(self.session, OpenTable)
        return self.voice("seats.to_one", who=who, words=prompt) if is_open else prompt

    def _said(self, view: AnyView, scene: Scene) -> list[Child]:
        if forfeit := self.session.forfeit:
            why = h("p.wrong", self.voice(forfeit.reason), data_forfeit=True)
            return [h(".forfeit", why, tabindex=0, role="group", aria_label=forfeit.name)]
        said = super()._said(view, scene)
        if isinstance(self.session, Watching) and not (view.is_over or self.session.running):
            who = self.voice.show(view.to_move, "seat")
            said.append(h("p.ask", self.voice("seats.next_to_move", who=who)))
        return said

    def _scene(self) -> Scene:
        session, scene = self.session, super()._scene()
        if isinstance(session, Watching):
            return replace(scene, open_hands=self.match.state.hands if session.all_open else ())
        if isinstance(session, Passing) and session.is_public:
            return replace(scene, covered=frozenset(range(self.match.rules.seats)))
        return scene

    def _touchable(self, scene: Scene) -> Scene:
        return super()._touchable(scene) if self.session.humans else scene

    def _stage(self, *more_help: Child) -> Node:
        session, voice = self.session, self.voice
        if not (isinstance(session, Passing) and session.covered):
            return super()._stage(*more_help)
        if session.next_person is None:
            return self.cover.draw(voice, voice("seats.bots_first"), self._wait_for_bot())
        return self.cover.for_person(voice, session.next_person, partial(self._do, session.uncover))

"""Draws one viewer's side of a table, and takes their moves."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cardlib.game import AnyState, AnyView, Move
from cardlib.match import AnyMatch
from cardlib.reasons import Reason, Voice, of_game
from cardlib.storage.marks import Mark
from cardlib.storage.saves import Chosen
from cardlib.teaching.coach.review import grade, is_coached
from cardlib.teaching.table.goal import AnyGoal
from cardlib.teaching.table.seating import Seating
from cardlib.teaching.table.table import Table
from cardlib.teaching.table.viewer import Viewer
from cardlib.ui.boards.base import AnyBoard
from cardlib.ui.boards.scene import Scene
from cardlib.ui.nodes import Action, Child, Node, button, checkbox, fold, h, status, timer
from cardlib.ui.panel import Panel, Trait
from cardlib.ui.table.choices import among
from cardlib.ui.table.coaching import hint_button, hint_lines, insight, remark, thinking_sign
from cardlib.ui.table.cover import Cover
from cardlib.ui.table.cues import cues, moments, sound_switch
from cardlib.ui.table.keeper import Keeper
from cardlib.ui.table.mistakes import keep_mistake
from cardlib.ui.table.names import room_voice, seat_voice
from cardlib.ui.table.review import Review
from cardlib.ui.table.turn import Turn
from cardlib.ui.table.watching import Watching

# The button that leads on from the end of a deal.
lead_on = partial(button, also="primary", key="go", data_focus=True)


def table_for(board: AnyBoard, seating: Seating, goal: AnyGoal | None = None) -> Table:
    return Table(seating, board.hides_cards, board.takes_back, board.unseen_moves, goal)


class Stage(Panel):
    """Several may follow one table. A match, a challenge and a puzzle add what goes round it."""

    keeper: Keeper | None = None
    mark: Mark | None = None
    review: Review | None = None
    _behind_cover: Chosen
    _story_told: tuple[Voice | None, dict[int, tuple[Reason, Node]]] = None, {}

    def __init__(self, voice: Voice, board: AnyBoard, viewer: Viewer | None = None) -> None:
        self.voice, self.watching = voice, Watching()
        self.use(board)
        if viewer:
            self.follow(viewer)
        reads = (
            *(self.keeper.reads if self.keeper else ()),
            *(self.mark.keys if self.mark else ()),
        )
        super().__init__(self.voice, reads)

    def use(self, board: AnyBoard) -> None:
        """A board remembers how its player sorts their hand, so each seat has a new one."""
        self._boards: dict[int, AnyBoard] = defaultdict(type(board))
        self.board = self._boards[0]
        self.coached = is_coached(board.game)

    def follow(self, viewer: Viewer) -> None:
        self.viewer, self.table, viewer.on_change = viewer, viewer.table, self._new_turn
        self._new_turn()

    @property
    def match(self) -> AnyMatch:
        return self.table.match

    @property
    def seating(self) -> Seating:
        return self.table.seating

    @property
    def is_alone(self) -> bool:
        """Whether the match is one person's, against bots."""
        return len(self.seating.people) == 1

    def traits(self) -> dict[str, Trait]:
        """A table has nothing to tell until it has dealt."""
        return {
            "state": Trait(lambda: self.table.state if hasattr(self, "table") else None),
            "match": Trait(lambda: self.table.match if hasattr(self, "table") else None),
        }

    def start(self) -> None:
        if self.keeper:
            self.keeper.start()

    def stored_elsewhere(self) -> None:
        if self.keeper:
            self.keeper.follow()

    def settled(self) -> None:
        if self.keeper:
            self.keeper.keep_choices()

    def choices(self) -> Chosen:
        doubt = self.viewer.doubt
        mine = self.turn.choices() | {"doubt": doubt.played.move if doubt else ""}
        for seat, board in self._boards.items():
            mine |= {f"{seat}.{name}": text for name, text in board.choices().items()}
        return mine | (self.review.choices() if self.review else {}) | self._behind_cover

    def restore(self, chosen: Chosen, is_same_position: bool) -> None:
        """What belongs to a turn waits for the cover to be lifted."""
        viewer = self.viewer
        for seat in viewer.seats:
            own = (name.partition(".")[2] for name in chosen if name.startswith(f"{seat}."))
            view = viewer.view if is_same_position and seat == viewer.seat else None
            self._boards[seat].restore({name: chosen[f"{seat}.{name}"] for name in own}, view)
        reviewed = among(self._seats_to_review(), chosen.get("review"))
        if is_same_position and reviewed is not None:
            self.review = self._review_of(reviewed)
            self.review.restore(chosen)
        if is_same_position and viewer.covered:
            self._behind_cover = chosen
        elif is_same_position:
            self.turn.restore(chosen, may_ask=self.coached and viewer.my_turn)
            if self.coached and (move := among(viewer.view.legal_moves(), chosen.get("doubt"))):
                viewer.doubt = grade(viewer.view, move)

    def _uncover(self) -> None:
        chosen = self._behind_cover
        self.viewer.uncover()
        if chosen:
            self.restore(chosen, is_same_position=True)

    def _name_seats(self) -> None:
        viewer, rules = self.viewer, self.match.rules
        if viewer.is_public:
            self.voice = room_voice(self.voice, rules, self.seating)
        else:
            self.voice = seat_voice(self.voice, rules, self.seating, viewer.seat)

    def _new_turn(self) -> None:
        viewer = self.viewer
        self._name_seats()
        self.board, self.cover = self._boards[viewer.seat], Cover()
        self.turn = Turn(self.board, viewer.hint, self._move)
        self._behind_cover, self.review = {}, None
        if viewer.covered and self.keeper:
            self.keeper.shared = None  # a link holds every hand, and was for whoever asked for it

    def _earns_mark(self) -> bool:
        return self.table.goal is not None and self.table.goal.is_met(self.table.state)

    def _moved(self) -> None:
        if self.mark and self._earns_mark():
            self.mark.earn()
        if self.keeper:
            self.keeper.keep()

    def _doing(self, step: Callable[..., object], *given: object) -> Action:
        """An action that changes the table."""

        def act(*chosen: object) -> None:
            step(*given, *chosen)
            self._moved()

        return act

    def _move(self, text: str, anyway: bool = False) -> None:
        if self.viewer.attempt(text, anyway):
            self._moved()

    def _remember_mistake(self, before: AnyState) -> None:
        """Practice belongs to the device's owner, and among several nothing says who that is."""
        if self.is_alone:
            keep_mistake(self.store, before)

    def _play_anyway(self, move: str) -> None:
        self._remember_mistake(self.table.state)
        self._move(move, anyway=True)

    def _think_again(self) -> None:
        """It is still the same turn, so a call that was made in it stands."""
        self.viewer.doubt, self.turn.picked = None, []

    def _take_back(self, at: int) -> None:
        self.watching.running = False
        self.table.go_to(at)

    def _seats_to_review(self) -> list[int]:
        """Those played from here that had a choice to make, once the deal has been told."""
        table, viewer = self.table, self.viewer
        is_over = table.goal.is_finished(table.state) if table.goal else table.state.is_over
        if not (self.coached and is_over and viewer.all_told):
            return []
        choosers = {state.to_move for state in table.earlier if len(state.legal_moves()) > 1}
        return [seat for seat in viewer.seats if seat in choosers]

    def _review_of(self, seat: int) -> Review:
        return Review(self.board, self.table, seat, self._close_review)

    def _open_review(self, seat: int) -> Review:
        self.review = self._review_of(seat)
        self.scroll_into_view()
        return self.review

    def _close_review(self) -> None:
        self.review = None

    def _review_buttons(self) -> list[Node]:
        voice, is_one = self.voice, len(self.viewer.seats) == 1
        return [
            button(
                voice("ui.review_open" if is_one else "seats.review_of", who=voice.show(s, "seat")),
                partial(self._open_review, s),
                "choice",
                data_review=True,
            )
            for s in self._seats_to_review()
        ]

    def _draw_review(self, review: Review, kind: str, *below: Child) -> Node:
        voice = seat_voice(self.voice, self.match.rules, self.seating, review.seat)
        whose = voice("seats.review_for", who=voice.show(review.seat, "seat"))
        heading = len(self.viewer.seats) > 1 and h("p.prompt", whose)
        return self._box(kind, heading, review.draw(voice), below)

    def _onward(self) -> list[Child]:
        """The buttons once all of a deal has been told."""
        return [self._review_buttons()]

    def _again_button(self) -> Node:
        """Back to the start of a set position."""
        voice, again = self.voice, self._doing(self.table.go_to, 0)
        if self._earns_mark():
            return button(voice("ui.play_it_again"), again, "quiet", data_onward="again")
        return lead_on(voice("ui.challenge_again"), again, data_onward="again")

    def _outcome(self) -> list[Child]:
        """The last words, once all of a deal has been told."""
        return []

    def _after_forfeit(self) -> list[Child]:
        return []

    def _controls(self, view: AnyView, scene: Scene) -> Child:
        voice, viewer, table = self.voice, self.viewer, self.table
        if table.forfeit:
            stand_in = partial(button, also="choice", data_stand_in=True)
            return [
                self._after_forfeit(),
                stand_in(voice("seats.stand_in"), self._doing(table.stand_in)),
            ]
        if view.is_over and viewer.all_told:
            return [self._onward(), self._steps_button()]
        if view.is_over:
            return self._count_on()
        if viewer.next_person is not None:
            label = voice("seats.pass_to", who=voice.show(viewer.next_person, "seat"))
            return lead_on(label, self._doing(viewer.cover), data_onward="pass")
        if viewer.doubt:
            anyway = partial(self._play_anyway, viewer.doubt.played.move)
            rethink = partial(button, data_rethink=True, data_focus=True)
            return [
                rethink(voice("ui.think_again"), self._think_again, "primary"),
                button(voice("ui.play_anyway"), anyway, "choice", data_anyway=True),
            ]
        if forced := self._forced_move():
            return [
                self.turn.controls(scene),
                timer(partial(self._move, forced), viewer.forced_pause),
            ]
        return self.turn.controls(scene) if viewer.my_turn else self._wait()

    @property
    def _is_following(self) -> bool:
        """Whether another tab is playing, so that nothing here may go on by itself."""
        return bool(self.keeper and self.keeper.following)

    def _forced_move(self) -> Move | None:
        """It waits while the learner reads why another card cannot go."""
        return None if self._is_following or self.complaint else self.viewer.forced_move

    def _count_on(self) -> Node:
        viewer, label = self.viewer, self.voice(of_game(self.board.game, "count_on"))
        go_on = partial(lead_on, data_onward="count")
        if viewer.counts_in_steps:
            return go_on(label, self._doing(viewer.tell, viewer.told + 1))
        whole = self._doing(viewer.tell_all)
        if self._is_following:
            return go_on(label, whole)
        return go_on(self.voice("ui.hurry"), whole, also="quiet", data_after=viewer.pause)

    def _steps_button(self) -> Node | None:
        """Goes through a count that has been shown whole."""
        viewer = self.viewer
        if not (viewer.all_told and viewer.told > viewer.first_told + 1):
            return None
        again = self._doing(viewer.tell, viewer.first_told + 1)
        return button(self.voice("felt.in_steps"), again, "quiet", data_in_steps=True)

    def _wait(self) -> Child:
        voice, viewer, bot_moves = self.voice, self.viewer, self._doing(self.table.bot_moves)
        following = self._is_following
        if not self.seating.people:
            return self.watching.controls(voice, bot_moves, viewer.pause, following)
        if following:
            return button(voice("ui.play_here"), bot_moves, "primary", data_here=True)
        hurry = button(voice("ui.hurry"), bot_moves, "quiet", data_after=viewer.pause, key="hurry")
        thinking = h("span.thinking", voice("ui.thinking", seat=viewer.view.to_move))
        return [thinking, viewer.view.to_move not in self.table.seating.people and hurry]

    def _news(self) -> Child:
        """Several turns' news can be long, so it scrolls, and shows its end first."""
        said = self.voice("core.sentences", all=(news := self.viewer.news))
        if not self.viewer.passes or len(news) < 3:
            return said
        label = self.voice("seats.catch_up")
        return h(".catch-up", h("p", said), tabindex=0, role="group", aria_label=label)

    def _said(self, view: AnyView, scene: Scene) -> list[Child]:
        voice, viewer = self.voice, self.viewer
        if forfeit := self.table.forfeit:
            why = h("p.wrong", voice(forfeit.reason), data_forfeit=True)
            return [h(".forfeit", why, tabindex=0, role="group", aria_label=forfeit.name)]
        if viewer.doubt:
            _, played, best = viewer.doubt
            return [
                remark(self.turn, "ui.tutor_warns", played, voice, "wrong"),
                h("p.hint", h("b", voice("ui.suggestion", move=self.turn.name(best.move)))),
            ]
        if viewer.hint.queried and not self.complaint_line():
            return [*hint_lines(self.turn, scene)]
        lasting = viewer.lasting and h("p.lasting", voice("core.sentences", all=viewer.lasting))
        said: list[Child] = [lasting or None, self.complaint_line() or self._news()]
        if view.is_over:
            return [*said, *self._outcome()] if viewer.all_told else said
        who = voice.show(view.to_move, "seat")
        if not (viewer.seats or self.watching.running):
            return [*said, h("p.ask", voice("seats.next_to_move", who=who))]
        if not viewer.my_turn:
            return said
        if forced := self._forced_move():  # with no hand, as in Baccarat, it is the dealer's work
            only = voice("felt.plays_itself", move=self.turn.name(forced))
            return [*said, h("p.ask", only) if view.hand else None]
        prompt = voice(self.board.prompt(view))
        prompt = voice("seats.to_one", who=who, words=prompt) if viewer.is_public else prompt
        # A hint says what to do, and a phone has no room to say it twice.
        return [*said, not viewer.hint.advice and h("p.ask", prompt), *hint_lines(self.turn, scene)]

    def _scene(self) -> Scene:
        viewer, scene = self.viewer, Scene(self.voice, match=self.match)
        scene = replace(scene, moments=moments(viewer, self.board, scene))
        if viewer.sees_all:
            return replace(scene, open_hands=self.table.state.hands)
        if viewer.is_public and self.seating.people and self.table.hides_cards:
            scene = replace(scene, covered=frozenset(range(self.match.rules.seats)))
        return self.turn.scene(scene) if viewer.seats else scene

    def _felt(self, view: AnyView, scene: Scene) -> Node | None:
        return self.board.draw(view, scene)

    def _stage(self, *more_help: Child) -> Node:
        voice, viewer = self.voice, self.viewer
        if viewer.covered and viewer.next_person is None:
            return self.cover.draw(voice, voice("seats.bots_first"), self._wait())
        if viewer.covered and viewer.next_person is not None:
            return self.cover.for_person(voice, viewer.next_person, self._doing(self._uncover))
        view, scene = viewer.told_view, self._scene()
        table = h(
            ".stage",
            self._felt(view, scene),
            h(".controls.moves", self._controls(view, scene)),
            status(*self._said(view, scene), thinking_sign(voice), also="roomy"),
            data_table=True,
            **cues(
                viewer, self.board, is_running=bool(self.seating.people) or self.watching.running
            ),
        )
        help_row = h(".controls.help", self._hint_button(), self._undo_button(), more_help)
        stage = h(".stage", table, help_row, self._insight(scene))
        return h(".split", stage, self.board.reference(view, scene))

    def _hint_button(self) -> Node | None:
        return hint_button(self.turn, self.voice) if self.coached and self.viewer.seats else None

    def _undo_button(self) -> Node | None:
        undo = None if (at := self.viewer.way_back()) is None else self._doing(self._take_back, at)
        label = self.voice("ui.take_back")
        return button(label, undo, "quiet", key="undo", name="undo", data_undo=True)

    def _insight(self, scene: Scene) -> Node | None:
        return insight(self.turn, scene)

    def _switches(self) -> Node:
        """What is this screen's own to choose."""
        viewer, forced = self.viewer, None
        if viewer.seats and not self.table.goal:
            switch = self._doing(setattr, viewer, "plays_forced")
            forced = checkbox("forced", self.voice("felt.forced"), viewer.plays_forced, switch)
        return h(".own-choices", sound_switch(self.voice), forced)

    def _story(self) -> Node:
        """Each event is put into words once, since every frame repeats them."""
        voice, (told_by, told) = self.voice, self._story_told
        told, events = told if told_by == voice else {}, self.viewer.story[-60:]
        lines = {id(e): told.get(id(e)) or (e, h("li", voice(e))) for e in events}
        self._story_told = voice, lines
        return fold(voice("ui.story"), h("ol.story", [lines[id(e)][1] for e in events]))

    def _box(self, kind: str, *children: Child) -> Node:
        unkept = self.keeper.unkept_line() if self.keeper else None
        return h(".box", unkept, children, also=kind, data_task=self.mark and self.mark.standing)

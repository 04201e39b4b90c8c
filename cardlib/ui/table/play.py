"""A match between people and bots, with a coach at the elbow of whoever is to move."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial

from cardlib.chance import checked_seed
from cardlib.game import AnyState, AnyView, IllegalMove, replay
from cardlib.match import AnyMatch, BaseMatch
from cardlib.options import BaseRules
from cardlib.reasons import Reason, Refusal, Voice, of_game
from cardlib.registry import find_game
from cardlib.storage.marks import Mark
from cardlib.storage.record import PLAYED
from cardlib.storage.saves import Chosen
from cardlib.storage.shelf import Shelf
from cardlib.teaching.contest.referee import Forfeit
from cardlib.teaching.table.seating import Seating, Settings
from cardlib.teaching.table.viewer import Viewer
from cardlib.ui.boards.base import AnyBoard
from cardlib.ui.boards.scene import Scene
from cardlib.ui.links import page_link
from cardlib.ui.nodes import Child, Node, button, checkbox, h
from cardlib.ui.table.choices import among
from cardlib.ui.table.coaching import level_menu, pace_menu
from cardlib.ui.table.forfeits import replay_box
from cardlib.ui.table.friends_deal import FriendsDeal, can_be_shared, invitation
from cardlib.ui.table.grader import WHILE_BOTS_MOVE, WHILE_THINKING, Grader
from cardlib.ui.table.house_rules import HouseRules
from cardlib.ui.table.inviting import no_room_notice, room_opener
from cardlib.ui.table.keeper import Keeper
from cardlib.ui.table.match_stage import MatchStage
from cardlib.ui.table.review import Review
from cardlib.ui.table.scribe import Scribe
from cardlib.ui.table.seats_form import seats_form
from cardlib.ui.table.stage import lead_on, table_for
from cardlib.ui.table.watching import hands_menu


class Play(MatchStage):
    keeper: Keeper

    def __init__(
        self,
        voice: Voice,
        board: AnyBoard,
        rules: BaseRules,
        seed: int | None,
        guided: bool,
        lesson: str,
        takes_links: bool,
        seating: Seating | None = None,
    ) -> None:
        self.given_rules, self.given_seating, self.seed = rules, seating or Seating(), seed
        self.given_guided = guided
        # While a decision from a review is replayed, `viewer` is another than the match's own.
        self.own = Viewer(table_for(board, self.given_seating), guided=guided)
        self.house_rules = HouseRules(board, rules, self._change_rules)
        options = {**rules.changed(), **({} if seed is None else {"seed": checked_seed(seed)})}
        asked = [*(f"{k}={value}" for k, value in options.items()), *self.given_seating.asked_for()]
        name = ",".join([board.game, *asked])
        self.keeper = Keeper(self, f"{lesson}#{name}", self, takes_links)
        self.mark = Mark(self.store, lesson, PLAYED)
        super().__init__(voice, board)
        self.scribe = Scribe(Shelf(self.store, board.game), f"{lesson}#{name}")
        self.grader = Grader(self.store, [board.game])
        self.reads += (*self.scribe.reads, *self.grader.reads)
        self.friends = FriendsDeal(self, f"{lesson}#{name}") if takes_links else None
        self.reads += self.friends.reads if self.friends else ()

    def start(self) -> None:
        super().start()
        if self.friends:
            self.friends.catch_up()

    def stored_elsewhere(self) -> None:
        super().stored_elsewhere()
        if self.friends:
            self.friends.catch_up()

    def settled(self) -> None:
        super().settled()
        if self.friends and self.friends.is_open:
            self.friends.settled()
        if self.is_alone:  # among several, nothing says which is the browser's learner
            self.scribe.look(self.own, not self.keeper.following, self.keeper.has_just_arrived)

    def idle_after(self) -> int | None:
        if self._is_following or not self.grader.waiting:
            return None
        mover, is_away = self.table.state.to_move, self.friends and self.friends.is_open
        bots_move = mover is not None and mover not in self.table.seating.people and not is_away
        return WHILE_BOTS_MOVE if bots_move else WHILE_THINKING

    def idle(self) -> None:
        self.grader.work()

    @property
    def forfeit(self) -> Forfeit | None:
        """What has stopped play, if a bot has: a notebook may look at its `state` and `view`."""
        return self.table.forfeit if self.started else None

    @property
    def seating(self) -> Seating:
        return self.own.table.seating

    def begin(self) -> None:
        """A shuffle that has been seen, though not yet played, is the same after a reload."""
        seed = self.seed
        if seed is None:
            with suppress(KeyError, ValueError):
                seed = int(self.keeper.choices.stored().chosen["shuffle"])
        self._sit_down(self.given_rules, self.given_seating, seed)

    def current(self) -> tuple[AnyMatch, Settings]:
        return self.own.table.match, self.own.settings()

    def resume(self, game: AnyState | AnyMatch, settings: Settings) -> None:
        if game.rules.game != self.board.game or not isinstance(game, BaseMatch):
            raise Refusal("ui.open_on_the_desk")
        old = self.own
        viewer = Viewer(
            replace(old.table, seating=self.given_seating.as_saved(settings, game.rules.seats)),
            guided=old.guided,
        )
        viewer.tutor, viewer.plays_forced = old.tutor, old.plays_forced
        viewer.resume(game, settings)
        self.own, self.watching.running = viewer, False
        self.house_rules.fill(game.rules)
        self.follow(viewer)

    def choices(self) -> Chosen:
        own, chosen = self.own, super().choices()
        if self.seed is None and not self.keeper.has_game:
            chosen["shuffle"] = str(own.table.match.seed)
        if own.guided != self.given_guided:
            chosen["guide"] = str(own.guided)
        if own.all_open is not None:
            chosen["hands"] = "all" if own.all_open else str(own.seat)
        if self._replaying:
            at = len(self.table.line[0].moves)
            moves = ",".join(self.table.state.moves[at:])
            chosen |= {"replay": str(at), "moves": moves, "told": str(self.viewer.told)}
        return chosen

    def restore(self, chosen: Chosen, is_same_position: bool) -> None:
        if (guided := among((False, True), chosen.get("guide"))) is not None:
            self.own.use_guide(guided)
        if "hands" in chosen and not self.own.seats:
            self.own.look_at(among(range(self.match.rules.seats), chosen["hands"]))
        super().restore(chosen, is_same_position)
        if self.review and "replay" in chosen:
            self._restore_replay(self.review.seat, chosen)
            super().restore(chosen | {"review": ""}, is_same_position)

    def _restore_replay(self, seat: int, chosen: Chosen) -> None:
        line = self.own.table.line
        turns = (at for at, state in enumerate(line) if state.to_move == seat)
        if (at := among(turns, chosen.get("replay"))) is None:
            return
        self._replay_from(line[at])
        with suppress(IllegalMove):  # as "" is, before any move
            match = self.match.back_at(replay(line[at], chosen.get("moves", "").split(","))[-1])
            self.table.sit_down(match, self.table.bot_seed, line[at])
            steps = range(len(self.viewer.view.events) + 1)
            self.viewer.tell(among(steps, chosen.get("told")) or 0)

    def _sit_down(self, rules: BaseRules, seating: Seating, seed: int | None = None) -> None:
        fresh = {"bot_seed": str(checked_seed(None)), **seating.at_table_of(rules.seats).settings()}
        self.resume(find_game(rules.game).Match(rules, seed), fresh)

    def _change_rules(self, rules: BaseRules) -> None:
        self.keeper.replace_with(partial(self._sit_down, rules, self.seating))
        self.scroll_into_view()

    def _change_seats(self, rules: BaseRules, seating: Seating) -> None:
        """Other people get another deal, since a hand of this one has been seen."""
        if (rules, seating.humans) == (self.match.rules, self.seating.humans):
            self.own.table.seating = seating
            self._new_turn()
            self._moved()
        else:
            self.keeper.replace_with(partial(self._sit_down, rules, seating))
            self.keeper.notice = (Reason("seats.changed"), "hint")
        self.scroll_into_view()

    def _new_turn(self) -> None:
        review = self.review
        super()._new_turn()
        self._instead: Callable[[], Node] | None = None  # draws a screen in the table's place
        if self._replaying:
            self.review = review

    @property
    def _replaying(self) -> bool:
        return self.viewer is not self.own

    @property
    def _kind(self) -> str:
        """Names that people chose need more care than the compass does."""
        return "play" if self.seating == Seating() else "play named"

    def _earns_mark(self) -> bool:
        """Watching counts only where it is what the lesson asks for."""
        took_part = bool(self.seating.people) or not self.given_seating.people
        return took_part and self.match.state.is_over

    def _review_of(self, seat: int) -> Review:
        return Review(self.board, self.table, seat, self._close_review, replay=self._replay)

    def _turn_to(self, screen: Callable[[], Node] | None) -> None:
        self._instead = screen
        self.scroll_into_view()

    def _invite_button(self) -> Node | None:
        """Where a page has an address that a friend can open."""
        if not (self.store.page and self._seats_to_review() and can_be_shared(self.table)):
            return None
        voice, back = self.voice, partial(self._turn_to, None)
        invite = partial(
            self._turn_to, partial(invitation, self.table, self.store.page, voice, back)
        )
        return button(
            voice("review.invite"), invite, "quiet", name="invite", data_play_my_deal=True
        )

    @property
    def _rules_for_friends(self) -> BaseRules:
        return self.board.among_friends(self.match.rules)

    def _room_opener(self, label: str = "invite.button") -> Node:
        voice, table = self.voice, self.table
        game = {"game": self.board.game, "rules": asdict(self._rules_for_friends)}
        settings = game | {"level": table.level, "pace": table.pace}
        marks = {"data_invite": "", "title": voice("invite.button.about")}
        return room_opener(voice(label), "table", settings, self.store.page, self._tell_why, marks)

    def _tell_why(self, report: str) -> None:
        self._turn_to(partial(self._draw_no_room, report) if report else None)

    def _draw_no_room(self, report: str) -> Node:
        voice, rules, hides = self.voice, self._rules_for_friends, self.board.hides_cards
        again = self._room_opener("invite.again")
        back = button(voice("invite.back"), partial(self._turn_to, None), data_focus=True)
        form = seats_form(
            voice, rules, self.seating, hides, partial(self._change_seats, rules), True
        )
        return h(
            ".stage.no-room",
            no_room_notice(report, self.store.page, voice, again),
            h("p", voice("invite.pass_and_play")),
            form,
            h(".controls", back),
        )

    def _replay(self, then: AnyState) -> None:
        self._replay_from(then)
        self.viewer.hint.ask()

    def _replay_from(self, then: AnyState) -> None:
        viewer = Viewer(self.own.table.from_then_on(then))
        viewer.tutor, viewer.plays_forced = self.own.tutor, self.own.plays_forced
        viewer.table.go_to(0)
        self.follow(viewer)

    def _back_to_review(self) -> None:
        review = self.review
        self.follow(self.own)
        self.review = review

    def _draw_replay(self) -> Node:
        voice = self.voice
        label = voice("ui.review_back")
        back = button(label, self._back_to_review, "quiet", name="review", data_back=True)
        return self._box(self._kind, h("span.kind", voice("ui.replay")), self._stage(back))

    def _onward(self) -> list[Child]:
        if not self._replaying:
            return super()._onward()
        return [lead_on(self.voice("ui.review_back"), self._back_to_review, data_onward="review")]

    def _deal_on(self) -> Node:
        if self._has_ended:
            again = self._doing(self._sit_down, self.match.rules, self.seating)
            return lead_on(self.voice("ui.new_match"), again, data_onward="match")
        label = self.voice(of_game(self.board.game, "next_deal"))
        return lead_on(label, self._doing(self.table.next_deal), data_onward="deal")

    @property
    def _scorer(self) -> Voice:
        return self.voice if self.is_alone else super()._scorer

    def _said(self, view: AnyView, scene: Scene) -> list[Child]:
        if not self.summed_up:
            return super()._said(view, scene)
        return [*(self._outcome() or [self.voice("felt.only_luck")]), self._games_link()]

    def _games_link(self) -> Node | None:
        link = self.is_alone and page_link(self.voice("games.link"), "tools", "your-games")
        return h("p.to-your-games", link) if link else None

    def _after_forfeit(self) -> list[Child]:
        if self._replaying:
            return self._onward()
        again = partial(self._change_rules, self.match.rules)
        return [lead_on(self.voice("ui.new_match"), again, data_onward="match")]

    def _outcome(self) -> list[Child]:
        if (winner := self.match.winner) is None or self._replaying:
            return []
        code = "ui.match_won" if self.viewer.view.is_my_side(winner) else "ui.match_lost"
        code = code if self.is_alone else "seats.match_goes_to"
        return [h("p.finale", self.voice(code, side=winner), data_winner=str(winner))]

    def _bots(self) -> Node | None:
        voice, table, seats = self.voice, self.table, range(self.match.rules.seats)
        bots = [self.seating.bot_at(seat) for seat in seats if seat not in self.seating.people]
        if not bots:
            return None
        label = "ui.opponents" if self.is_alone else "seats.level"
        levels = level_menu(voice, label, table.level, self._doing(setattr, table, "level"))
        paces = pace_menu(voice, table.pace, self._doing(setattr, table, "pace"))
        return h(".menus", self.coached and None in bots and levels, paces)

    def _helpers(self) -> list[Child]:
        voice, viewer = self.voice, self.viewer
        tutor = self._doing(setattr, viewer, "tutor")
        return [
            checkbox("guide", voice("ui.guide"), viewer.guided, viewer.use_guide),
            self.coached and checkbox("tutor", voice("ui.tutor"), viewer.tutor, tutor),
        ]

    def draw(self) -> Node:
        voice, viewer, keeper = self.voice, self.viewer, self.keeper
        if self.friends and self.friends.is_open:
            return self.friends.draw()
        if self._replaying:
            return self._draw_replay()
        if self._instead:
            return self._box("play", self._instead())
        invite = self._invite_button()
        if self.review:
            return self._draw_review(self.review, self._kind, invite and h(".controls", invite))
        self.turn.thinks = self.coached and viewer.tutor
        seating, rules = self.seating, self.match.rules
        forfeit, hides = self.forfeit, self.board.hides_cards
        reviews = not self.is_alone and self._review_buttons()
        opener = bool(self.given_seating.people) and self._room_opener()
        helpers = bool(viewer.seats) and self._helpers()
        return self._box(
            self._kind,
            keeper.notices(),
            keeper.undo_line(),
            self._standing(self._scorer, opener),
            self._stage(invite or helpers),
            replay_box(forfeit, voice, len(viewer.seats) < 2) if forfeit else None,
            h(".controls", reviews) if reviews else None,
            hides and not viewer.seats and hands_menu(viewer, voice, self._doing(viewer.look_at)),
            self._switches(),
            self._bots(),
            self._games_link(),
            self.house_rules.draw(voice),
            self._record(),
            not viewer.covered and self._story(),
            rules.seats > 1
            and seats_form(voice, rules, seating, hides, partial(self._change_seats, rules)),
            keeper.save_and_share(with_links=not viewer.covered),
        )

    def __repr__(self) -> str:
        given = [self.board.game, str(self.given_rules), *self.given_seating.asked_for()]
        return f"Play({', '.join(given)})"

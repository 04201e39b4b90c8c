"""One member's screen at a table of friends: the door, the lobby, and then their own seat."""

from dataclasses import replace
from functools import partial

from cardlib.game import AnyView, Move
from cardlib.reasons import Reason, Voice, member, of_game
from cardlib.storage.saves import Chosen
from cardlib.storage.store import ADDRESS
from cardlib.teaching.table.seating import Seating
from cardlib.ui.boards.scene import Scene
from cardlib.ui.nodes import Child, Node, button, fold, h, still, timer
from cardlib.ui.rooms.friends.company import Company
from cardlib.ui.rooms.friends.deal import Deal, DistantViewer, SharedTable
from cardlib.ui.rooms.friends.lobby import door, lobby
from cardlib.ui.rooms.friends.own_games import OwnGames
from cardlib.ui.rooms.friends.people import TOOK_HINT, People
from cardlib.ui.rooms.friends.review import DistantReview
from cardlib.ui.rooms.friends.steady import Steady
from cardlib.ui.rooms.friends.thinking import answer, hint_on
from cardlib.ui.rooms.room import Member
from cardlib.ui.rooms.way_in import way_in
from cardlib.ui.table.choices import among
from cardlib.ui.table.match_stage import MatchStage
from cardlib.ui.table.stage import lead_on

WATCHERS_LINGER = 6000  # milliseconds at a result, once the next deal has begun
KIND = "play named friends"


class Screen(Steady, MatchStage):
    viewer: DistantViewer
    table: SharedTable
    review: DistantReview | None
    _named_by: Seating | None

    def __init__(self, company: Company, me: Member, voice: Voice) -> None:
        self.company, self.me, self.people = company, me, People(company, me)
        self.deal: Deal | None = None
        self.is_inviting = self._was_in_lobby = False
        super().__init__(voice, company.board)
        self.own_games = OwnGames(company, me, self.store)
        self.reads += (ADDRESS, *self.own_games.reads)

    def stored_elsewhere(self) -> None:
        self.forget_pieces()  # the pack may have changed

    def stop(self) -> None:
        if self.deal:
            self.viewer.leave()
        self.deal = None

    def redraw(self, only_if_changed: bool = False) -> None:
        if self.started:
            self._keep_up()
        super().redraw(only_if_changed)

    def _keep_up(self) -> None:
        """With all that has happened in the room since the last frame."""
        deal = self.company.deal_for(self.me)
        seat = deal.seat_of(self.me.id) if deal else None
        if not deal:
            self.stop()
        elif self.deal is not deal or self._seat != seat:
            self._come_to(deal, seat)
        self._was_in_lobby = not deal
        if self.company.room.has(self.me):
            self.own_games.catch_up()
        if deal:
            self._name_seats()
            self._fetch_hint(deal)
        if deal and self.review:
            self.review.catch_up()

    def _come_to(self, deal: Deal, seat: int | None) -> None:
        if self._was_in_lobby:
            self.scroll_into_view()
        self.stop()
        self.deal, self._seat, self._named_by = deal, seat, None
        self.follow(DistantViewer(self.company.table_of(deal), seat))
        chosen = self.company.chosen.get(self.me.id, {})
        self.restore(chosen, chosen.get("position") == self._position)

    @property
    def _position(self) -> str:
        return f"{id(self.deal)} {self.table.turn_number}"

    def settled(self) -> None:
        if self.deal:
            self.company.chosen[self.me.id] = self.choices()

    def choices(self) -> Chosen:
        """The room itself knows of a hint."""
        viewer, chosen = self.viewer, super().choices()
        own = {"told": viewer.told, "forced": viewer.plays_forced, "position": self._position}
        chosen |= {name: str(value) for name, value in own.items()}
        return {name: text for name, text in chosen.items() if text and name != "hint"}

    def restore(self, chosen: Chosen, is_same_position: bool) -> None:
        viewer = self.viewer
        viewer.plays_forced = chosen.get("forced") != "False"
        if is_same_position and viewer.view.is_over:
            viewer.tell(among(range(len(viewer.view.events) + 1), chosen["told"]) or 0)
            if viewer.all_told:
                viewer.tell_all()
        super().restore(chosen, is_same_position)

    def _name_seats(self) -> None:
        if self._named_by is not self.seating:
            self._named_by = self.seating
            self.forget_pieces()
            super()._name_seats()

    def _new_turn(self) -> None:
        super()._new_turn()
        self.forget_controls()
        self._under_hint: Node | None = None
        self.complaint = ""

    def _move(self, text: str, anyway: bool = False) -> None:
        self.company.take_seat_back(self.me)
        super()._move(text)

    def _forced_move(self) -> Move | None:
        is_held = self._was_hinted or self.me.id in self.company.stood_in
        return None if is_held else super()._forced_move()

    @property
    def _was_hinted(self) -> bool:
        return bool(self.deal and self.table.turn_number in self.deal.hinted)

    def _ask_hint(self, deal: Deal) -> None:
        if self.company.hints and self.viewer.my_turn:
            deal.hinted[self.table.turn_number] = self.viewer.seat
            self.company.remark(self.me, TOOK_HINT)

    def _fetch_hint(self, deal: Deal) -> None:
        hint, voice = self.viewer.hint, self.voice
        if self.viewer.my_turn and self._was_hinted:
            work = partial(hint_on, hint.view, voice, bool(self.table.after_pause))
            if found := answer(self.company.services, deal, (voice.lang, voice.pack), work):
                hint.advice, self._under_hint = found

    def _hint_button(self) -> Node | None:
        if not (self.deal and self.coached and self.viewer.seats and self.company.hints):
            return None
        ask = self.viewer.my_turn and not self._was_hinted and partial(self._ask_hint, self.deal)
        return button(self.voice("ui.ask_hint"), ask, "quiet", key="hint", data_hint=True)

    def _insight(self, scene: Scene) -> Node | None:
        return self._under_hint

    def _undo_button(self) -> Node | None:
        return super()._undo_button() if self.table.takes_back and self.viewer.seats else None

    def _review_of(self, seat: int) -> DistantReview:
        assert self.deal
        return DistantReview(self.company, self.deal, seat, self._close_review)

    def _scene(self) -> Scene:
        scene = super()._scene()
        if self.viewer.seats:
            return scene
        return replace(scene, covered=frozenset(range(self.match.rules.seats)))

    @property
    def _has_ended(self) -> bool:
        return bool(self.deal and self.company.ends_match(self.deal))

    def _deal_on(self) -> Child:
        assert self.deal
        voice, company, is_last = self.voice, self.company, self._has_ended
        is_behind, go_on = self.deal is not company.live, partial(company.go_on, self.me, self.deal)
        if not (is_behind or company.has_a_say(self.me)):
            return h("span.thinking", voice("company.await_deal"))
        code = "ui.new_match" if is_last else of_game(self.board.game, "next_deal")
        label = voice(code if company.live else "company.to_lobby")
        return [
            lead_on(label, go_on, data_onward="match" if is_last else "deal"),
            is_behind and not self.viewer.seats and timer(go_on, WATCHERS_LINGER),
        ]

    def _wait(self) -> Child:
        voice, company, seat = self.voice, self.company, self.viewer.view.to_move
        who, code = company.sitter(seat), "ui.thinking"
        if who and (stand_in := self.people.stand_in_button(who, voice, "stand-in")):
            return stand_in
        if who and who.id in company.stood_in:
            code = "company.bot_thinking"
        elif who and who.away_since is not None:
            code = "company.awaited_away"
        elif who and who.id in company.behind:
            code = "company.awaited_behind"
        said = voice(code, seat=seat, who=voice.show(seat, "seat"))
        return h("span.thinking", said, data_waits_for=str(seat))

    def _outcome(self) -> list[Child]:
        if (winner := self.match.winner) is None:
            return [self._has_ended and self.voice("company.too_long")]
        voice, viewer = self._scorer, self.viewer
        has_won = viewer.seats and viewer.view.is_my_side(winner)
        said = voice("ui.match_won" if has_won else "seats.match_goes_to", side=winner)
        return [h("p.finale", said, data_winner=str(winner))]

    def _said(self, view: AnyView, scene: Scene) -> list[Child]:
        voice, viewer = self.voice, self.viewer
        if self.summed_up:
            luck = self.match.target is None and voice("felt.only_luck")
            kept = bool(viewer.seats) and h("p.count", voice("company.in_your_games"))
            said: list[Child] = [*self._outcome(), luck, kept]
        elif not (viewer.seats or view.is_over):
            said = [self.complaint_line() or self._news()]
        elif viewer.my_turn and self._was_hinted and not viewer.hint.advice:
            said = [self._news(), h("p.ask", voice("ui.coach_thinking"), data_coach_thinks=True)]
        elif viewer.my_turn and self.table.after_pause:
            only = h("p.ask", voice(member("company.no_choice", self.board.game)))
            said = [self.complaint_line() or self._news(), only]
        else:
            said = super()._said(view, scene)
        return [*said, self._company_line(), self.people.remarks(voice)]

    def _company_line(self) -> Node | None:
        """Who is away, whom play has gone on without, and at the end who had hints."""
        assert self.deal
        voice, company, deal, said = self.voice, self.company, self.deal, []
        for id in company.seats.values():
            who = company.room.members[id]
            name = self.people.name_of(who, voice)
            if id in company.stood_in:
                said.append(
                    voice("company.for_you" if who is self.me else "company.bot_for", who=name)
                )
            elif who.away_since is not None:
                said.append(voice("company.is_away", who=name))
        if deal is not company.live and company.live:
            is_awaited = company.is_awaited(self.me)
            said.append(voice("company.they_wait" if is_awaited else "company.they_went_on"))
        if deal.is_over and deal.hinted and not self.summed_up:
            seats = sorted(set(deal.hinted.values()))
            counts = tuple(
                Reason("company.hint_count", who=voice.seats[s], n=deal.hints_of(s)) for s in seats
            )
            said.append(voice("company.hints_used", counts=counts))
        return h("p.company", " ".join(said), key="company", data_company=True) if said else None

    def _seat_button(self) -> Node | None:
        """A watcher's, or that of someone for whom a bot is playing."""
        voice, company, me = self.voice, self.company, self.me
        if me.id in company.stood_in:
            back = partial(company.take_seat_back, me)
            return button(
                voice("company.take_back"), back, "primary", name="back", data_seat_back=True
            )
        if company.live and company.seat_of(me) is None and (free := company.free_seats):
            label, sit = voice("company.sit_for", n=free[0] + 1), partial(company.sit, me, free[0])
            return button(label, sit, "quiet", name=f"sit-for-{free[0]}", data_sit=str(free[0]))
        return None

    def _way_in(self) -> Node:
        return way_in(self.company.room, self.store.page, self.voice)

    @property
    def _offered_name(self) -> str:
        return self.store.learner.name if self.store.learner else ""

    def _people(self) -> Node:
        voice, company, people = self.voice, self.company, self.people
        rows = (
            people.row(who, voice) if (who := company.sitter(seat)) else people.bot_row(seat, voice)
            for seat in range(company.rules.seats)
        )
        label, question = voice("company.change_seats"), voice("company.change_seats_sure")
        to_lobby = partial(company.to_lobby, self.me)
        invite = partial(setattr, self, "is_inviting", not self.is_inviting)
        return fold(
            voice("company.people"),
            not self.me.name and people.name_form(self._offered_name, voice),
            h("ul.people", rows),
            people.watchers(voice),
            people.choices(voice),
            h(
                ".controls",
                button(voice("company.invite"), invite, "quiet", name="invite"),
                people.is_host and people.sure("lobby", label, question, to_lobby, voice),
                people.close_button(voice),
            ),
            self.is_inviting and self._way_in(),
            open=True,
            also="in-the-room",
        )

    def _box(self, kind: str, *children: Child) -> Node:
        return h(".box", children, also=kind, data_your_turn=self.company.is_awaited(self.me))

    def draw(self) -> Node:
        voice, offered = self.voice, self._offered_name
        if not self.company.room.has(self.me):
            return door(self.people, voice, offered, self.complaint_line())
        if not self.deal:
            return lobby(self.people, voice, offered, self.complaint_line(), self._way_in())
        if self.review:
            waits = self.company.is_awaited(self.me) and h("p.hint", voice("company.they_wait"))
            return self._box(KIND, waits, self.review.draw(voice))
        company, people, deals = self.company, self.people, len(self._counted)
        shoe = not self.board.hides_cards and self.table.at
        late = [*filter(company.holds_up, company.room.members.values())]
        present = company.reseatings, company.room.host, company.room.is_locked, late

        phrases = self.piece("phrases", people.is_speaking, partial(people.phrases, voice))
        return self._box(
            KIND,
            self.piece("standing", (deals, shoe), lambda: still(self._standing(voice))),
            self._stage(self._seat_button(), phrases),
            self.piece("switches", self.viewer.plays_forced, self._switches),
            self.piece("people", (present, people.asking, self.is_inviting), self._people),
            self.piece("record", deals, lambda: still(self._record())),
            still(self._story()),
        )

"""A match between people and bots, with a coach at the elbow of whoever is to move."""

from functools import partial

from cardlib.chance import checked_seed
from cardlib.game import AnyState
from cardlib.match import AnyMatch, BaseMatch
from cardlib.options import BaseRules
from cardlib.reasons import Reason, Refusal, Voice, member, of_game
from cardlib.registry import find_game
from cardlib.storage.progress import GAME, PLAYED
from cardlib.teaching.review import Graded, decisions
from cardlib.teaching.seated import Seated, Watching
from cardlib.teaching.seating import Seating
from cardlib.teaching.session import PACES, Settings
from cardlib.ui.boards.base import AnyBoard
from cardlib.ui.exercises.marks import Mark
from cardlib.ui.nodes import Child, Node, button, checkbox, field, h, select
from cardlib.ui.table.coaching import level_menu
from cardlib.ui.table.company import Company, session_for
from cardlib.ui.table.forfeits import replay_box
from cardlib.ui.table.house_rules import HouseRules
from cardlib.ui.table.names import seat_voice
from cardlib.ui.table.review import Review
from cardlib.ui.table.seats_form import seats_form
from cardlib.ui.table.stage import lead_on
from cardlib.ui.table.watching import hands_menu


class Play(Company):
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
        # While a decision from a review is replayed, `session` is another than the match's own.
        session = self.own = session_for(self.given_seating, board, guided)
        self.house_rules = HouseRules(board, rules, self._change_rules)
        options = {**rules.changed(), **({} if seed is None else {"seed": checked_seed(seed)})}
        table = ",".join([board.game, *(f"{name}={value}" for name, value in options.items())])
        key = ",".join([f"{GAME}{lesson}#{table}", *self.given_seating.asked_for()])
        super().__init__(voice, board, session, Mark(lesson, PLAYED), key, takes_links)

    def begin(self) -> None:
        self._sit_down(self.given_rules, self.given_seating, self.seed)

    def current(self) -> tuple[AnyMatch, Settings]:
        return self.own.match, self.own.settings()

    def resume(self, game: AnyState | AnyMatch, settings: Settings) -> None:
        if game.rules.game != self.board.game or not isinstance(game, BaseMatch):
            raise Refusal("ui.open_on_the_desk")
        session = self._session_for(self.given_seating.as_saved(settings, game.rules.seats))
        session.resume(game, settings)
        self.session = self.own = session
        self.house_rules.fill(game.rules)
        self._new_turn()

    def _session_for(self, seating: Seating) -> Seated:
        session, old = session_for(seating, self.board, self.own.guided), self.own
        session.level, session.pace, session.tutor = old.level, old.pace, old.tutor
        return session

    def _sit_down(self, rules: BaseRules, seating: Seating, seed: int | None = None) -> None:
        self.session = self.own = self._session_for(seating.at_table_of(rules.seats))
        self.session.sit_down(find_game(rules.game).Match(rules, seed))
        self.house_rules.fill(rules)
        self._new_turn()

    def _new_match(self, rules: BaseRules) -> None:
        self._sit_down(rules, self.own.seating)
        self.keep()

    def _change_rules(self, rules: BaseRules) -> None:
        self.replace_with(partial(self._sit_down, rules, self.own.seating))

    def _change_seats(self, seating: Seating) -> None:
        """Other people get another deal, since a hand of this one has been seen."""
        if seating.humans == self.own.humans:
            self.own.seating = seating
            self._moved()
        else:
            self.replace_with(partial(self._sit_down, self.match.rules, seating))
            self.notice = (Reason("seats.changed"), "hint")
        self.send({"type": "arrive", "used": False})

    def _new_turn(self) -> None:
        super()._new_turn()
        if not self._replaying:
            self.review: Review | None = None

    @property
    def _replaying(self) -> bool:
        return self.session is not self.own

    @property
    def _kind(self) -> str:
        """Names that people chose need more care than the compass does."""
        return "play" if self.own.seating == Seating() else "play named"

    def _earns_mark(self) -> bool:
        """Watching counts only where it is what the lesson asks for."""
        took_part = bool(self.own.humans) or not self.given_seating.people
        return took_part and self.match.state.is_over

    def _set(self, name: str, value: object) -> None:
        setattr(self.session, name, value)
        self.keep()

    def _open_review(self, seat: int) -> None:
        close, self._reviewed = partial(setattr, self, "review", None), seat
        self.review = Review(
            self.board, self.match.state, seat, self._replay, self._remember, close
        )

    def _draw_review(self, review: Review) -> Node:
        voice = seat_voice(self.voice, self.match.rules, self.own.seating, self._reviewed)
        whose = voice("seats.review_for", who=voice.show(self._reviewed, "seat"))
        return self._box("play", not self.is_alone and h("p.prompt", whose), review.draw(voice))

    def _review_buttons(self) -> list[Node]:
        """One for each person who had a choice to make in the deal."""
        voice, state, session = self.voice, self.match.state, self.session
        if not (self.coached and state.is_over and session.all_told):
            return []
        code = "ui.review_open" if self.is_alone else "seats.review_of"
        return [
            button(
                voice(code, who=voice.show(seat, "seat")),
                partial(self._open_review, seat),
                "choice",
                data_review=True,
            )
            for seat in session.humans
            if decisions(state, seat)
        ]

    def _remember(self, mistake: Graded) -> None:
        self._remember_mistake(self.own.state_at(mistake.view))

    def _replay(self, graded: Graded) -> None:
        self.session = self.own.replay(graded.view)
        self._new_turn()
        self.session.hint.ask()

    def _back_to_review(self) -> None:
        self.session, review = self.own, self.review
        self._new_turn()
        self.review = review

    def _draw_replay(self) -> Node:
        voice = self.voice
        label = voice("ui.review_back")
        back = button(label, self._back_to_review, "quiet", name="review", data_back=True)
        return self._box(self._kind, h("span.kind", voice("ui.replay")), self._stage(back))

    def _onward(self) -> list[Child]:
        game, match, session, voice = self.board.game, self.match, self.session, self.voice
        if self._replaying:
            return [lead_on(voice("ui.review_back"), self._back_to_review, data_onward="review")]
        if match.winner is None:
            code, name = of_game(game, "next_deal"), "deal"
            action = partial(self._do, session.next_deal)
        else:
            code, name, action = "ui.new_match", "match", partial(self._new_match, match.rules)
        review = self.is_alone and self._review_buttons()
        return [lead_on(voice(code), action, data_onward=name), review]

    def _after_forfeit(self) -> list[Child]:
        if self._replaying:
            return self._onward()
        again = partial(self._change_rules, self.match.rules)
        return [lead_on(self.voice("ui.new_match"), again, data_onward="match")]

    def _outcome(self) -> list[Child]:
        if (winner := self.match.winner) is None or self._replaying:
            return []
        code = "ui.match_won" if self.session.view.is_my_side(winner) else "ui.match_lost"
        code = code if self.is_alone else "seats.match_goes_to"
        return [h("p.finale", self.voice(code, side=winner), data_winner=str(winner))]

    def _bots(self) -> Node | None:
        voice, session, seats = self.voice, self.session, range(self.match.rules.seats)
        bots = [session.seating.bot_at(seat) for seat in seats if seat not in session.humans]
        if not bots:
            return None
        label = "ui.opponents" if self.is_alone else "seats.level"
        levels = level_menu(voice, label, session.level, partial(self._set, "level"))
        names = {name: voice(member("ui.pace", name)) for name in PACES}
        paces = select("pace", names, session.pace, partial(self._set, "pace"))
        return h(".menus", self.coached and None in bots and levels, field(voice("ui.pace"), paces))

    def _hands_menu(self) -> Node | None:
        session = self.session
        if not (isinstance(session, Watching) and self.board.hides_cards):
            return None
        return hands_menu(session, self.voice, lambda at: self._do(partial(session.look_at, at)))

    def draw(self) -> Node:
        voice, session = self.voice, self.session
        if not hasattr(self, "turn"):
            return self._box("play", h("p.waiting", voice("ui.shuffling")))
        if self._replaying:
            return self._draw_replay()
        if self.review:
            return self._draw_review(self.review)
        match, self.turn.thinks = self.match, self.coached and session.tutor
        lines = match.sheet if session.all_told else match.past
        totals = lines[-1].totals if lines else (0,) * match.rules.seats
        tutor = checkbox(
            "tutor", voice("ui.tutor"), session.tutor, lambda on: self._set("tutor", on == "true")
        )
        seating, rules, forfeit = session.seating, match.rules, session.forfeit
        reviews = not self.is_alone and self._review_buttons()
        seats = seats_form(voice, rules, seating, self.board.hides_cards, self._change_seats)
        return self._box(
            self._kind,
            self.notices(),
            h(".standing", self.board.standing(match, totals, self.scorer)),
            self._stage(self.coached and bool(session.humans) and tutor),
            replay_box(forfeit, voice, len(session.humans) < 2) if forfeit else None,
            h(".controls", reviews) if reviews else None,
            self._hands_menu(),
            self._bots(),
            self.board.record(match, lines, self.scorer),
            not session.covered and self._story(),
            self.house_rules.draw(voice),
            self.undo_line(voice("ui.dealt_above")),
            rules.seats > 1 and seats,
            self.save_and_share(with_links=not session.covered),
        )

    def __repr__(self) -> str:
        given = [self.board.game, str(self.given_rules), *self.given_seating.asked_for()]
        return f"Play({', '.join(given)})"

"""What one member is shown of the others, and what the host may do about them."""

from functools import partial

from cardlib.reasons import Reason, Voice, member
from cardlib.teaching.coach.review import is_coached
from cardlib.teaching.table.seating import LONGEST_NAME, clean_name
from cardlib.ui.nodes import (
    Action,
    Child,
    Node,
    button,
    checkbox,
    field,
    h,
    submit,
    text_input,
)
from cardlib.ui.rooms.friends.company import Company
from cardlib.ui.rooms.room import FOUNDER, Member
from cardlib.ui.table.coaching import level_menu, pace_menu

# None of them can tell a partner anything about a hand.
PHRASES = ("hello", "luck", "well_played", "thanks", "oops", "moment", "again", "bye")
TOOK_HINT = Reason("company.took_hint")
MOST_REMARKS = 2


class People:
    def __init__(self, company: Company, me: Member) -> None:
        self.company, self.room, self.me = company, company.room, me
        self.asking = ""  # the control whose second touch is awaited
        self.is_speaking = False

    @property
    def is_host(self) -> bool:
        return self.me is self.room.host

    def name_of(self, who: Member, voice: Voice) -> str:
        """Only whoever opened the room can be in it with no name."""
        seat = self.company.seat_of(who)
        if who.name or seat is None:
            return who.label or voice("company.the_host")
        return voice("seats.player" if self.company.board.hides_cards else "seats.seat", n=seat + 1)

    def name_form(self, offered: str, voice: Voice) -> Node:
        def join(form: dict[str, str]) -> None:
            self.room.admit(self.me, clean_name(form.get("name", "")))

        name = text_input("name", offered[:LONGEST_NAME], maxlength=LONGEST_NAME)
        go = submit(
            voice("company.use_name" if self.room.has(self.me) else "company.join"), data_join=True
        )
        entry = field(voice("company.your_name"), name)
        return h("form.name-form", entry, go, on=join, name="join", key="join")

    def _say(self, phrase: str) -> None:
        self.is_speaking = False
        self.company.remark(self.me, Reason(member("company.phrase", phrase)))

    def phrases(self, voice: Voice) -> Node:
        def one(phrase: str) -> Node:
            label, say = voice(member("company.phrase", phrase)), partial(self._say, phrase)
            return button(label, say, "choice", name=f"say-{phrase}", data_say=phrase)

        is_open = self.is_speaking
        switch = partial(setattr, self, "is_speaking", not is_open)
        opener = button(
            voice("company.say"), switch, "quiet", name="say", aria_expanded=str(is_open).lower()
        )
        return h(".speaking", opener, is_open and h(".phrases", map(one, PHRASES)), key="say")

    def remarks(self, voice: Voice) -> Node | None:
        lines = [
            h("span", h("b", self.name_of(self.room.members[id], voice), ": "), voice(said))
            for id, said in list(self.company.remarks.items())[-MOST_REMARKS:]
            if not (id == self.me.id and said == TOOK_HINT)
        ]
        return h("p.remarks", lines, key="remarks", data_remarks=True) if lines else None

    def sure(self, name: str, label: str, question: str, action: Action, voice: Voice) -> Node:
        """A button for what cannot be undone, which asks first."""

        def answer(is_sure: bool) -> None:
            self.asking = ""
            if is_sure and self.is_host:
                action()

        if self.asking != name:
            return button(label, partial(setattr, self, "asking", name), "quiet", name=name)
        yes = button(label, partial(answer, True), "choice", name=f"{name}-yes", data_focus=True)
        no = button(voice("company.cancel"), partial(answer, False), "quiet", name=f"{name}-no")
        return h(".sure", h("p", question), yes, no, role="alert")

    def stand_in_button(self, who: Member, voice: Voice, name: str) -> Node | None:
        if who is self.me or not (self.company.holds_up(who) and self.company.has_a_say(self.me)):
            return None
        label = voice("company.stand_in", who=self.name_of(who, voice))
        ask = partial(self.company.stand_in_for, who)
        return button(label, ask, "choice", name=f"{name}-{who.id}", data_stand_in=True)

    def row(self, who: Member, voice: Voice, *more: Child) -> Node:
        name, company = self.name_of(who, voice), self.company
        tags = {
            "company.tag.you": who is self.me,
            "company.tag.host": who is self.room.host,
            "company.tag.away": who.away_since is not None,
            "company.tag.stood_in": who.id in company.stood_in,
        }
        said = " · ".join(voice(code) for code, holds in tags.items() if holds)
        remove = None
        if self.is_host and who is not self.me and who.id != FOUNDER:
            question, action = (
                voice("company.remove_sure", who=name),
                partial(self.room.remove, who),
            )
            remove = self.sure(f"remove-{who.id}", voice("company.remove"), question, action, voice)
        return h(
            "li",
            h("span.person", h("b", name), said and h("small", said)),
            more,
            self.stand_in_button(who, voice, "replace"),
            remove,
            key=f"member-{who.id}",
            data_member=name,
            data_away=who.away_since is not None,
        )

    def bot_row(self, seat: int, voice: Voice) -> Node:
        company = self.company
        may_sit = not company.live or company.seat_of(self.me) is None
        sit = partial(company.sit, self.me, seat)
        name = h("b", voice("ui.bot_number", n=seat + 1))
        return h(
            "li.free",
            h("span.person", name, h("small", voice("company.tag.free"))),
            may_sit
            and button(voice("company.sit"), sit, "choice", name=f"sit-{seat}", data_sit=str(seat)),
            key=f"seat-{seat}",
        )

    def watchers(self, voice: Voice) -> list[Child]:
        seated = self.company.seats.values()
        rows = [self.row(who, voice) for id, who in self.room.members.items() if id not in seated]
        return [h("p.label", voice("company.watching")), h("ul.people", rows)] if rows else []

    def choices(self, voice: Voice, *first: Child) -> list[Child]:
        """The host makes them, and the others are told."""
        company, room, is_taught = self.company, self.room, is_coached(self.company.rules.game)
        if not self.is_host:
            hints = "company.hints_on" if company.hints else "company.hints_off"
            told = [is_taught and voice(hints), room.is_locked and voice("company.is_locked")]
            return [h("p.count", line) for line in told if line]
        level, pace, allow = (partial(company.choose, name) for name in ("level", "pace", "hints"))
        levels = is_taught and level_menu(voice, "seats.level", company.level, level)
        bots = [levels, pace_menu(voice, company.pace, pace)]
        hints_note, lock_note = voice("company.hints_note"), voice("company.lock_note")
        return [
            h(".menus", first, bots if company.free_seats else None),
            is_taught
            and checkbox("hints", voice("company.hints"), company.hints, allow, hints_note),
            checkbox("lock", voice("company.lock"), room.is_locked, room.lock, lock_note),
        ]

    def close_button(self, voice: Voice) -> Node | None:
        label, question = voice("company.close"), voice("company.close_sure")
        return self.sure("end", label, question, self.room.end, voice) if self.is_host else None

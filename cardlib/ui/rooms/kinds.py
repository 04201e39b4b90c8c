"""Each kind of room, by the name that opens it and that it is stored under."""

from cardlib.reasons import Voice
from cardlib.ui.panel import Panel
from cardlib.ui.rooms.friends.company import Company
from cardlib.ui.rooms.friends.screen import Screen
from cardlib.ui.rooms.room import FOUNDER, Kind, Member
from cardlib.ui.rooms.voting.phone import Phone
from cardlib.ui.rooms.voting.session import Session
from cardlib.ui.rooms.voting.wall import Wall

MOST_PUPILS = 400


class Friends(Company):
    most_members = 30
    passes_host = True
    redraw_seconds = 0.0

    def panel(self, member: Member, voice: Voice) -> Screen:
        return Screen(self, member, voice)


class Voting(Session):
    most_members = MOST_PUPILS + 1
    passes_host = False
    redraw_seconds = 0.1

    def panel(self, member: Member, voice: Voice) -> Panel:
        return Wall(self, voice) if member.id == FOUNDER else Phone(self, member, voice)


KINDS: dict[str, type[Kind]] = {"table": Friends, "class": Voting}

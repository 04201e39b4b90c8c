"""A room while it is in memory. Whatever happens in it is saved before anyone is told."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from cardlib.art import PACKS
from cardlib.reasons import Reason, Refusal, Voice
from cardlib.site.rooms import limits
from cardlib.site.rooms.guest import Guest, Line
from cardlib.site.rooms.register import ROOM, Register, SavedMember, SavedRoom
from cardlib.site.rooms.thinkers import Thinkers
from cardlib.ui.rooms import room as rooms
from cardlib.ui.rooms.kinds import KINDS
from cardlib.ui.rooms.room import FOUNDER, Member, Queue, Room, Timer

RENEW_SECONDS = 60  # how often a room that is open but still counts as used
T = TypeVar("T")

log = logging.getLogger(__name__)


class OpenRoom:
    """The room's `Services`. After a failure it is dropped, and opens again as it was saved."""

    def __init__(self, code: str, kind: str, register: Register, thinkers: Thinkers) -> None:
        self._kind, self._register, self._thinkers = kind, register, thinkers
        self._loop = asyncio.get_running_loop()
        self.guests: list[Guest] = []
        self.is_shut, self.last_left = False, time.monotonic()
        self._keys: dict[str, int] = {}
        self._at_door: dict[str, Member] = {}
        self._thoughts: set[asyncio.Task[None]] = set()
        self._saved, self._saved_at, self._is_unsaved = "", 0.0, False
        self._is_waking, self._redrawn_at = False, 0.0
        self._next_redraw: Timer | None = None
        self.room = Room(code, self)
        self.room.kind = KINDS[kind](self.room)

    def open(self, settings: dict[str, Any], key: str) -> None:
        self._keys[key] = FOUNDER
        self.room.kind.open(settings)
        self._save()
        self._await_absence()

    def restore(self, saved: SavedRoom) -> None:
        room, self._keys = self.room, saved.keys
        room.members = {each.id: Member(*each, away_since=self.now()) for each in saved.members}
        room.removed, room.is_locked = set(saved.keys.values()) - set(room.members), saved.locked
        room.kind.restore(saved.state)
        self._await_absence()

    def now(self) -> float:
        return time.time()

    def after(self, seconds: float, then: Callable[[], object]) -> Timer:
        return self._loop.call_later(seconds, self._safely, then)

    def think(
        self, work: Callable[[], T], then: Callable[[T], object], queue: Queue = "bots"
    ) -> None:
        async def thinking() -> None:
            with self._guarded():
                then(await self._thinkers.do(work, queue))

        if not self.is_shut:
            self._thoughts.add(thought := self._loop.create_task(thinking()))
            thought.add_done_callback(self._thoughts.discard)

    def changed(self) -> None:
        self._is_unsaved = True
        for guest in self.guests:
            guest.is_behind = True
        self._wake()

    def knows(self, key: str) -> bool:
        return key in self._keys

    def enter(self, line: Line, key: str, lang: str) -> Guest:
        member = self._member_with(key)
        tabs = [guest for guest in self.guests if guest.member is member]
        guest = Guest(line, member, self.room.kind.panel(member, Voice(lang, PACKS[0])), self._wake)
        self.guests.append(guest)
        if not self.room.has(member):
            self._at_door[key] = member
        if len(tabs) >= limits.MOST_TABS:
            tabs[0].line.turn_away(Reason("hall.too_many_tabs", most=limits.MOST_TABS))
        self._safely(lambda: self.room.set_away(member, False))
        return guest

    def _member_with(self, key: str) -> Member:
        room = self.room
        if self._keys.get(key) in room.removed:
            raise Refusal("hall.removed")
        if known := room.members[self._keys[key]] if self.knows(key) else self._at_door.get(key):
            return known
        room.check_door()
        if len(self._at_door) >= 2 * room.kind.most_members:
            raise Refusal("hall.room_full", most=room.kind.most_members)
        return Member(1 + max([*self._keys.values(), *(m.id for m in self._at_door.values())]))

    def leave(self, guest: Guest) -> None:
        self.guests.remove(guest)
        self.last_left, guest.panel.transport = time.monotonic(), None
        self._safely(guest.panel.stop)
        if not any(other.member is guest.member for other in self.guests):
            self._note_admitted()
            self._at_door = {k: m for k, m in self._at_door.items() if m is not guest.member}
            self._safely(lambda: self.room.set_away(guest.member, True))
            if self.room.has(guest.member):
                self._await_absence()

    def _await_absence(self) -> None:
        """Being long away changes what the others may do, so they are told when it begins."""
        self.after(rooms.AWAY_SECONDS + 0.1, self.changed)

    def _note_admitted(self) -> None:
        for key, member in list(self._at_door.items()):
            if self.room.has(member) or member.id in self.room.removed:
                self._keys[key] = self._at_door.pop(key).id

    def _save(self) -> None:
        self._note_admitted()
        room, text = self.room, ""
        if not room.has_ended:
            members = tuple(SavedMember(m.id, m.name, m.number) for m in room.members.values())
            state = dict(room.kind.saved())
            text = ROOM.dumps(SavedRoom(self._kind, members, self._keys, room.is_locked, state))
        if text != self._saved or self.now() - self._saved_at > RENEW_SECONDS:
            self._register.put(room.code, text)
            self._saved, self._saved_at = text, self.now()
        self._is_unsaved = False

    def renew(self) -> None:
        if self.now() - self._saved_at > RENEW_SECONDS:
            self._safely(self._save)

    def _wake(self) -> None:
        if not self._is_waking:
            self._is_waking = True
            self._loop.call_soon(self._safely, self._tell_all)

    def _tell_all(self) -> None:
        for guest in [each for each in self.guests if each.member.id in self.room.removed]:
            guest.line.turn_away(Reason("hall.removed"))
        self._redraw()
        self._is_waking = False
        if self._is_unsaved or self.room.has_ended:
            self._save()
        for guest in list(self.guests):
            guest.deliver()
        if self.room.has_ended:
            self.shut(Reason("hall.ended"))
        elif not self._next_redraw and any(guest.is_behind for guest in self.guests):
            self._wake()  # a panel changed the room as it was drawn

    def _redraw(self) -> None:
        if self._next_redraw or not any(guest.is_behind for guest in self.guests):
            return
        if (wait := self._redrawn_at + self.room.kind.redraw_seconds - self._loop.time()) > 0:
            self._next_redraw = self.after(wait, self._redraw_is_due)
            return
        self._redrawn_at = self._loop.time()
        for guest in self.guests:
            guest.catch_up()

    def _redraw_is_due(self) -> None:
        self._next_redraw = None
        self._wake()

    def _safely(self, action: Callable[[], object]) -> None:
        if not self.is_shut:
            with self._guarded():
                action()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            log.exception("A room failed, and goes back to its last save.")
            self.shut(Reason("hall.broken"))

    def shut(self, why: Reason, for_now: bool = False) -> None:
        self.is_shut = True
        for thought in self._thoughts:
            thought.cancel()
        for guest in list(self.guests):
            guest.line.turn_away(why, for_now)

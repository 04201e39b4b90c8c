"""All of one server's rooms, and who may open one or come in."""

import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cardlib.reasons import Reason, Refusal
from cardlib.site.rooms import codes, limits
from cardlib.site.rooms.guest import Guest, Line
from cardlib.site.rooms.open_room import OpenRoom
from cardlib.site.rooms.register import ROOM, Register
from cardlib.site.rooms.thinkers import Thinkers
from cardlib.site.server.capacity import free_memory
from cardlib.ui.rooms.kinds import KINDS
from cardlib.ui.rooms.room import Reach

SWEEP_SECONDS = 30
EMPTY_SECONDS = 60  # after which a room with nobody in it leaves memory

log = logging.getLogger(__name__)


class Busy(Refusal):
    """Asking again later may do."""


class Unknown(Refusal):
    """No room has the code. A browser that was once in it knows that it has ended."""


class Hall:
    def __init__(self, folder: Path, port: int, find_reach: Callable[[], Reach] = Reach) -> None:
        self._find_reach = find_reach
        self.register, self.thinkers = Register(folder, port), Thinkers()
        self.rooms: dict[str, OpenRoom] = {}
        self.connections = 0
        self.most_connections = min(
            limits.MOST_CONNECTIONS, free_memory() // limits.CONNECTION_BYTES
        )
        self.arrivals = limits.Allowance(*limits.ARRIVALS)
        self.openings = limits.Allowance(*limits.OPENINGS)
        self.wrong_codes = limits.Allowance(*limits.WRONG_CODES)
        self.all_wrong_codes = limits.Allowance(*limits.ALL_WRONG_CODES)

    def open(self, code: str, kind: str, settings: dict[str, Any], address: str) -> str | None:
        """The host's secret, or None if the code is taken."""
        if kind not in KINDS:
            raise Refusal("hall.malformed")
        if not self.openings.take(address):
            raise Busy("hall.too_many_opened")
        with self._explaining():
            if len(self.register) >= limits.MOST_ROOMS:
                raise Busy("hall.no_more_rooms", most=limits.MOST_ROOMS)
            if self.register.get(code) is not None:
                return None
            secret = codes.new_secret()
            with self._making(code, kind) as room:
                room.open(settings, codes.key_of(secret))
            return secret

    def enter(
        self, line: Line, code: str, secret: str, lang: str, address: str
    ) -> tuple[OpenRoom, Guest]:
        key = codes.key_of(secret)
        if self.connections > self.most_connections or not self.arrivals.take(address):
            raise Busy("hall.busy")
        with self._explaining():
            room = self.rooms.get(code)
            room = room if room and not room.is_shut else None
            text = None if room else self.register.get(code)
            saved = ROOM.loads(text) if text else None
            is_known = room.knows(key) if room else saved is not None and key in saved.keys
            # Past the limit, a right code is answered as a wrong one is. Members still come in.
            is_past = self.wrong_codes.is_spent(address) or self.all_wrong_codes.is_spent()
            if is_past and not is_known:
                raise Busy("hall.too_many_codes")
            if saved:
                with self._making(code, saved.kind) as room:
                    room.restore(saved)
            if room:
                return room, room.enter(line, key, lang)
            self.wrong_codes.take(address)
            self.all_wrong_codes.take()
            raise Unknown("hall.unknown") if text is None else Refusal("hall.ended")

    @contextmanager
    def _making(self, code: str, kind: str) -> Iterator[OpenRoom]:
        room = OpenRoom(code, kind, self.register, self.thinkers)
        room.room.find_reach = self._find_reach
        try:
            yield room
        except Exception:
            room.shut(Reason("hall.broken"))
            raise
        self.rooms[code] = room

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except Refusal:
            raise
        except (OSError, sqlite3.Error) as error:
            advice = "Choose another place with --rooms-folder."
            log.error("Rooms cannot be kept in %s: %s. %s", self.register.file, error, advice)
            raise Busy("hall.cannot_keep") from None
        except Exception:
            log.exception("A room could not be opened.")
            raise Refusal("hall.broken") from None

    def sweep(self) -> None:
        for code, room in list(self.rooms.items()):
            if room.guests:
                room.renew()
            elif room.is_shut or time.monotonic() - room.last_left > EMPTY_SECONDS:
                self.rooms.pop(code).shut(Reason("hall.lost"), for_now=True)
        if not self.rooms:
            self.thinkers.rest()
        for allowance in (self.arrivals, self.openings, self.wrong_codes):
            allowance.forget_the_paid()
        try:
            self.register.delete_old()
        except (OSError, sqlite3.Error) as error:
            log.error("Old rooms cannot be deleted from %s: %s.", self.register.file, error)

    def close(self) -> None:
        for room in self.rooms.values():
            room.shut(Reason("hall.lost"), for_now=True)
        self.thinkers.rest()
        self.register.close()

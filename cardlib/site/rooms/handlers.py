"""A room's addresses: its page, the request that opens it, and its socket.

No cookie gives any right, so a page of any origin may use them, as a built site does.
"""

import asyncio
import json
import logging
import re
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address, ip_network
from typing import Any

from tornado import web
from tornado.httputil import HTTPServerRequest
from tornado.iostream import StreamBufferFullError
from tornado.websocket import WebSocketClosedError

from cardlib import catalogue
from cardlib.reasons import Reason, Refusal, Voice
from cardlib.site.rooms import codes, limits
from cardlib.site.rooms.guest import Guest
from cardlib.site.rooms.hall import Busy, Hall, Unknown
from cardlib.site.rooms.open_room import OpenRoom
from cardlib.site.rooms.page import room_page
from cardlib.site.server.channel import MeteredSocket
from cardlib.site.server.handlers import SiteHandler

BEAT_SECONDS, MOST_MISSED_BEATS = 5, 3  # room-line.js expects the same pace
MAX_UNREAD = 2_000_000  # bytes that wait for a browser which has stopped reading

_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
log = logging.getLogger(__name__)


def address_of(request: HTTPServerRequest) -> str:
    """Only a proxy on this machine is believed. One IPv6 household has 2**64 addresses."""
    address = ip_address(str(request.remote_ip))
    if address.is_loopback:
        with suppress(ValueError):
            address = ip_address(request.headers.get("X-Real-IP", ""))
    return str(address if address.version == 4 else ip_network((int(address), 64), strict=False))


def _object_in(text: str | bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(found := json.loads(text), dict):
            return found
    return {}


def _language(message: dict[str, Any]) -> str:
    return str(message["lang"]) if message.get("lang") in catalogue.languages() else "en"


class Join(SiteHandler):
    def set_default_headers(self) -> None:
        super().set_default_headers()
        self.set_header("Access-Control-Allow-Origin", "*")

    def get(self, typed: str | None) -> None:
        """It says nothing of the room, so it is no way to try codes."""
        asked, known = self.get_query_argument("lang", ""), catalogue.languages()
        lang = asked if asked in known else self.wanted_language(known, "en")
        rooms = self.site.base_url if self.settings["hall"] else None
        self.set_status(HTTPStatus.OK if rooms else HTTPStatus.NOT_FOUND)
        self.finish(room_page(self.root, lang, self.addresses, rooms))

    head = get

    def post(self, code: str | None) -> None:
        """Sent on to a new code's address, a request reaches the server that the code hashes to."""
        asked, secret = _object_in(self.request.body), None
        kind, settings, hall = asked.get("kind"), asked.get("settings"), self.settings["hall"]
        try:
            if not hall:
                raise Unknown("hall.none_here")
            if not (isinstance(kind, str) and isinstance(settings, dict)):
                raise Refusal("hall.malformed")
            if code and re.fullmatch(codes.CODE, code):
                secret = hall.open(code, kind, settings, address_of(self.request))
        except Refusal as refusal:
            statuses = {Busy: HTTPStatus.TOO_MANY_REQUESTS, Unknown: HTTPStatus.NOT_FOUND}
            self.set_status(statuses.get(type(refusal), HTTPStatus.BAD_REQUEST))
            self.finish({"error": Voice(_language(asked))(refusal.reason)})
            return
        if secret:
            self.set_status(HTTPStatus.CREATED)
            self.finish({"code": code, "secret": secret})
        else:
            onward = f"{self.site.base_url}join/{codes.new_code()}"
            self.redirect(onward, status=HTTPStatus.TEMPORARY_REDIRECT)


class RoomSocket(MeteredSocket):
    """A browser's first message has its secret. The rest are its panel's, or answer a heartbeat."""

    max_message_size = limits.MAX_MESSAGE
    _place: tuple[OpenRoom, Guest] | None = None
    _beat: asyncio.TimerHandle | None = None
    _lang, _missed = "en", 0

    def prepare(self) -> None:
        if not self.settings["hall"]:
            raise web.HTTPError(HTTPStatus.NOT_FOUND)

    def check_origin(self, origin: str) -> bool:
        return True

    def get_compression_options(self) -> dict[str, int]:
        return {"compression_level": 1, "mem_level": 5}

    def open(self, *path: str, **named: str) -> None:
        (self._code,) = path
        self._hall: Hall = self.settings["hall"]
        self._hall.connections += 1
        self._messages = limits.Allowance(*limits.MESSAGES)
        self.set_nodelay(True)
        self.ws_connection.stream.max_write_buffer_size = MAX_UNREAD  # type: ignore[union-attr]
        self._beat = asyncio.get_running_loop().call_later(BEAT_SECONDS, self._take_pulse)

    def _take_pulse(self) -> None:
        """The server sets the pace, since a browser slows the timers of a hidden tab."""
        self._beat = asyncio.get_running_loop().call_later(BEAT_SECONDS, self._take_pulse)
        self._missed += 1
        if self._missed > MOST_MISSED_BEATS:
            self.turn_away(Reason("hall.lost"), for_now=True)
        else:
            self.say([{"beat": True}])

    def on_message(self, text: str | bytes) -> None:
        if not self._beat:
            return
        if not self._messages.take():
            self.turn_away(Reason("hall.too_fast"), for_now=True)
        elif not self._place:
            self._enter(_object_in(text))
        elif (message := _object_in(text)).get("type") == "beat":
            self._missed = 0 if self._place[1].panel.started else self._missed
        else:
            try:
                self._place[1].receive(message)
            except Exception:
                log.exception("A guest's message could not be read.")
                self.turn_away(Reason("hall.malformed"))

    def _enter(self, message: dict[str, Any]) -> None:
        secret, self._lang = message.get("secret"), _language(message)
        try:
            if not (isinstance(secret, str) and re.fullmatch(codes.SECRET, secret)):
                raise Refusal("hall.malformed")
            address = address_of(self.request)
            self._place = self._hall.enter(self, self._code, secret, self._lang, address)
        except Refusal as refusal:
            self.turn_away(refusal.reason, isinstance(refusal, Busy))
        if self._place and self._place[0].is_shut:  # it failed as the guest came in
            self.turn_away(Reason("hall.broken"))

    def say(self, said: list[Mapping[str, object]]) -> None:
        try:
            sent = self.write_message(_as_json(said))
            sent.add_done_callback(lambda done: done.cancelled() or done.exception())
        except (WebSocketClosedError, StreamBufferFullError):
            self._missed = MOST_MISSED_BEATS
            asyncio.get_running_loop().call_soon(self._hang_up)

    def turn_away(self, why: Reason, for_now: bool = False) -> None:
        """`for_now` has the browser try again by itself."""
        self.say([{"refused": why.code, "text": Voice(self._lang)(why), "again": for_now}])
        self._hang_up()

    def _hang_up(self) -> None:
        self.on_close()
        with suppress(StreamBufferFullError):
            self.close()

    def on_close(self) -> None:
        if self._beat:
            self._beat.cancel()
            self._beat = None
            self._hall.connections -= 1
        if place := self._place:
            self._place = None
            place[0].leave(place[1])

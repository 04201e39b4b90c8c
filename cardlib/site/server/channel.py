"""The websocket between a page and its kernel. Only what widgets need to say gets through."""

import asyncio
import json
import time
from http import HTTPStatus
from operator import itemgetter
from typing import Any

from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from tornado.iostream import StreamBufferFullError
from tornado.websocket import WebSocketClosedError, WebSocketHandler, WebSocketProtocol13
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from cardlib.site.server.frames import PROTOCOL, Unwelcome, for_kernel
from cardlib.site.stored import in_plain

MAX_UNREAD = 64_000_000
# A page that floods us is read more slowly, after a burst of some seconds' worth.
FRAMES_A_SECOND, BYTES_A_SECOND, BURST_SECONDS = 50, 1_000_000, 10
GOING_AWAY = 1001


def _is_private(frame: str | bytes, protocol: str | None) -> bool:
    """Whether a kernel's message shows the notebook's code, or warnings with the host's paths."""
    marks = ('"stderr"', '"execute_input"')
    if not any(m.encode() in frame if isinstance(frame, bytes) else m in frame for m in marks):
        return False
    if protocol == PROTOCOL:
        _, parts = deserialize_msg_from_ws_v1(frame)  # type: ignore[no-untyped-call]
        header, _, _, content = map(json.loads, parts[:4])
    elif isinstance(frame, str):
        header, content = itemgetter("header", "content")(json.loads(frame))
    else:
        return False  # the older protocol's binary frames only carry widgets' buffers
    return bool(header["msg_type"] == "execute_input" or content.get("name") == "stderr")


class Metered(WebSocketProtocol13):
    """Each frame is paid for in time, even a ping or a fragment, which no handler would see."""

    _paid_until = 0.0

    async def _receive_frame(self) -> None:
        before = self._message_bytes_in
        await super()._receive_frame()
        now = time.monotonic()
        cost = 1 / FRAMES_A_SECOND + (self._message_bytes_in - before) / BYTES_A_SECOND
        self._paid_until = max(self._paid_until, now - BURST_SECONDS) + cost
        await asyncio.sleep(self._paid_until - now)


class MeteredSocket(WebSocketHandler):
    def get_websocket_protocol(self) -> WebSocketProtocol13 | None:
        if not isinstance(protocol := super().get_websocket_protocol(), WebSocketProtocol13):
            return None
        # Jupyter sends its own pings. Tornado would read their milliseconds as seconds.
        protocol.params.ping_interval = protocol.params.ping_timeout = 0
        return Metered(self, False, protocol.params)


class Connection(ZMQChannelsWebsocketConnection):
    def _on_error(self, channel: str, msg: dict[str, Any], msg_list: list[bytes]) -> None:
        """Jupyter blanks a traceback here on its way to the page, so the host is told first."""

        def part(name: str) -> Any:
            return self.get_part(name, msg[name], msg_list)  # type: ignore[no-untyped-call]

        if channel == "iopub" and part("header")["msg_type"] == "error":
            traceback = in_plain(*part("content")["traceback"])  # it may quote a whole message
            self.log.error("A widget's callback failed. %.20000s", traceback)
        super()._on_error(channel, msg, msg_list)  # type: ignore[no-untyped-call]


class KernelSocket(MeteredSocket, VoilaKernelWebsocketHandler):  # type: ignore[misc]
    kernel_websocket_connection_class = Connection
    _has_complained = False
    # Tornado forgets it on closing, while messages may still be on their way in either direction.
    selected_subprotocol: str | None = None

    async def get(self, kernel_id: str) -> None:
        """A phone that wakes asks for its kernel, which may have ended long ago."""
        if await self.kernel_manager.can_reach(kernel_id):
            await super().get(kernel_id)
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def write_error(self, status_code: int, **kwargs: object) -> None:
        self.finish()  # Jupyter's error page needs a template that Voila lacks

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        chosen: str | None = super().select_subprotocol(subprotocols)
        self.selected_subprotocol = chosen
        return chosen

    def get_compression_options(self) -> dict[str, int]:
        return {"mem_level": 5}

    async def open(self, kernel_id: str) -> None:
        self.set_nodelay(True)  # or each click waits some 40 ms for a fuller packet
        self.ws_connection.stream.max_write_buffer_size = MAX_UNREAD  # type: ignore[union-attr]
        if not (seat := self.kernel_manager.seats.get(kernel_id)):
            self.close()
            return
        if seat.page:
            seat.page.close()
        seat.page, seat.has_connected = self, True
        seat.touch()
        await super().open(kernel_id)  # type: ignore[misc]

    def on_message(self, frame: str | bytes) -> None:
        seat = self.kernel_manager.seats.get(self.kernel_id)
        if not (seat and seat.page is self and (shell := self.connection.channels.get("shell"))):
            return
        try:
            self.connection.session.send_raw(shell, for_kernel(frame, self.selected_subprotocol))
            seat.touch()
        except Unwelcome as fault:
            if not self._has_complained:
                self.log.warning("Refused a message from %s: %s.", self.request.remote_ip, fault)
            self._has_complained = True

    def write_message(self, message: str | bytes, binary: bool = False) -> None:  # type: ignore[override]
        if _is_private(message, self.selected_subprotocol):
            return
        try:
            sent = super().write_message(message, binary)
            sent.add_done_callback(lambda done: done.cancelled() or done.exception())
        except WebSocketClosedError:
            pass
        except StreamBufferFullError:
            self.kernel_manager.end(self.kernel_id)

    def on_close(self) -> None:
        if self.ping_callback:
            self.ping_callback.stop()
        super().on_close()
        seat = self.kernel_manager.seats.get(self.kernel_id)
        if seat and seat.page is self:
            seat.page = None
            seat.touch()
            if self.close_code == GOING_AWAY:
                self.kernel_manager.end(self.kernel_id)

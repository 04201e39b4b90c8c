"""Standalone Voila, with our pages, our addresses and our kernels."""

import asyncio
import errno
import gc
import logging
import os
import shutil
import signal
import socket
import tempfile
import threading
import webbrowser
from functools import partial
from pathlib import Path

from jupyter_server.auth.identity import IdentityProvider, User
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.log import gen_log
from tornado.netutil import bind_sockets
from traitlets.config import Config
from voila.app import Voila

from cardlib.site import CannotStart
from cardlib.site.pages import first_page
from cardlib.site.rooms.hall import SWEEP_SECONDS, Hall
from cardlib.site.server import capacity, kernels
from cardlib.site.server.announcing import announce, reach_of, site_url
from cardlib.site.server.forking import more_libraries
from cardlib.site.server.lessons import artist
from cardlib.site.server.routes import site_routes

LONGEST_SOCKET_FOLDER = 30
MAX_REQUEST_BODY = 10_000  # a page's goodbye, or a new room's settings
KEEP_ALIVE = 30  # seconds; the connections that loaded a page would otherwise stay for an hour
# A room's frames live for some seconds and are freed by their counts. With the usual 700, the
# collector would search them all again and again, and every room would wait for it.
OBJECTS_BETWEEN_COLLECTIONS = 50_000
BACKLOG = 1024  # each browser opens six connections, and a whole class comes at once


class Anyone(IdentityProvider):
    """There are no accounts, so there is no cookie to log in with."""

    def get_user(self, handler: object) -> User:
        return User("visitor")


class Site(Voila):  # type: ignore[misc]
    sockets: list[socket.socket]
    first_page: str
    max_visitors: int | None
    hall: Hall | None

    def init_handlers(self) -> list[tuple[object, ...]]:
        return site_routes(self)

    def listen(self) -> None:
        try:
            IOLoop.current().run_sync(self._serve)
        finally:
            artist.shutdown(wait=False, cancel_futures=True)
            self.kernel_manager.warm_parent.stop()
            shutil.rmtree(self.kernel_manager.connection_dir, ignore_errors=True)

    async def _serve(self) -> None:
        loop, stopping, manager = asyncio.get_running_loop(), asyncio.Event(), self.kernel_manager
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop_signal, lambda *_: loop.call_soon_threadsafe(stopping.set))
        files = capacity.allow_many_files()
        parent = manager.warm_parent
        parent.more_libraries = more_libraries(Path(self.root_dir))
        await parent.start()
        science = bool(parent.more_libraries)
        manager.max_visitors = capacity.seats(self.max_visitors, files, parent.usable, science)
        server = HTTPServer(
            self.app,
            max_body_size=MAX_REQUEST_BODY,
            idle_connection_timeout=KEEP_ALIVE,
            body_timeout=KEEP_ALIVE,
        )
        server.add_sockets(self.sockets)
        PeriodicCallback(manager.sweep, 1000 * kernels.SWEEP_INTERVAL).start()
        if self.hall:
            self.hall.sweep()
            PeriodicCallback(self.hall.sweep, 1000 * SWEEP_SECONDS).start()
        gc.collect()
        gc.freeze()
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS, 3, 3)
        announce(self.ip, self.port, self.base_url, manager.max_visitors)
        if self.open_browser and not stopping.is_set():
            url = site_url(self.ip, self.port, self.base_url)
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        await stopping.wait()
        server.stop()
        if self.hall:
            self.hall.close()
        await manager.end_all()


def _bind(ip: str, port: int) -> list[socket.socket]:
    try:
        return bind_sockets(port, ip, backlog=BACKLOG)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            other = port % 65535 + 1
            advice = f"Stop the program that is using it, or choose another: --port {other}"
            raise CannotStart(f"port {port} is already in use. {advice}") from None
        raise CannotStart(f"cannot listen on {ip}, port {port}: {error.strerror}.") from None


def _worth_logging(record: logging.LogRecord) -> bool:
    """pyzmq warns when a page leaves while its kernel's last message is on the way."""
    return not str(record.msg).startswith("Got events for closed stream")


def _config() -> Config:
    config = Config()
    config.VoilaConfiguration.multi_kernel_manager_class = kernels.Kernels
    config.MappingKernelManager.allow_tracebacks = False
    # A page that reconnects asks for its widgets' state again.
    config.MappingKernelManager.buffer_offline_messages = False
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    # Files instead of ports cannot clash in a burst, but a socket's whole path must be short.
    if os.name == "posix" and len(os.fsencode(tempfile.gettempdir())) <= LONGEST_SOCKET_FOLDER:
        config.KernelManager.transport = "ipc"
    return config


def serve(
    folder: Path,
    ip: str,
    port: int,
    base_url: str,
    max_visitors: int | None,
    open_browser: bool,
    rooms_folder: Path | None,
) -> None:
    first = first_page(folder)
    sockets = _bind(ip, port)
    port = sockets[0].getsockname()[1]
    hall = Hall(rooms_folder, port, partial(reach_of, ip, port, base_url)) if rooms_folder else None
    gen_log.addFilter(_worth_logging)
    site = Site.instance(
        config=_config(),
        config_file_paths=[],
        identity_provider_class=Anyone,
        root_dir=str(folder.resolve()),
        ip=ip,
        port=port,
        base_url=base_url,
        open_browser=open_browser,
        log_level=logging.WARNING,
        # Errors are logged with their cause. A list of who asked for what is not kept.
        tornado_settings={"hall": hall, "compress_response": True, "log_function": lambda _: None},
    )
    site.sockets, site.first_page, site.max_visitors = sockets, first, max_visitors
    site.hall = hall
    site.initialize([])
    site.start()

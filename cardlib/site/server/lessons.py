"""The way to a lesson: the site's address, its page, and the seat that makes the page live."""

import asyncio
import os
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import Any, cast
from urllib.parse import quote

import voila
from jupyter_server.utils import ApiPath
from tornado import web
from voila.app import Voila
from voila.utils import get_page_config

from cardlib.site import CannotStart
from cardlib.site.drawing.ahead import Drawing, draw_pages
from cardlib.site.drawing.markup import Output
from cardlib.site.pages import in_each_language, page_facts, render, words_in
from cardlib.site.prose import Prepared
from cardlib.site.server.handlers import SiteHandler
from cardlib.site.server.kernels import Kernel
from cardlib.site.server.rendering import Run, has_maths

VOILA_ASSETS = f"voila/static/{voila.__version__}"
KERNEL_ENVIRONMENT = {
    "SERVER_SOFTWARE": f"voila/{voila.__version__}",
    "PYTHONDONTWRITEBYTECODE": "1",
}
LEADS_OUT = {"\\", ":"} if os.name == "nt" else {"\\"}  # a colon names a drive on Windows
PICTURE_WAIT = 3  # seconds; after that the words are sent without the cards

# One at a time, so that a crawler cannot start a crowd of processes.
artist = ThreadPoolExecutor(max_workers=1)


@dataclass
class Loaded:
    folder: Path
    changed: int
    prepared: Prepared
    _drawn: Future[list[Drawing]] | None = None

    async def picture(self) -> dict[int, list[Output]]:
        """What its cells show before it has a kernel. It is drawn once for all."""
        if not (cells := self.prepared.sources):
            return self.prepared.stored
        self._drawn = self._drawn or artist.submit(draw_pages, [(self.folder, cells)])
        await asyncio.wait([asyncio.wrap_future(self._drawn)], timeout=PICTURE_WAIT)
        return self._drawn.result()[0].outputs if self._drawn.done() else {}


@cache
def _stock_page_config(site: Voila) -> dict[str, Any]:
    found = get_page_config(site.base_url, site.app.settings, site.log, site.voila_configuration)
    return {**found, "fullStaticUrl": site.base_url + VOILA_ASSETS}


class LessonHandler(SiteHandler):
    _loaded: dict[Path, Loaded] = {}

    def file(self, path: str) -> Path:
        parts = path.split("/")
        is_plain = all(part and part[0] != "." and not LEADS_OUT & set(part) for part in parts)
        if not (is_plain and path.endswith(".ipynb") and os.path.isfile(self.root / path)):
            raise web.HTTPError(HTTPStatus.NOT_FOUND)
        return self.root / path

    def load(self, path: str) -> Loaded:
        file = self.file(path)
        changed = file.stat().st_mtime_ns
        if file not in self._loaded or self._loaded[file].changed != changed:
            try:
                self._loaded[file] = Loaded(file.parent, changed, Prepared.of(file, self.root))
            except CannotStart as fault:
                raise web.HTTPError(HTTPStatus.BAD_REQUEST, "%s", fault) from None
        return self._loaded[file]


class Home(SiteHandler):
    """Leads to the first page, in the language that the visitor chose or their browser asks for."""

    def get(self) -> None:
        homes = in_each_language(self.root, self.site.first_page)
        lang = self.wanted_language(homes, next(iter(homes)))
        query = self.request.query
        self.redirect(self.addresses["pages"] + homes[lang] + (query and f"?{query}"))

    head = get


class Page(LessonHandler):
    def head(self, path: str) -> None:
        self.file(path)

    async def get(self, path: str) -> None:
        loaded = self.load(path)
        prepared, site = loaded.prepared, self.addresses
        needs_seat = not prepared.is_lab and (prepared.sources or has_maths(prepared))
        seat = needs_seat and f"{self.site.base_url}voila/seat/{quote(path)}"
        scheme = "https" if self.request.headers.get("X-Forwarded-Proto") == "https" else "http"
        host = f"{scheme}://{self.request.host}"
        public = {"url": host + self.request.path, "assets": host + site["assets"]}
        rooms = site["root"] if self.settings.get("hall") else ""
        given = {"site": site, "public": public, "seat": seat, "rooms": rooms}
        outputs = await loaded.picture()
        self.finish(render("served.html", self.root, path, prepared, outputs, **given))


class TakeSeat(LessonHandler):
    """Runs the page's cells in a kernel of its own. A proxy takes a 503 on to its other servers."""

    _visitor_left = False
    _running: str | None = None

    async def post(self, path: str) -> None:
        # A browser names the site whose page is asking, and no page can change that.
        origin, host = self.request.headers.get("Origin", ""), self.request.host
        if origin.partition("://")[2] != host.lower():
            why = "seats are for pages of %.99r, not of %.99r. A proxy must pass the Host header."
            raise web.HTTPError(HTTPStatus.FORBIDDEN, why, host, origin)
        prepared = self.load(path).prepared
        if prepared.is_lab:
            raise web.HTTPError(HTTPStatus.NOT_FOUND)
        if not (kernel_id := await self.kernels.take_seat()):
            self.set_status(HTTPStatus.SERVICE_UNAVAILABLE)
            self.set_header("Retry-After", "5")
            return
        seat, config = self.kernels.seats[kernel_id], None
        try:
            run = await self._start(path, prepared, kernel_id)
            try:
                await run.connect()
                self._running = kernel_id
                cells = {} if self._visitor_left else await run.cells()
            finally:
                run.close()
            if run.is_live:
                config = run.page_config(_stock_page_config(self.site)) | {"kernelId": kernel_id}
            self.finish({"cells": cells, "config": config})
        except Exception:
            if not self._visitor_left:
                raise
        finally:
            self._running, seat.being_laid = None, False
            seat.touch()
            if self._visitor_left or not config:
                self.kernels.end(kernel_id)

    async def _start(self, path: str, prepared: Prepared, kernel_id: str) -> Run:
        page = self.addresses["pages"] + quote(path)
        request = {"SCRIPT_NAME": page, "QUERY_STRING": self.request.query}
        named = prepared.notebook.metadata.get("kernelspec", {}).get("name")
        installed = self.site.kernel_spec_manager.find_kernel_specs()
        await self.kernels.start_kernel(
            kernel_id=kernel_id,
            kernel_name=named if named in installed else None,  # or else the usual one
            path=ApiPath(path.rpartition("/")[0]),
            env={**os.environ, **request, **KERNEL_ENVIRONMENT},
        )
        lang = page_facts(self.root, path, prepared.notebook.metadata)["lang"]
        apology = words_in(str(lang))["cell_failed"]
        return Run(prepared, cast(Kernel, self.kernels.get_kernel(kernel_id)), apology)

    def on_connection_close(self) -> None:
        self._visitor_left = True
        if self._running:
            self.kernels.end(self._running)  # which also stops a cell that would never finish

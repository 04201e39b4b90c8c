"""The site's addresses. Of Voila's own, only those that a page needs are kept."""

import os
import re
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import Any, cast
from urllib.parse import quote

import voila
from jupyter_server.utils import ApiPath
from tornado import web
from tornado.iostream import StreamClosedError
from voila.app import Voila
from voila.notebook_renderer import NotebookRenderer
from voila.utils import get_page_config

from cardlib.site.pages import HOME, notice_facts, page_facts, templates
from cardlib.site.prose import Prepared
from cardlib.site.server.assets import Assets
from cardlib.site.server.channel import KernelSocket
from cardlib.site.server.kernels import Kernel, Kernels
from cardlib.site.server.rendering import Run

PACKAGE = Path(__file__).parents[2]
VOILA_ASSETS = f"voila/static/{voila.__version__}"
KERNEL_ENVIRONMENT = {
    "SERVER_SOFTWARE": f"voila/{voila.__version__}",
    "PYTHONDONTWRITEBYTECODE": "1",
}
KERNEL_ID = r"(?P<kernel_id>[0-9a-f-]{36})"
LEADS_OUT = {"\\", ":"} if os.name == "nt" else {"\\"}  # a colon names a drive on Windows
NOTICES, PAGES = templates(asynchronous=False), templates(asynchronous=True)


class SiteHandler(web.RequestHandler):
    def initialize(self) -> None:
        self.site = self.settings["voila"]
        self.root = Path(self.site.root_dir)
        self.kernels: Kernels = self.site.kernel_manager

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Content-Type-Options", "nosniff")

    def show_notice(self, kind: str) -> None:
        facts = notice_facts(self.root, self.request.path)
        page = NOTICES.get_template("message.html")
        self.finish(page.render(kind=kind, base_url=self.site.base_url, page=facts))

    def write_error(self, status_code: int, **kwargs: object) -> None:
        self.show_notice("missing" if status_code == HTTPStatus.NOT_FOUND else "broken")


class NotFound(SiteHandler):
    def prepare(self) -> None:
        raise web.HTTPError(HTTPStatus.NOT_FOUND)


class Health(SiteHandler):
    def get(self) -> None:
        kernels = self.kernels
        counts = {"visitors": len(kernels.seats), "max_visitors": kernels.max_visitors}
        try:
            kernels.keep_folder()
        except OSError as error:
            self.site.log.error("No page can open without a temporary folder. %s", error)
            self.set_status(HTTPStatus.SERVICE_UNAVAILABLE)
        has_room = kernels.has_room and self.get_status() == HTTPStatus.OK
        self.finish(counts | {"has_room": has_room})

    head = get


class KernelModel(SiteHandler):
    def get(self, kernel_id: str) -> None:
        if kernel_id not in self.kernels.seats:
            raise web.HTTPError(HTTPStatus.NOT_FOUND)
        self.finish(self.kernels.kernel_model(kernel_id))  # type: ignore[no-untyped-call]


class Goodbye(SiteHandler):
    def post(self, kernel_id: str) -> None:
        """Only its own page knows a kernel's id, so no cookie is needed to prove who asks."""
        seat = self.kernels.seats.get(kernel_id)
        if not seat and kernel_id not in self.kernels.ended:
            raise web.HTTPError(HTTPStatus.NOT_FOUND)  # so that a proxy tries its other servers
        if seat and not seat.being_laid:
            self.kernels.end(kernel_id)
        self.set_status(HTTPStatus.NO_CONTENT)


@cache
def _stock_page_config(site: Voila) -> dict[str, Any]:
    found = get_page_config(site.base_url, site.app.settings, site.log, site.voila_configuration)
    return {**found, "fullStaticUrl": site.base_url + VOILA_ASSETS}


class Page(SiteHandler):
    _prepared: dict[Path, tuple[int, Prepared]] = {}
    _visitor_left = False
    _running: str | None = None

    def _file(self, path: str) -> Path:
        parts = path.split("/")
        is_plain = all(part and part[0] != "." and not LEADS_OUT & set(part) for part in parts)
        if not (is_plain and path.endswith(".ipynb") and os.path.isfile(self.root / path)):
            raise web.HTTPError(HTTPStatus.NOT_FOUND)
        return self.root / path

    async def _prepare(self, path: str) -> Prepared:
        file = self._file(path)
        changed = file.stat().st_mtime_ns
        if file not in self._prepared or self._prepared[file][0] != changed:
            reader = NotebookRenderer(
                voila_configuration=self.site.voila_configuration,
                contents_manager=self.site.contents_manager,
                kernel_spec_manager=self.site.kernel_spec_manager,
            )
            notebook = await reader.load_notebook(path)
            self._prepared[file] = changed, Prepared.of(notebook, file.parent)
        return self._prepared[file][1]

    def head(self, path: str) -> None:
        """The waiting page asks this, since a proxy takes a 503 on to its other servers."""
        self._file(path)
        if not self.kernels.has_room:
            self.set_status(HTTPStatus.SERVICE_UNAVAILABLE)

    async def get(self, path: str) -> None:
        prepared = await self._prepare(path)
        if not (kernel_id := await self.kernels.take_seat()):
            self.set_status(HTTPStatus.SERVICE_UNAVAILABLE)
            self.set_header("Retry-After", "5")
            self.show_notice("full")
            return
        seat, is_live = self.kernels.seats[kernel_id], False
        try:
            is_live = await self._run(path, prepared, kernel_id)
        finally:
            self._running, seat.being_laid = None, False
            seat.touch()
            if self._visitor_left or not is_live:
                self.kernels.end(kernel_id)

    async def _run(self, path: str, prepared: Prepared, kernel_id: str) -> bool:
        """Send the page as its cells run, and say whether it still needs the kernel."""
        request = {"SCRIPT_NAME": self.request.path, "QUERY_STRING": self.request.query}
        await self.kernels.start_kernel(
            kernel_id=kernel_id,
            kernel_name=prepared.notebook.metadata.kernelspec.name,
            path=ApiPath(path.rpartition("/")[0]),
            env={**os.environ, **request, **KERNEL_ENVIRONMENT},
        )
        run = Run(prepared, cast(Kernel, self.kernels.get_kernel(kernel_id)))
        pieces = PAGES.get_template("page.html").generate_async(
            page=page_facts(self.root, path, prepared.notebook.metadata),
            base_url=self.site.base_url,
            kernel_id=kernel_id,
            run=run,
            stock_config=_stock_page_config(self.site),
            flush=self._send_so_far,
        )
        try:
            await run.connect()
            self._running = kernel_id
            async for piece in pieces:
                self.write(piece)
        except Exception:
            if not self._visitor_left:
                raise
        finally:
            run.close()
        return run.is_live

    def _send_so_far(self) -> str:
        if self._visitor_left:
            raise StreamClosedError
        self.flush()
        return ""

    def on_connection_close(self) -> None:
        self._visitor_left = True
        if self._running:
            self.kernels.end(self._running)  # which also stops a cell that would never finish


def _home_page(folder: Path) -> str:
    notebooks = [p.relative_to(folder) for p in folder.rglob("*.ipynb")]
    first = min(
        notebooks,
        key=lambda p: (any(part[0] == "." for part in p.parts), p.name != HOME, len(p.parts), p),
    )
    return quote(first.as_posix())


def site_routes(site: Voila) -> list[tuple[object, ...]]:
    base = site.base_url
    home = {"url": f"{base}voila/render/{_home_page(Path(site.root_dir))}", "permanent": False}
    routes = [
        ("healthz", Health),
        ("voila/render/(.*)", Page),
        (f"api/kernels/{KERNEL_ID}", KernelModel),
        (f"api/kernels/{KERNEL_ID}/channels", KernelSocket),
        (f"voila/api/shutdown/{KERNEL_ID}", Goodbye),
        (
            r"assets/(1-theme\.css|runtime/remote\.js)",
            Assets,
            {"paths": [PACKAGE / "ui" / "static"]},
        ),
        ("assets/(.*)", Assets, {"paths": [PACKAGE / "site" / "static"]}),
        (f"{VOILA_ASSETS}/(.*)", Assets, {"paths": site.static_paths, "versioned": True}),
        ("voila/labextensions/(.*)", Assets, {"paths": site.labextensions_path, "versioned": True}),
    ]
    return [
        (f"/?(?:{re.escape(base)}?)?", web.RedirectHandler, home),
        *((re.escape(base) + pattern, *rest) for pattern, *rest in routes),
        (".*", NotFound),
    ]

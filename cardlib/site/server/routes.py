"""The site's addresses. Of Voila's own, only those that a page needs are kept."""

import re
from pathlib import Path

from voila.app import Voila

from cardlib.site.assets import page_assets
from cardlib.site.rooms.codes import CODE
from cardlib.site.rooms.handlers import Join, RoomSocket
from cardlib.site.server.assets import Assets, files_in
from cardlib.site.server.channel import KernelSocket
from cardlib.site.server.handlers import Goodbye, Health, KernelModel, NotFound, Robots
from cardlib.site.server.lessons import VOILA_ASSETS, Home, Page, TakeSeat

KERNEL_ID = r"(?P<kernel_id>[0-9a-f-]{36})"


def site_routes(site: Voila) -> list[tuple[object, ...]]:
    # jupyter-server-proxy quotes a JupyterHub user's name a second time.
    prefix = re.escape(site.base_url).replace("%", "%(?:25)?")
    stock, extensions = files_in(site.static_paths), files_in(site.labextensions_path)
    routes = [
        ("healthz", Health),
        (f"join/({CODE})/socket", RoomSocket),
        ("(?i:join)(?:/([^/]+))?/?", Join),
        ("voila/render/(.*)", Page),
        ("voila/seat/(.*)", TakeSeat),
        (f"api/kernels/{KERNEL_ID}", KernelModel),
        (f"api/kernels/{KERNEL_ID}/channels", KernelSocket),
        (f"voila/api/shutdown/{KERNEL_ID}", Goodbye),
        ("assets/(.*)", Assets, {"listed": page_assets(Path(__file__).parent / "static")}),
        (f"{VOILA_ASSETS}/(.*)", Assets, {"listed": stock, "versioned": True}),
        ("voila/labextensions/(.*)", Assets, {"listed": extensions, "versioned": True}),
    ]
    return [
        (f"/?(?:{prefix}?)?", Home),
        (rf"(?:/|{prefix})robots\.txt", Robots),
        *((prefix + pattern, *rest) for pattern, *rest in routes),
        (".*", NotFound),
    ]

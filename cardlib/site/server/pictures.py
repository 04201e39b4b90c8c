"""Each page's picture: what its cells show before it has a kernel. It is drawn once for all."""

import asyncio
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from cardlib.site.drawing.ahead import Drawing, draw_pages
from cardlib.site.drawing.markup import Output
from cardlib.site.prose import Prepared

WAIT = 3  # seconds; after that the words are sent without the cards

# One at a time, so that a crawler cannot start a crowd of processes.
_artist = ThreadPoolExecutor(max_workers=1)


class Picture:
    def __init__(self, folder: Path, prepared: Prepared) -> None:
        self._page = folder, prepared.sources
        self._drawn: Future[list[Drawing]] | None = None

    async def outputs(self) -> dict[int, list[Output]]:
        if not self._page[1]:
            return {}
        self._drawn = self._drawn or _artist.submit(draw_pages, [self._page])
        await asyncio.wait([asyncio.wrap_future(self._drawn)], timeout=WAIT)
        return self._drawn.result()[0].outputs if self._drawn.done() else {}


def stop_drawing() -> None:
    _artist.shutdown(wait=False, cancel_futures=True)

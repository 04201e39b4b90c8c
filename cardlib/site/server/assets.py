"""Scripts and styles, compressed once rather than for each visitor."""

import gzip
import mimetypes
from collections.abc import Mapping
from functools import lru_cache
from glob import glob
from http import HTTPStatus
from pathlib import Path

from tornado import web

from cardlib.site import TEXT_TYPES

TEXT = tuple(TEXT_TYPES)
FONTS_AND_PICTURES = (".eot", ".gif", ".jpg", ".otf", ".png", ".ttf", ".wasm", ".woff", ".woff2")
FOR_GOOD = f"max-age={web.StaticFileHandler.CACHE_MAX_AGE}, immutable"


def files_in(folders: list[str]) -> dict[str, Path]:
    """Of two with one name, the earlier folder's."""
    return {
        Path(name).as_posix(): Path(folder, name)
        for folder in reversed(folders)
        for name in glob("**/*.*", root_dir=folder, recursive=True)
    }


@lru_cache(maxsize=512)
def _body(asset: Path | bytes, packed: bool) -> bytes:
    content = asset.read_bytes() if isinstance(asset, Path) else asset
    return gzip.compress(content, compresslevel=6, mtime=0) if packed else content


class Assets(web.RequestHandler):
    """Only what is listed is served, so no address can lead to another file."""

    def initialize(self, listed: Mapping[str, Path | bytes], versioned: bool = False) -> None:
        """A `versioned` file's address changes when it does, so a browser may keep it."""
        self.listed, self.versioned = listed, versioned

    def get(self, name: str) -> None:
        if name not in self.listed or not name.endswith(TEXT + FONTS_AND_PICTURES):
            raise web.HTTPError(HTTPStatus.NOT_FOUND)
        kind = TEXT_TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0]
        packed = name.endswith(TEXT) and "gzip" in self.request.headers.get("Accept-Encoding", "")
        self.set_header("Content-Type", kind or "application/octet-stream")
        self.set_header("Cache-Control", FOR_GOOD if self.versioned else "no-cache")
        if packed:
            self.set_header("Content-Encoding", "gzip")
        self.finish(_body(self.listed[name], packed))

    head = get

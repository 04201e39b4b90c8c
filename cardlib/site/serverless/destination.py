"""The folder that a site is written to. Only what an earlier build wrote is replaced or removed."""

import json
import os
from contextlib import suppress
from pathlib import Path

from cardlib.site import CannotStart
from cardlib.site.serverless.bundle import Files, write_all

LIST, FORMAT = ".cardlib-site.json", {"format": "cardlib-site", "version": 1}


class Destination:
    def __init__(self, folder: Path) -> None:
        if folder.exists() and not folder.is_dir():
            raise CannotStart(f"{folder} is a file. Name a folder for the site.")
        self.folder, self._ours = folder, set[str]()
        try:
            self._ours = set(json.loads((folder / LIST).read_bytes())["files"])
        except FileNotFoundError:
            pass
        except (OSError, ValueError, KeyError, TypeError):
            raise CannotStart(f"{folder / LIST} is damaged. Build into a new folder.") from None

    def _note(self, names: set[str]) -> None:
        write_all(self.folder, {LIST: json.dumps(FORMAT | {"files": sorted(names)}).encode()})

    def write(self, files: Files) -> None:
        """In the order given, so that a folder which is being served never has a page too soon."""
        if theirs := [n for n in files if n not in self._ours and os.path.exists(self.folder / n)]:
            found = f"{self.folder / theirs[0]} was not written by cardlib, and would be lost"
            raise CannotStart(f"{found}. Move it, or build into a new folder.")
        try:
            self._note(self._ours | set(files))
            write_all(self.folder, files)
            self._remove(self._ours - set(files))
            self._note(set(files))
        except OSError as error:
            raise CannotStart(f"cannot write {error.filename}: {error.strerror}.") from None

    def _remove(self, names: set[str]) -> None:
        top = self.folder.resolve()
        for file in ((top / name).resolve() for name in names):
            if file.is_relative_to(top) and file.is_file():
                file.unlink()
                with suppress(OSError):  # a folder that still holds something stays
                    os.removedirs(file.parent)

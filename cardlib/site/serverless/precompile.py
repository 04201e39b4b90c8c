"""Run inside Pyodide while a site is built, so that no visitor's browser compiles this code."""

import importlib
import py_compile
import sys
from pathlib import Path

from cardlib.site import load_cardlib
from cardlib.site.drawing.ahead import LIBRARIES

KEEP_DOCSTRINGS = ("cardlib/", "pyodide/", "_pyodide/")


def _compiled(source: Path, name: str, to: Path) -> None:
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH  # so that every build is the same
    level = 0 if name.startswith(KEEP_DOCSTRINGS) else 2
    py_compile.compile(str(source), f"{to / name}c", name, True, level, mode)


def precompile(folder: str) -> None:
    """Compile all under `carried`, and the files under `library` that it or Pyodide loads."""
    load_cardlib()
    for library in LIBRARIES:
        importlib.import_module(library)
    files = (str(getattr(module, "__file__", "")) for module in list(sys.modules.values()))
    work = Path(folder)
    for name in (file.partition(".zip/")[2] for file in files if ".zip/" in file):
        _compiled(work / "library" / name, name, work / "compiled" / "library")
    for source in (work / "carried").rglob("*.py"):
        name = source.relative_to(work / "carried").as_posix()
        _compiled(source, name, work / "compiled" / "carried")

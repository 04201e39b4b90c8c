"""Draws pages before anyone visits them, in a process that has only what a browser's Python has."""

import builtins
import faulthandler
import getpass
import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from cardlib.site.drawing.markup import Output, output_of
from cardlib.ui.cells import Notebook

# With the standard library, these are all that a built site carries.
LIBRARIES = ("ecdsa", "fsrs", "segno", "six", "traitlets", "typing_extensions")
NOT_IN_PYODIDE = ("curses", "tkinter", "traitlets.config", "turtle", "winsound")
CANNOT = {  # by audit event
    "os.fork": "run a program",
    "os.system": "run a program",
    "subprocess.Popen": "run a program",
    "socket.__new__": "open a connection",
}
PATIENCE = 30  # seconds for a page

Cells = dict[int, str]  # the code, by each cell's place in its notebook


class Drawing(NamedTuple):
    outputs: dict[int, list[Output]]
    faults: dict[int, str]
    files: list[str]  # those that the code opened


def draw_pages(pages: Sequence[tuple[Path, Cells]]) -> list[Drawing]:
    """Each page is its folder and its cells. A cell that fails is noted, and the page goes on."""
    jobs = [(str(folder.resolve()), list(cells.items())) for folder, cells in pages]
    command = [sys.executable, "-P", "-m", __name__, str(PATIENCE)]
    child = subprocess.run(command, input=json.dumps(jobs), capture_output=True, text=True)
    said = iter(map(json.loads, child.stdout.splitlines()))
    drawings: list[Drawing] = []
    for _, cells in pages:
        drawings.append(drawing := Drawing({}, {}, []))
        for place in cells:
            if not (ran := next(said, None)):
                drawing.faults[place] = f"it stopped Python, or took over {PATIENCE} seconds"
                return drawings + draw_pages(pages[len(drawings) :])
            drawing.outputs[place] = ran["outputs"]
            drawing.files.extend(ran["files"])
            if ran["fault"]:
                drawing.faults[place] = ran["fault"]
    return drawings


class OnlyWhatABrowserHas:
    def find_spec(self, name: str, path: object, target: object = None) -> None:
        known = path or name in sys.stdlib_module_names or name in ("cardlib", *LIBRARIES)
        if name in NOT_IN_PYODIDE or not (
            known or name.startswith("_") or Path(name).is_dir() or Path(f"{name}.py").exists()
        ):
            raise ModuleNotFoundError(f"a browser's Python has no {name}", name=name)


def _refusing(what: str) -> Callable[..., NoReturn]:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise OSError(f"a browser's Python cannot {what}")

    return refuse


def _draw(folder: str, cells: list[tuple[int, str]], opened: list[str]) -> Any:
    os.chdir(folder)
    sys.path.append(folder)
    notebook = Notebook()
    for place, source in cells:
        outputs, fault = [], ""
        try:
            outputs = [output_of(each, with_frame=True) for each in notebook.run(source, place + 1)]
        except (Exception, SystemExit) as error:
            fault = f"{type(error).__name__}: {error}"
        yield {"outputs": outputs, "fault": fault, "files": sorted(set(opened))}
        opened.clear()
    # The next page's folder may have modules of the same names.
    sys.path.remove(folder)
    for name, module in list(sys.modules.items()):
        is_local = str(getattr(module, "__file__", "")).startswith(os.path.join(folder, ""))
        if is_local and (Path(name).is_dir() or Path(f"{name.replace('.', '/')}.py").exists()):
            del sys.modules[name]


def main(patience: int) -> None:
    jobs, opened = json.load(sys.stdin), list[str]()
    report = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever a cell writes there must not land in the report

    def note(event: str, arguments: tuple[object, ...]) -> None:
        if event in CANNOT:
            _refusing(CANNOT[event])()
        if event == "open" and isinstance(arguments[0], str | os.PathLike):
            opened.append(os.path.abspath(arguments[0]))

    builtins.input = getpass.getpass = _refusing("wait for typing: ask with lesson.ask(...)")
    threading.Thread.start = _refusing("start a thread")  # type: ignore[method-assign]
    sys.dont_write_bytecode = True  # a served folder is only read
    sys.meta_path.insert(0, OnlyWhatABrowserHas())
    sys.addaudithook(note)
    for folder, cells in jobs:
        faulthandler.dump_traceback_later(patience, exit=True)
        for ran in _draw(folder, cells, opened):
            print(json.dumps(ran), file=report, flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]))

"""Runs one notebook in a kernel of its own, for `cardlib check`."""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4

from cardlib.reasons import Reason, Voice
from cardlib.teaching.sources import LAB_ONLY
from cardlib.teaching.tasks import tasks_in

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
TRIAL = "__import__('importlib').import_module('cardlib.site.trial')"
LEAST_PATIENCE = 60  # seconds for our own questions to a kernel, which first load the widgets
Fault = tuple[int, str]  # a cell's number, from 1, or 0 for the whole file; and the cause


class KernelCheck:
    def __init__(self, file: Path, notebook: NotebookNode, voice: Voice, seconds: int) -> None:
        self.file, self.voice, self.seconds = file, voice, seconds
        self.code = {n: c for n, c in enumerate(notebook.cells, 1) if c.cell_type == "code"}
        self.lab_only = [n for n, c in self.code.items() if LAB_ONLY in c.metadata.get("tags", ())]
        self.at = 0
        self.shown: set[str] = set()
        self.client = NotebookClient(
            NotebookNode(cells=[None], metadata=NotebookNode()),
            kernel_name="python3",
            allow_errors=True,
            shutdown_kernel="immediate",
            extra_arguments=["--HistoryManager.hist_file=:memory:"],
        )
        self.client.reset_execution_trackers()

    def faults(self) -> Iterator[Fault]:
        if not self.code:
            return
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
        with self.client.setup_kernel(cwd=self.file.parent, env=env, **quiet):
            try:
                yield from self._run_cells()
                yield from self._try_widgets()
            except CellTimeoutError:
                yield self.at, self.voice("check.never_ends", seconds=self.seconds)
            except DeadKernelError:
                yield self.at, self.voice("check.kernel_died")

    def _run(self, source: str, seconds: int) -> list[NotebookNode]:
        self.client.timeout = seconds
        cell = v4.new_code_cell(source)  # type: ignore[no-untyped-call]
        return list(self.client.execute_cell(cell, 0, store_history=False).outputs)

    def _trial(self, call: str) -> Any:
        outputs = self._run(f"{TRIAL}.{call}", max(self.seconds, LEAST_PATIENCE))
        printed = "".join(each.text for each in outputs if each.get("name") == "stdout")
        return json.loads(printed.splitlines()[-1]) if printed else None

    def _run_cells(self) -> Iterator[Fault]:
        """The site leaves out the cells for Lab, so they go last: no other may lean on them."""
        has_failed = False
        for number in sorted(self.code, key=lambda each: each in self.lab_only):
            self.at = number
            self._trial(f"watch({self.at})")
            for output in self._run(self.code[self.at].source, self.seconds):
                if view := output.get("data", {}).get(WIDGET_VIEW):
                    self.shown.add(view["model_id"])
                # A name that a failed cell would have made is no new fault.
                if "ename" in output and not (has_failed and output.ename == "NameError"):
                    has_failed = True
                    yield self.at, self._trial(f"tell_error({self.voice.lang!r})")

    def _try_widgets(self) -> Iterator[Fault]:
        tasks, ours = [], set()
        for number in self.code:
            self.at = number
            for widget in self._trial(f"tell_widgets({self.at}, {self.voice.lang!r})") or ():
                yield from ((self.at, fault) for fault in widget["faults"])
                ours.add(widget["id"])
                if widget["key"] and self.at not in self.lab_only:
                    tasks.append((self.at, widget["key"], widget["id"]))
        counted, first_in = tasks_in(self.file), dict[str, int]()
        for cell, key, widget_id in tasks:
            slug = key.partition("#")[2]
            # Another library's widget, such as a box, may hold ours.
            is_shown = widget_id in self.shown or bool(self.shown - ours)
            if key in first_in:
                yield cell, self.voice(Reason("check.slug_twice", slug=slug, cell=first_in[key]))
            elif is_shown and key not in counted:
                yield cell, self.voice("check.not_counted", slug=slug)
            elif not is_shown and key in counted:
                yield cell, self.voice("check.not_shown", slug=slug)
            first_in.setdefault(key, cell)

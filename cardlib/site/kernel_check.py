"""Runs one notebook in a kernel of its own, for `cardlib check`."""

import json
import os
import re
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4

from cardlib.reasons import Reason, Voice
from cardlib.site.drawing.ahead import draw_pages
from cardlib.site.drawing.markup import WIDGET_VIEW
from cardlib.site.media import ON_THE_WEB
from cardlib.teaching.course.sources import is_lab_only, source_of
from cardlib.teaching.course.tasks import tasks_in

TRIAL = "__import__('importlib').import_module('cardlib.site.trial')"
LEAST_PATIENCE = 60  # seconds for our own questions to a kernel, which first load the widgets
Fault = tuple[int, str]  # a cell's number, from 1, or 0 for the whole file; and the cause


class TrialFailed(Exception):
    """Our own code failed in the kernel, so silence would not mean that all is well."""


class KernelCheck:
    def __init__(self, file: Path, notebook: NotebookNode, voice: Voice, seconds: int) -> None:
        self.file, self.voice, self.seconds = file, voice, seconds
        self.code = {n: c for n, c in enumerate(notebook.cells, 1) if c.cell_type == "code"}
        self.lab_only = [n for n, c in self.code.items() if is_lab_only(c)]
        self.at = 0
        self.sound: dict[int, str] = {}  # the site's cells that ran with no error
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
        # The site runs in this Python, whatever other kernel is installed as "python3".
        self.client.create_kernel_manager().kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
        with self.client.setup_kernel(cwd=self.file.parent, env=env, **quiet):
            try:
                yield from self._run_cells()
                yield from self._try_widgets()
            except CellTimeoutError:
                yield self.at, self.voice("check.never_ends", seconds=self.seconds)
            except DeadKernelError:
                yield self.at, self.voice("check.kernel_died")
            except TrialFailed as error:
                yield self.at, self.voice("check.not_checked", error=str(error))

    def faults_in_a_browser(self) -> Iterator[Fault]:
        """Runs the sound cells again, as `cardlib build` does. It follows `faults`."""
        failed = draw_pages([(self.file.parent, self.sound)])[0].faults if self.sound else {}
        for number, error in failed.items():
            if not self._is_echo(error, (each for each in failed if each < number)):
                yield number, self.voice("check.not_built", error=error)

    def _is_echo(self, error: str, failed: Iterable[int]) -> bool:
        """A name that a failed cell would have made is no new fault."""
        missing = re.search(r"name '(\w+)' is not defined", error)
        words = (word for n in failed for word in re.findall(r"\w+", self.code[n].source))
        return missing is not None and missing[1] in words

    def _run(self, source: str, seconds: int) -> list[NotebookNode]:
        self.client.timeout = seconds
        cell = v4.new_code_cell(source)
        return list(self.client.execute_cell(cell, 0, store_history=False).outputs)

    def _trial(self, call: str) -> Any:
        outputs = self._run(f"{TRIAL}.{call}", max(self.seconds, LEAST_PATIENCE))
        if error := next((each for each in outputs if "ename" in each), None):
            raise TrialFailed(f"{error.ename}: {error.evalue}")
        printed = "".join(each.text for each in outputs if each.get("name") == "stdout")
        if not printed:
            raise TrialFailed("sys.stdout")
        return json.loads(printed.splitlines()[-1])

    def _run_cells(self) -> Iterator[Fault]:
        """The site leaves out the cells for Lab, so they go last: no other may lean on them."""
        failed: list[int] = []
        for number in sorted(self.code, key=lambda each: each in self.lab_only):
            self.at, source, on_site = number, self.code[number].source, number not in self.lab_only
            self._trial(f"watch({self.at})")
            for output in self._run(source, self.seconds):
                data = output.get("data", {})
                if view := data.get(WIDGET_VIEW):
                    self.shown.add(view["model_id"])
                for tag in BeautifulSoup(data.get("text/html", ""), "html.parser").select("[src]"):
                    if on_site and not ON_THE_WEB.match(link := str(tag["src"])):
                        yield number, self.voice("check.shown_by_code", link=link)
                if "ename" in output:
                    if output.ename == "StdinNotImplementedError":
                        if on_site and not source_of(self.file).is_lab:
                            yield number, self.voice("check.asks_input")
                    elif not self._is_echo(output.evalue, failed):
                        yield number, self._trial(f"tell_error({self.voice.lang!r})")
                    failed.append(number)
            if on_site and number not in failed:
                self.sound[number] = source

    def _try_widgets(self) -> Iterator[Fault]:
        tasks, ours = [], set()
        for number in self.code:
            self.at = number
            for widget in self._trial(f"tell_widgets({self.at}, {self.voice.lang!r})"):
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

"""Runs a prepared notebook in one visitor's kernel, for their page to show."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from html import escape
from queue import Empty
from typing import Any

import zmq.asyncio
from jinja2.utils import htmlsafe_json_dumps
from jupyter_server.services.kernels.kernelmanager import ServerKernelManager
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from voila.execute import VoilaExecutor, strip_code_cell_warnings

from cardlib.site.drawing.markup import WIDGET_VIEW, Output, drawn, printed, widget_box
from cardlib.site.prose import Prepared
from cardlib.site.stored import in_plain

FOR_VOILA = "application/vnd.voila.cell-output+json"  # an output that Voila's script draws
MATHS = re.compile(r"\$[^$]+\$|\\\(|\\\[|\\begin\{")
# What a page needs when its only widgets are anywidgets, as the lessons' are.
PLAIN_MODULES = {"anywidget", "@jupyter-widgets/base"}
PLAIN_EXTENSIONS = ("anywidget", "@jupyter-widgets/jupyterlab-manager", "@voila-dashboards/widgets")
HUB_LAUNCHER = "@jupyterhub/jupyter-server-proxy"  # it fails outside JupyterLab
KERNEL_PATIENCE = 120  # seconds; a kernel may be one of hundreds that are starting


def has_maths(prepared: Prepared) -> bool:
    cells = prepared.notebook.cells
    return any(cell.cell_type == "markdown" and MATHS.search(cell.source) for cell in cells)


class Run:
    """One visitor's run through a notebook's cells."""

    def __init__(self, prepared: Prepared, kernel: ServerKernelManager, apology: str) -> None:
        """The `apology` stands in the place of a cell that fails."""
        self.kernel, self.apology = kernel, apology
        cells = [
            NotebookNode(cell, metadata=NotebookNode(cell.metadata), outputs=[])
            for cell in prepared.notebook.cells
        ]
        self.executor = VoilaExecutor(
            NotebookNode(cells=cells, metadata={}),
            km=kernel,
            iopub_timeout=KERNEL_PATIENCE,
            record_timing=False,
            allow_errors=True,
        )
        self.executor.reset_execution_trackers()
        self.has_widgets = False
        self.is_rich = has_maths(prepared)  # it shows what only JupyterLab's extensions can draw

    async def connect(self) -> None:
        shared = zmq.asyncio.Context.shadow(self.kernel.context.underlying)
        client = self.executor.kc = self.kernel.client(context=shared)
        client.allow_stdin = False
        deadline = time.monotonic() + KERNEL_PATIENCE
        # What a kernel says before our subscription reaches it is lost, so ask until it is heard.
        while await self.kernel.is_alive() and time.monotonic() < deadline:
            listening = client.iopub_channel
            client.kernel_info()
            with suppress(Empty):
                await listening.get_msg(timeout=0.5)
                return
        raise DeadKernelError("The kernel did not start")

    def close(self) -> None:
        if client := self.executor.kc:
            client.iopub_channel.close()
            client.shell_channel.close()

    async def cells(self) -> dict[int, list[Mapping[str, object]]]:
        """What each code cell shows. One that fails says so, and the page goes on."""
        is_alive, shown = True, {}
        for place, cell in enumerate(self.executor.nb.cells):
            if cell.cell_type != "code":
                continue
            if is_alive:
                try:
                    await self.executor.async_execute_cell(cell, place, store_history=False)
                except DeadKernelError as error:
                    cell.outputs = [NotebookNode(output_type="error", traceback=[str(error)])]
                    is_alive = False
                strip_code_cell_warnings(cell)
            shown[place] = [self._shown(output) for output in cell.outputs]
        return shown

    def _shown(self, output: NotebookNode) -> Mapping[str, object]:
        if output.output_type == "error":
            self.kernel.log.error("A cell failed. %s", in_plain(*output.traceback))
            html = f'<p class="prose broken" role="alert">{escape(self.apology)}</p>'
            return Output(kind="error", html=html)
        if output.output_type == "stream":
            return printed(output.text)
        data, view = output.data, dict(output, trusted=True)
        if data.keys() == {"text/plain"}:
            return printed(data["text/plain"])
        if data.keys() == {"text/html", "text/plain"}:
            return drawn(data["text/html"])
        if WIDGET_VIEW in data:
            self.has_widgets = True
            state = self.executor.widget_state.get(data[WIDGET_VIEW]["model_id"], {})
            box = widget_box(data.get("text/plain", ""))
            return {**box, "view": view, "answers": "_runtime_id" in state}
        self.is_rich = True
        for_voila = f'<script type="{FOR_VOILA}">{htmlsafe_json_dumps(view)}</script>'
        return Output(kind="rich", html=f'<div class="output">{for_voila}</div>')

    @property
    def is_live(self) -> bool:
        """Whether the page needs Voila's script, and so its kernel."""
        return self.has_widgets or self.is_rich

    def page_config(self, stock: dict[str, Any]) -> dict[str, Any]:
        modules = {state.get("_model_module") for state in self.executor.widget_state.values()}
        if self.is_rich or modules - PLAIN_MODULES:
            usable = [e for e in stock["federated_extensions"] if e["name"] != HUB_LAUNCHER]
            return stock | {"federated_extensions": usable}
        needed = [
            e for e in stock["federated_extensions"] if e["name"].startswith(PLAIN_EXTENSIONS)
        ]
        no_maths = f"{stock['baseUrl']}assets/no-maths.js"
        return stock | {"federated_extensions": needed, "fullMathjaxUrl": no_maths}

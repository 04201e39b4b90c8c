"""The transport for Jupyter and Voila: a panel inside an anywidget."""

import hashlib
from functools import cache
from typing import Any
from uuid import uuid4

import anywidget
import traitlets

from cardlib.ui.assets import STATIC, runtime
from cardlib.ui.handle import Handle
from cardlib.ui.panel import Frame, Panel
from cardlib.ui.still import still_of


@cache
def _runtime_id() -> str:
    return hashlib.sha256("".join(runtime().values()).encode()).hexdigest()[:12]


class Widget(Handle, anywidget.AnyWidget):
    _esm = (STATIC / "loader.js").read_text("utf-8")
    _frame = traitlets.Dict().tag(sync=True)
    _runtime_id = traitlets.Unicode().tag(sync=True)
    _comm_id = traitlets.Unicode().tag(sync=True)
    _reads = traitlets.List(traitlets.Unicode()).tag(sync=True)

    def __init__(self, panel: Panel) -> None:
        panel.transport = self
        name, reads = uuid4().hex, list(panel.reads)
        super().__init__(
            panel,
            model_id=name,
            _comm_id=name,
            _frame=panel.frame,
            _runtime_id=_runtime_id(),
            _reads=reads,
        )

    def show(self, frame: Frame) -> None:
        self._frame = dict(frame)

    def _handle_msg(self, msg: dict[str, Any]) -> None:
        """A browser may ask and may send messages, but it may not set our traits."""
        match msg["content"].get("data"):
            case {"method": "request_state"}:
                self.send_state()
            case {"method": "custom", "content": {"type": "runtime"}}:
                self.send({"type": "runtime", **runtime()})
            case {"method": "custom", "content": {"type": "hello"} as hello}:
                self.panel.receive(hello)
                self.send({"type": "ready"})
            case {"method": "custom", "content": message}:
                self.panel.receive(message)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | still_of(self.panel), metadata

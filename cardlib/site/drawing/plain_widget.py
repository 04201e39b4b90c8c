"""Stands in for `cardlib.ui.widget` where there is no Jupyter."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardlib.ui.panel import Panel


class Widget:
    def __init__(self, panel: "Panel") -> None:
        self.panel = panel

    def __getattr__(self, name: str) -> Any:
        return getattr(self.panel, name)

    def __repr__(self) -> str:
        return repr(self.panel)

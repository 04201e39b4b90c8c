"""Runs code cells as Jupyter would: what is printed, displayed or named last is shown."""

import ast
import linecache
import os
import sys
from contextlib import redirect_stdout
from typing import Literal, NamedTuple

from cardlib.site.drawing import plain_widget
from cardlib.site.drawing.plain_widget import Widget


class Shown(NamedTuple):
    kind: Literal["text", "html", "widget"]
    content: str | Widget


def leave_jupyter_out() -> None:
    """Call it before anything imports `cardlib.ui`."""
    sys.modules["cardlib.ui.widget"] = plain_widget


class Notebook:
    """The names that one page's cells share."""

    def __init__(self, folder: str) -> None:
        os.chdir(folder)
        sys.path.append(folder)
        self.names: dict[str, object] = {"__name__": "__main__", "display": self._display}
        self._shown: list[Shown] = []

    def run(self, place: int, source: str) -> list[Shown]:
        name, self._shown = f"<cell {place + 1}>", []
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        tree = ast.parse(source, name)
        last = tree.body[-1] if tree.body and not source.rstrip().endswith(";") else None
        with redirect_stdout(self):
            if not isinstance(last, ast.Expr):
                exec(compile(tree, name, "exec"), self.names)
                return self._shown
            tree.body.pop()
            exec(compile(tree, name, "exec"), self.names)
            value = eval(compile(ast.Expression(last.value), name, "eval"), self.names)
        if value is not None:
            self._display(value)
        return self._shown

    def _display(self, *values: object) -> None:
        for value in values:
            if isinstance(value, Widget):
                self._shown.append(Shown("widget", value))
            elif draw := getattr(type(value), "_repr_html_", None):
                self._shown.append(Shown("html", draw(value)))
            else:
                self._shown.append(Shown("text", repr(value)))

    def write(self, text: str) -> int:
        goes_on = self._shown and self._shown[-1].kind == "text"
        self._shown.append(Shown("text", f"{self._shown.pop().content if goes_on else ''}{text}"))
        return len(text)

    def flush(self) -> None:
        """Nothing is held back."""

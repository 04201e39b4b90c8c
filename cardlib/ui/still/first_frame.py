"""What a widget shows to someone who has never touched it, the same on every run."""

from collections.abc import Iterator
from typing import Any, cast

from cardlib.chance import fixed_luck
from cardlib.storage.formats import PACK
from cardlib.storage.record import Pack
from cardlib.storage.store import TODAY
from cardlib.ui.panel import Panel

ANY_DAY = "2026-06-01"


def first_tree(panel: Panel) -> Any:
    """A twin stands in for a panel that has yet to deal, or that shows a learner's own work."""
    deals_late = type(panel).placeholder is not Panel.placeholder
    if not (deals_late or (panel.started and panel.reads)):
        return panel.frame["tree"]
    args, kwargs = panel._made_with
    with fixed_luck():
        twin = type(panel)(*args, **kwargs)
        pack = PACK.dumps(Pack(cast(Any, panel.voice.pack)))
        twin.receive({"type": "hello", "stored": {TODAY: ANY_DAY, PACK.key: pack}})
        twin.redraw()
        first = twin.frame["tree"]
        if not _marked(twin, "data-card"):
            _deal_a_few(twin)
    return twin.frame["tree"] if _marked(twin, "data-card") else first


def _deal_a_few(table: Panel) -> None:
    """Baccarat's table opens bare, and has one button that deals."""
    for _ in range(3):  # a fourth card could end the coup
        for button in _marked(table, "data-move"):
            if "cl-primary" in button["class"]:
                revision = table.frame["revision"]
                table.receive({"type": "action", "name": button["on"], "revision": revision})


def _marked(panel: Panel, mark: str) -> list[dict[str, Any]]:
    return [attrs for attrs in _attributes(panel.frame["tree"]) if mark in attrs]


def _attributes(node: Any) -> Iterator[dict[str, Any]]:
    if not isinstance(node, str):
        yield node[1]
        for child in node[2]:
            yield from _attributes(child)

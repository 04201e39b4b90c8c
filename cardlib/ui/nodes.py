"""The page as data. Python builds a tree of nodes, and the browser makes its page match.

Text only ever becomes a text node, so whatever a user typed stays text.
"""

import json
from base64 import b64decode
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from time import perf_counter
from typing import NamedTuple, TypeVar

from cardlib.reasons import Refusal

Action = Callable[..., object]
Attrs = dict[str, object]
MOST_FILES = 2000
K = TypeVar("K")


class Node(NamedTuple):
    tag: str
    attrs: Attrs
    children: list["Node | str"]


class Still(Node):
    """It has no control in it, so a frame takes it as it is."""

    __slots__ = ()


def still(node: Node) -> Still:
    return Still(*node)


Child = Node | str | int | Fraction | Iterable["Child"] | None


def h(spec: str, /, *children: Child, **attrs: object) -> Node:
    """`h("p.note.quiet", "Hi", aria_label="…")`. None, False and "" are left out.

    `on` is called for a button's click, a field's change or a form's submission.
    `also` adds classes, and `key` keeps an element the same while its neighbours change.
    `data_repeats` names a button that is meant to be pressed many times, so no press is dropped.
    """
    # A room's server makes a thousand nodes for each move, so this is written for speed.
    also = attrs.pop("also", None)
    tag, classes = _read_spec(spec, str(also) if also else "")
    kept: Attrs = {}
    for name, value in attrs.items():
        if value is not None and value is not False:
            kept[_dashed(name)] = value
    if classes:
        kept["class"] = classes
    return Node(tag, kept, _flattened(children, []))


@lru_cache(maxsize=2000)
def _read_spec(spec: str, also: str) -> tuple[str, str]:
    tag, *classes = spec.split(".")
    return tag or "div", " ".join(f"cl-{name}" for name in (*classes, *also.split()))


@cache
def _dashed(name: str) -> str:
    return name.replace("_", "-")


def _flattened(children: Iterable[Child], flat: list[Node | str]) -> list[Node | str]:
    for child in children:
        if isinstance(child, (Node, str)):
            if child:
                flat.append(child)
        elif child is not None and child is not False:
            if isinstance(child, (list, tuple, Iterable)):
                _flattened(child, flat)
            else:
                flat.append(str(child))
    return flat


def button(label: Child, on: object, also: object = "", **attrs: object) -> Node:
    """With no action it is greyed out, but can still hold the keyboard's focus."""
    attrs = {"type": "button", "aria_disabled": None if on else "true", **attrs}
    return h("button.button", label, on=on, also=also, **attrs)


def submit(label: str, also: str = "primary", **attrs: object) -> Node:
    return h("button.button", label, type="submit", also=also, **attrs)


def page_button(label: Child, also: str = "", **attrs: object) -> Node:
    """The page's own script answers it, as for copying or printing."""
    return h("button.button", label, type="button", also=also, **attrs)


def timer(on: Action, after: int | str = "0") -> Node:
    """The browser presses it `after` so many milliseconds. Long work is done so, in slices."""
    return h("button", on=on, hidden=True, data_after=after)


def work_for(seconds: float, work: Iterable[object]) -> bool:
    """One such slice. Says whether the work came to its end."""
    until = perf_counter() + seconds
    return not any(perf_counter() > until for _ in work)


def stacked_form(name: str, on: Action, fields: Child, *buttons: Child, **attrs: object) -> Node:
    return h("form.stack", fields, h(".controls", buttons), on=on, name=name, **attrs)


def field(label: str, control: Node, note: str = "") -> Node:
    return h("label.field", h("span.label", label), control, note and h("small", note))


def text_input(name: str, value: object = "", **attrs: object) -> Node:
    attrs = {"maxlength": 200, "autocomplete": "off", "spellcheck": "false", **attrs}
    return h("input", type="text", name=name, value=str(value), **attrs)


def select(name: str, options: Mapping[K, str], chosen: object, on: Action | None = None) -> Node:
    """`on` is given the chosen key itself."""
    by_text = {str(value): value for value in options}
    items = (h("option", label, value=str(value)) for value, label in options.items())
    change = on and (lambda text: on(by_text[text]) if text in by_text else None)
    return h("select", items, name=name, value=str(chosen), on=change)


def checkbox(
    name: str, label: str, checked: bool, on: Action | None = None, note: str = ""
) -> Node:
    """`on` is given whether it is now ticked."""
    change = on and (lambda text: on(text == "true"))
    box = h("input", type="checkbox", name=name, checked=checked, on=change)
    return h("label.field.check", box, h("span.label", label), note and h("small", note))


def file_button(label: str, name: str, on: Callable[[bytes], object]) -> Node:
    def chosen(encoded: str) -> None:
        try:
            content = b64decode(encoded)
        except ValueError:
            raise Refusal("core.save_unreadable") from None
        on(content)

    return h("label.button.file", label, h("input", type="file", name=name, on=chosen))


def files_button(
    label: str, name: str, on: Callable[[list[tuple[str, bytes | None]]], object]
) -> Node:
    """For several files, chosen or dropped. One that there was no room to send has no content."""

    def chosen(listed: str) -> None:
        try:
            files = [
                (str(file), None if encoded is None else b64decode(encoded))
                for file, encoded in json.loads(listed)
            ]
        except (ValueError, TypeError, RecursionError):
            raise Refusal("core.save_unreadable") from None
        if len(files) > MOST_FILES:
            raise Refusal("homework.too_many_files", most=MOST_FILES)
        on(files)

    chooser = h("input", type="file", multiple=True, name=name, on=chosen)
    return h("label.button.file", label, chooser)


def progress_bar(label: str, done: int, total: int) -> Node:
    return h("progress", value=str(done), max=total, aria_label=label)


def pips(lit: int, of: int, **attrs: object) -> Node:
    return h("span.pips", (h("i", also="lit" if n < lit else "") for n in range(of)), **attrs)


def fold(title: str, *children: Child, **attrs: object) -> Node:
    attrs = {"key": title, **attrs}
    return h("details.fold", h("summary", title), h(".fold-body", *children), **attrs)


def grid(
    head: Iterable[Child], rows: Iterable[Iterable[Child]], also: str = "", **attrs: object
) -> Node:
    """A table whose first row and first column are headings."""

    def cell(content: Child, scope: str | None) -> Node:
        if isinstance(content, Node) and content.tag in ("td", "th"):
            return content
        return h("th", content, scope=scope) if scope and content != "" else h("td", content)

    body = (h("tr", (cell(c, None if n else "row") for n, c in enumerate(row))) for row in rows)
    top = h("tr", (cell(title, "col") for title in head))
    return h("table.grid", h("thead", top), h("tbody", body), also=also, **attrs)


def status(*lines: Child, also: str = "") -> Node:
    """The place where a widget speaks. Screen readers announce what appears in it."""
    said = (line if isinstance(line, Node) else h("p", line) for line in lines if line)
    return h(".status", said, role="status", key="status", also=also)

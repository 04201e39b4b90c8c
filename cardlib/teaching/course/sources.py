"""A notebook's headings and calls, read without running it. Each file is parsed once."""

import ast
import json
import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from cardlib.teaching.course.headings import Headings, plain

LAB_ONLY = "lab-only"  # the tag of a cell that the site leaves out
_LAB_ONLY = re.compile(r"(?<![\w-])lab[\W_]{0,3}only(?![\w-])", re.I)


class Call(NamedTuple):
    """`on.name(...)`, with the variable that it is `kept_as`, if any."""

    on: str
    name: str
    node: ast.Call
    kept_as: str
    part: int = 1  # of its page, from 1

    def text(self, place: int, name: str) -> str | None:
        """An argument that is a text, written out."""
        named = (each.value for each in self.node.keywords if each.arg == name)
        match next(iter(self.node.args[place:]), None) or next(named, None):
            case ast.Constant(value=str(text)):
                return text
        return None


class Source(NamedTuple):
    """What the site shows of a notebook. For any other file it is empty, and false."""

    title: str
    parts: list[str]  # the heading of each
    calls: list[Call]
    code: list[str]
    settings: Mapping[str, Any] = {}  # the `cardlib` entry of its metadata

    def __bool__(self) -> bool:
        return bool(self.parts)

    @property
    def is_lab(self) -> bool:
        """A lab is run in JupyterLab. On a site it is only read."""
        return bool(self.settings.get("lab"))

    @property
    def lesson_id(self) -> str:
        return self._given_to_lesson(0, "id")

    @property
    def lang(self) -> str:
        return str(self.settings.get("lang") or self._given_to_lesson(1, "lang"))

    def _given_to_lesson(self, place: int, name: str) -> str:
        """An argument of the first `Lesson`, where it is written out."""
        return next((c.text(place, name) or "" for c in self.calls if c.name == "Lesson"), "")


def is_lab_only(cell: Mapping[str, Any]) -> bool:
    """However the tag was typed, since a slip in it would publish the cell."""
    tags = cell.get("metadata", {}).get("tags")
    return bool(_LAB_ONLY.search(json.dumps(tags, ensure_ascii=False)))


def public_cells(notebook: Mapping[str, Any]) -> dict[int, Any]:
    """Those that the site shows, by their numbers in the file, from 1."""
    return {n: cell for n, cell in enumerate(notebook["cells"], 1) if not is_lab_only(cell)}


def text_of(cell: Mapping[str, Any]) -> str:
    return "".join(cell["source"]).replace("\r\n", "\n")


def tree_of(cell: str) -> ast.Module:
    """IPython's own lines are passed over, but not the code after a magic like %time."""
    lines = cell.split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines))
        except SyntaxError as error:
            line = lines[place := min(error.lineno or 1, len(lines)) - 1]
            if (code := line.lstrip()) in ("", "pass"):
                return ast.parse("")
            timed = code.partition(" ")[2].strip() if code.startswith("%") else ""
            lines[place] = line.removesuffix(code) + (timed or "pass")


@lru_cache(maxsize=4096)  # a lesson's cells are mostly the same in each language
def calls_in(cell: str) -> list[Call]:
    """In the order that they end, so `Lesson(...)` comes before the `.play()` made on it."""
    nodes = list(ast.walk(tree_of(cell)))
    kept = {n.value: ast.unparse(n.targets[0]) for n in nodes if isinstance(n, ast.Assign)}
    calls = []
    for node in nodes:
        match node:
            case ast.Call(func=ast.Name(id=name)):
                calls.append(Call("", name, node, kept.get(node, "")))
            case ast.Call(func=ast.Attribute(value=on, attr=name)):
                calls.append(Call(ast.unparse(on), name, node, kept.get(node, "")))
    return sorted(calls, key=lambda call: (call.node.end_lineno, call.node.end_col_offset))


@lru_cache(maxsize=1024)
def _parsed(file: Path, _version: tuple[int, int]) -> Source:
    notebook = json.loads(file.read_text("utf-8"))
    title, parts, calls, code, headings = "", [""], list[Call](), [], Headings()
    for cell in public_cells(notebook).values():
        if cell["cell_type"] == "code":
            code.append(text_of(cell))
            calls += (call._replace(part=len(parts)) for call in calls_in(code[-1]))
        elif cell["cell_type"] == "markdown":
            for heading in headings.in_next(text_of(cell)):
                title = title or heading.text
                parts += [heading.text] if heading.starts_part else []
    metadata = notebook.get("metadata", {})
    title = title or plain(str(metadata.get("title", ""))) or file.stem
    settings = ours if isinstance(ours := metadata.get("cardlib"), dict) else {}
    return Source(title, [title, *parts[1:]], calls, code, settings)


def source_of(file: Path) -> Source:
    try:
        facts = file.stat()
        return _parsed(file.resolve(), (facts.st_mtime_ns, facts.st_size))
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Source("", [], [], [])

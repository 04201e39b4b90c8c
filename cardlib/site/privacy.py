"""Which of a lab's saved outputs may tell what a cell for JupyterLab alone worked out."""

import ast
import builtins
import re
from collections.abc import Iterator
from itertools import count

from nbformat import NotebookNode

from cardlib.teaching.course.sources import calls_in, is_lab_only, public_cells, tree_of

# With these a cell can change what it does not name.
_HAS_LONG_REACH = re.compile(r"^\s*[%!]|import\s*\*|\b(exec|globals|setattr)\(", re.M)
# And with these it leaves a file, which any later cell may read.
_WRITES = re.compile(r"\b(write\w*|dump|save\w*|to_\w+)\(|\bfile\s*=|\bshutil\b")


def _names(code: str, only_made: bool = False) -> Iterator[str]:
    for node in ast.walk(tree_of(code)):
        match node:
            case ast.Name(id=name, ctx=use) if isinstance(use, ast.Store) or not only_made:
                yield name
            case ast.Attribute(ctx=ast.Store()):
                yield ast.unparse(node).partition(".")[0]
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.alias(name=name):
                yield getattr(node, "asname", None) or name.partition(".")[0]


def _tools(code: str) -> Iterator[str]:
    """What a cell imports, and its `Lesson`. To use one of these passes nothing on."""
    for statement in tree_of(code).body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            yield from _names(ast.unparse(statement))
    yield from (call.kept_as for call in calls_in(code) if call.name == "Lesson")


def _linked(private: list[str], public: dict[int, str]) -> set[int]:
    """The cells that share a name with the private code, or with another such cell."""
    if any(_HAS_LONG_REACH.search(code) or _WRITES.search(code) for code in private):
        return set(public)
    tools = {*dir(builtins), *(name for code in public.values() for name in _tools(code))}
    reached = {name for code in private for name in _names(code)} - tools
    reached |= {name for code in private for name in _names(code, only_made=True)}
    names, linked = {n: set(_names(code)) for n, code in public.items()}, set[int]()
    while more := {n for n in names.keys() - linked if names[n] & reached}:
        linked |= more
        reached |= {name for n in more for name in names[n]} - tools
    return linked


def telling_cells(notebook: NotebookNode) -> list[int]:
    """By their numbers in the file. A cell is safe if public ones made all the runs before it."""
    public = {n: c for n, c in public_cells(notebook).items() if c.cell_type == "code"}
    private = [c for c in notebook.cells if c.cell_type == "code" and is_lab_only(c)]
    runs = {c.get("execution_count") for c in public.values()}
    runs -= {c.get("execution_count") for c in private}
    first_unknown = next(run for run in count(1) if run not in runs)
    linked = _linked([c.source for c in private], {n: c.source for n, c in public.items()})
    late = (n for n in linked if public[n].get("execution_count") not in range(first_unknown))
    return sorted(n for n in late if public[n].get("outputs"))

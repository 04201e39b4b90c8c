"""A lab runs nothing on a site. Its page has the outputs that were stored, and its notebook."""

from base64 import b64encode
from html import escape
from itertools import count
from typing import Any
from urllib.parse import unquote

import nbformat
from nbconvert.filters.ansi import strip_ansi
from nbformat import NotebookNode, v4

from cardlib.site.drawing.markup import Output, drawn, printed
from cardlib.site.media import ATTACHED
from cardlib.teaching.course.sources import public_cells

PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif")
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def in_plain(*lines: str) -> str:
    """What a kernel printed, without its colours."""
    return str(strip_ansi("\n".join(lines)))  # type: ignore[no-untyped-call]


def _picture(output: NotebookNode, kind: str) -> Output:
    content = output.data[kind]
    encoded = b64encode(content.encode()).decode() if kind == "image/svg+xml" else content
    given = output.get("metadata", {}).get(kind, {})
    described = given.get("alt") or output.data.get("text/plain", "")
    attrs = {"src": f"data:{kind};base64,{encoded}", "alt": described, "width": given.get("width")}
    written = (f'{name}="{escape(str(each))}"' for name, each in attrs.items() if each is not None)
    return drawn(f'<img class="stored" {" ".join(written)}>')


def _shown(output: NotebookNode) -> Output | None:
    """Tracebacks and warnings are left out: they may quote a private cell, or a path."""
    if output.output_type == "error":
        return printed(f"{output.ename}: {output.evalue}")
    if output.output_type == "stream":
        return printed(in_plain(output.text)) if output.name == "stdout" else None
    if "text/html" in output.data:
        html = output.data["text/html"].replace("<th></th>", "<td></td>")  # pandas' blank headings
        return drawn(f'<div class="wide" tabindex="0">{html}</div>')
    if kind := next((kind for kind in PICTURES if kind in output.data), None):
        return _picture(output, kind)
    return printed(output.data["text/plain"]) if "text/plain" in output.data else None


def telling_cells(notebook: NotebookNode) -> list[int]:
    """The public cells with outputs that may have run after a private one, by their numbers.

    No reading of code could say what a cell has left behind, so only the order of the runs counts.
    """
    cells, public = enumerate(notebook.cells, 1), public_cells(notebook)
    runs = {n: cell.get("execution_count") for n, cell in cells if cell.cell_type == "code"}
    private = {run for n, run in runs.items() if n not in public}
    safe = range(next(run for run in count(1) if run in private or run not in runs.values()))
    return [
        n for n, cell in public.items() if private and cell.get("outputs") and runs[n] not in safe
    ]


def stored_outputs(notebook: NotebookNode) -> dict[int, list[Output]]:
    """By each cell's place."""
    cells = enumerate(notebook.cells)
    return {n: [*filter(None, map(_shown, cell.get("outputs", ())))] for n, cell in cells}


def _handed_out(cell: NotebookNode, number: int) -> Any:
    metadata = {name: kept for name, kept in cell.metadata.items() if name in ("jupyter", "tags")}
    make: Any = v4.new_code_cell if cell.cell_type == "code" else v4.new_markdown_cell
    made = make(cell.source, id=f"cell-{number}", metadata=metadata)
    for name, picture in (cell.get("attachments") or {}).items():
        if ATTACHED + name in unquote(cell.source) or ATTACHED + name in cell.source:
            made.setdefault("attachments", {})[name] = picture
    return made


def download_link(notebook: NotebookNode) -> str:
    """The words and code of its public cells, in the address itself, so that it works offline."""
    shown = (cell for cell in notebook.cells if cell.cell_type != "raw")
    kept = (cell for cell in shown if "lesson-links" not in cell.metadata.get("tags", ()))
    metadata = {k: value for k, value in notebook.metadata.items() if k in ("title", "cardlib")}
    cells = [_handed_out(cell, number) for number, cell in enumerate(kept, 1)]
    text = nbformat.writes(v4.new_notebook(cells=cells, metadata=metadata | {"kernelspec": KERNEL}))
    return f"data:application/x-ipynb+json;base64,{b64encode(text.encode()).decode()}"

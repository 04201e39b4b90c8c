"""`cardlib new`: the start of a teacher's own course."""

import re
from pathlib import Path
from string import Template

import nbformat
from nbformat import NotebookNode, v4

from cardlib.reasons import Voice
from cardlib.site import CannotStart
from cardlib.site.lab import ALONE, copy_missing, write_new
from cardlib.site.stored import KERNEL
from cardlib.teaching.course.manifest import TOOLS, notebooks_folder
from cardlib.teaching.course.outline import HOME, notebooks_in

STARTER = Path(__file__).parent / "starter"
TOOLS_TO_COPY = ("teachers-desk", "class-results", "worksheet")  # the plans need our lessons


def _notebook(lang: str, name: str, settings: dict[str, bool], **blanks: str) -> bytes:
    """Each block of Python in a starter's Markdown is a cell, and so is the prose between."""
    text = Template((STARTER / lang / f"{name}.md").read_text("utf-8")).substitute(blanks)
    pieces = re.split(r"^```(?:python)?\n", text, flags=re.M)
    kinds = (v4.new_markdown_cell, v4.new_code_cell)
    cells = [kinds[n % 2](piece.strip()) for n, piece in enumerate(pieces) if piece.strip()]  # type: ignore[no-untyped-call]
    metadata = NotebookNode(kernelspec=KERNEL, cardlib=settings)
    return f"{nbformat.writes(v4.new_notebook(cells=cells, metadata=metadata))}\n".encode()


def _files(course: str, lang: str, with_ours: bool) -> dict[str, bytes]:
    listed = f'"{lang}"' if with_ours else ""
    # Every course on one address shares a browser's storage, so the id takes the folder's name.
    name = "-".join(re.findall(r"\w+", course.lower()))[:60] or "class"
    first = Voice(lang)("own.first_file")
    files = {
        HOME: _notebook(lang, "home", {ALONE: not with_ours}, folder=listed),
        first: _notebook(lang, "lesson", {}, id=f"cruce/{name}-1"),
    }
    for tool in notebooks_in(notebooks_folder() / lang / TOOLS.folder):
        if tool.stem in TOOLS_TO_COPY and not with_ours:
            files[f"{TOOLS.folder}/{tool.name}"] = tool.read_bytes()
    return files


def new_course(folder: Path, lang: str, with_ours: bool) -> None:
    files = _files(folder.resolve().name, lang, with_ours)
    if folder.exists() and not folder.is_dir():
        raise CannotStart(f"{folder} is not a folder.")
    try:
        for path, content in files.items():
            is_new = write_new(folder / path, content)
            print(f"Wrote {folder / path}" if is_new else f"Kept your own {folder / path}")
        if with_ours:
            print(f"Copied {copy_missing(folder)} of cardlib's own pages beside them.")
    except OSError as error:
        raise CannotStart(f"cannot write to {folder}: {error.strerror}.") from None
    typed = str(folder) if re.fullmatch(r"[\w./\\:-]+", str(folder)) else f'"{folder}"'
    print(f"\nTo edit the lessons:  cardlib lab {typed}")
    print(f"To look for faults:   cardlib check {typed}")
    print(f"To see the site:      cardlib serve {typed}")

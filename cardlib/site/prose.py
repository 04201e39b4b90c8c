"""A notebook's prose as HTML: cut into parts, with its pictures inside it and its terms marked."""

import base64
import mimetypes
import textwrap
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag
from nbconvert.filters.highlight import Highlight2HTML
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

from cardlib import catalogue
from cardlib.teaching.glossary import Glossary
from cardlib.teaching.sources import LAB_ONLY
from cardlib.teaching.tasks import language_in

# Bold marks the place where a term is explained, and the rest cannot hold a button.
NO_TERMS_IN = ["a", "button", "code", "pre", "script", "style", "strong", "th", "h1", "h2", "h3"]
# A real button would let the comma after it wrap onto the next line.
TERM = {"class": "term", "role": "button", "tabindex": "0"}


class Passage(NamedTuple):
    html: str
    part: int | None = None  # the number of the part that it opens


def _with_pictures(page: BeautifulSoup, folder: Path) -> None:
    """Put a notebook's pictures in its page, so that its folder need not be served."""
    for picture in page.select("img[src]:not([src*=':'])"):
        file = folder / unquote(str(picture["src"]))
        kind = mimetypes.guess_type(file)[0] or ""
        if kind.startswith("image/") and file.is_file():
            picture["src"] = f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"


def _mark_terms(block: Tag, page: BeautifulSoup, glossary: Glossary, met: set[str]) -> None:
    """Make a button of each term's first use in a part, unless that part explains it."""
    for text in block.find_all(string=True):
        if text.find_parent("strong"):
            met.update(meaning for _, meaning in glossary.uses_in(text))
        if text.find_parent(NO_TERMS_IN) or text.PREFIX or "$" in text:
            continue
        pieces: list[str | Tag] = []
        done = 0
        for use, meaning in glossary.uses_in(text):
            if meaning not in met:
                met.add(meaning)
                term = page.new_tag("span", attrs=TERM | {"data-meaning": meaning}, string=use[0])
                pieces += [text[done : use.start()], term]
                done = use.end()
        if pieces:
            text.replace_with(*pieces, text[done:])


@dataclass
class Prepared:
    """The part of a page that is the same for everyone."""

    notebook: NotebookNode
    passages: list[list[Passage]]  # each cell's prose or coloured code
    parts: list[str]  # the heading of each
    numbers: list[int]  # of each cell in its file, which may also have cells for JupyterLab alone

    @property
    def sources(self) -> dict[int, str]:
        cells = enumerate(self.notebook.cells)
        return {n: c.source for n, c in cells if c.cell_type == "code" and c.source.strip()}

    @cached_property
    def opening(self) -> str:
        """Its first paragraph, for a link's preview."""
        html = "".join(passage.html for cell in self.passages[:3] for passage in cell)
        first = BeautifulSoup(html, "html.parser").find("p")
        return textwrap.shorten(first.get_text() if first else "", 220, placeholder="…")

    @classmethod
    def of(cls, notebook: NotebookNode, folder: Path) -> "Prepared":
        numbered = enumerate(notebook.cells, 1)
        kept = {n: c for n, c in numbered if LAB_ONLY not in c.metadata.get("tags", ())}
        notebook.cells = list(kept.values())
        lexer = notebook.metadata.get("language_info", {}).get("pygments_lexer")
        colour = Highlight2HTML(pygments_lexer=lexer)  # type: ignore[no-untyped-call]
        settings = notebook.metadata.setdefault("cardlib", NotebookNode())
        code = (cell.source for cell in notebook.cells if cell.cell_type == "code")
        if "lang" not in settings and (lang := language_in(code)) in catalogue.languages():
            settings["lang"] = lang
        glossary = Glossary(folder.name, settings.get("lang", "en"))
        prepared, met = cls(notebook, [], [], list(kept)), set[str]()
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                prepared.passages.append(prepared._cut(cell, folder, glossary, met))
            else:
                shown = cell.cell_type == "code" and settings.get("show_code")
                prepared.passages.append([Passage(colour(cell.source))] if shown else [])
        return prepared

    def _cut(
        self, cell: NotebookNode, folder: Path, glossary: Glossary, met: set[str]
    ) -> list[Passage]:
        """The opening is the first part, and each `##` heading starts another."""
        renderer = IPythonRenderer(escape=False, attachments=cell.get("attachments", {}))
        page = BeautifulSoup(MarkdownWithMath(renderer=renderer).render(cell.source), "html.parser")
        _with_pictures(page, folder)
        passages = [Passage("")]
        for block in page.children:
            if isinstance(block, Tag):
                if block.name == "h2" and self.parts:
                    passages.append(Passage("", len(self.parts) + 1))
                    met.clear()
                if block.name == "h2" or not self.parts:
                    self.parts.append(block.get_text().removesuffix("¶")[:80])
                _mark_terms(block, page, glossary, met)
            html = block.decode() if isinstance(block, Tag) else block.output_ready()  # type: ignore[attr-defined]
            passages[-1] = passages[-1]._replace(html=passages[-1].html + html)
        return [passage for passage in passages if passage.html.strip()]

"""A notebook's prose as HTML: cut into parts, with its media inside it and its terms marked."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import nbformat
from bs4 import BeautifulSoup, Tag
from nbconvert.filters.highlight import Highlight2HTML
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

from cardlib.reasons import Reason
from cardlib.site import CannotStart
from cardlib.site.drawing.markup import Output
from cardlib.site.media import Folders, Media
from cardlib.site.stored import download_link, stored_outputs, telling_cells
from cardlib.teaching.course.glossary import Glossary
from cardlib.teaching.course.headings import Headings
from cardlib.teaching.course.sources import public_cells, source_of, text_of

# Bold marks the place where a term is explained, and the rest cannot hold a button.
NO_TERMS_IN = ["a", "button", "code", "pre", "script", "style", "strong", "th", "h1", "h2", "h3"]
NO_TERMS_IN += ["summary"]
# A real button would let the comma after it wrap onto the next line.
TERM = {"class": "term", "role": "button", "tabindex": "0"}
# Markdown would end the address at a space, which a screenshot's name often has.
ATTACHMENT = re.compile(r"""(?<=\]\()attachment:[^\n"[]{1,255}?\.\w+(?=\)| ["'])""")
# It would hide the rest of its cell.
UNCLOSED_PLAYER = re.compile(r"<(audio|video)\b[^<>]*>(?:\s*<source[^<>]*>)*(?!.*</\1)", re.S)


class Passage(NamedTuple):
    html: str
    part: int | None = None  # the number of the part that it opens


class Renderer(IPythonRenderer):
    def image(self, text: str, url: str, title: str | None = None) -> Any:
        """Attachments are left to `Media`: nbconvert fails on one that it cannot find."""
        return super(IPythonRenderer, self).image(text, url, title)


def read_notebook(file: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.read(file, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CannotStart(f"{file} is not a notebook: {str(error).splitlines()[0]}") from None
    return notebook


def _pieces(prose: str, headings: Headings) -> Iterator[BeautifulSoup]:
    """A cell as HTML. The first piece goes on with the part before, and each other starts one."""
    prose = ATTACHMENT.sub(lambda address: quote(address[0], safe=":%"), prose)
    cuts = [heading.start for heading in headings.in_next(prose) if heading.starts_part]
    markdown = MarkdownWithMath(Renderer(escape=False))
    whole = markdown.block.state_cls()
    whole.process(f"{prose}\n")
    markdown.block.parse(whole)  # a link's address may be given in another piece
    for start, end in pairwise([0, *cuts, None]):
        html, _ = markdown.parse(prose[start:end], markdown.block.state_cls(whole))
        yield BeautifulSoup(UNCLOSED_PLAYER.sub(r"\g<0></\1>", str(html)), "html.parser")


def _mark_terms(page: BeautifulSoup, glossary: Glossary, met: set[str]) -> None:
    """Make a button of each term's first use in a part, unless that part explains it."""
    for text in page.find_all(string=True):
        if text.find_parent("strong"):
            met.update(meaning for _, meaning in glossary.uses_in(text))
        if text.find_parent(NO_TERMS_IN) or text.parent is page or text.PREFIX or "$" in text:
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
    is_lab: bool
    passages: list[list[Passage]]  # each cell's prose or coloured code
    parts: list[str]  # the heading of each
    numbers: list[int]  # of each cell in its file, which may also have cells for JupyterLab alone
    faults: list[tuple[int, Reason]] = field(default_factory=list)  # by those numbers

    @property
    def sources(self) -> dict[int, str]:
        """The code that the page runs."""
        cells = enumerate(() if self.is_lab else self.notebook.cells)
        return {n: c.source for n, c in cells if c.cell_type == "code" and c.source.strip()}

    @cached_property
    def stored(self) -> dict[int, list[Output]]:
        return stored_outputs(self.notebook) if self.is_lab else {}

    @cached_property
    def download(self) -> str:
        return download_link(self.notebook) if self.is_lab else ""

    @cached_property
    def opening(self) -> str:
        """Its first paragraph, for a link's preview."""
        html = "".join(passage.html for cell in self.passages[:3] for passage in cell)
        first = BeautifulSoup(html, "html.parser").find("p")
        return textwrap.shorten(first.get_text() if first else "", 220, placeholder="…")

    @classmethod
    def of(cls, file: Path, top: Path) -> "Prepared":
        """`top` is the course's folder."""
        notebook, source = read_notebook(file), source_of(file)
        kept = public_cells(notebook)
        telling = telling_cells(notebook) if source.is_lab else []
        kept |= {number: NotebookNode(kept[number], outputs=[]) for number in telling}
        notebook = NotebookNode(notebook, cells=list(kept.values()))
        lexer = notebook.metadata.get("language_info", {}).get("pygments_lexer")
        colour = Highlight2HTML(pygments_lexer=lexer)  # type: ignore[no-untyped-call]
        glossary, met, headings = Glossary(file.parent.name, source.lang), set[str](), Headings()
        prepared = cls(notebook, source.is_lab, [], [""], list(kept))
        prepared.faults += [(number, Reason("check.output_left_out")) for number in telling]
        for number, cell in kept.items():
            if cell.cell_type == "markdown":
                media = Media(Folders(file.parent, top), cell.get("attachments") or {})
                pieces = _pieces(text_of(cell), headings)
                prepared.passages.append(list(prepared._passages(pieces, media, glossary, met)))
                prepared.faults += [(number, fault) for fault in media.faults]
            else:
                shows_code = source.settings.get("show_code") or source.is_lab
                shown = shows_code and cell.cell_type == "code" and cell.source.strip()
                prepared.passages.append([Passage(colour(cell.source))] if shown else [])
        return prepared

    def _passages(
        self, pieces: Iterator[BeautifulSoup], media: Media, glossary: Glossary, met: set[str]
    ) -> Iterator[Passage]:
        for n, piece in enumerate(pieces):
            if n:
                self.parts.append("")
                met.clear()
            if not self.parts[-1] and (first := piece.find(True)):
                self.parts[-1] = first.get_text().removesuffix("¶")[:80]
            for code in piece.select("div.highlight"):
                code.wrap(piece.new_tag("div", attrs={"class": "code", "tabindex": "0"}))
            media.put_in(piece)
            if not self.is_lab:  # where a "run" or a "set" is as often Python's
                _mark_terms(piece, glossary, met)
            if (html := piece.decode()).strip():
                yield Passage(html, len(self.parts) if n else None)

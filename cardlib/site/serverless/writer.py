"""Turns a folder of notebooks into the files of a site."""

import base64
import hashlib
import json
import os
import re
import shutil
import sys
from collections.abc import Iterator
from html import escape
from importlib.util import source_from_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from cardlib import catalogue
from cardlib.reasons import Voice
from cardlib.site import CannotStart
from cardlib.site.assets import page_assets
from cardlib.site.drawing.ahead import Drawing, draw_pages
from cardlib.site.pages import first_page, in_each_language, notebooks_of, notice_facts, render
from cardlib.site.prose import Prepared, read_notebook
from cardlib.site.serverless import bundle, joining, pyodide
from cardlib.site.serverless.bundle import HERE, Files, fingerprint
from cardlib.site.serverless.destination import Destination
from cardlib.site.serverless.in_browser import built_link, with_built_links
from cardlib.teaching.course.manifest import COURSES, notebooks_folder
from cardlib.teaching.course.outline import HOME, notebooks_under
from cardlib.teaching.course.sources import LAB_ONLY, is_lab_only, public_cells

# Where the archive is unpacked in a browser, and where our own lessons are within it.
CARRIED, OUR_LESSONS = "/carried", "cardlib/notebooks"
UNKNOWN_VERSION = "cardlib-version-to-come"
PAPER = "#faf6ec"
# They end in .bin, since IIS refuses an ending that it does not know, and .wasm is one.
LARGE = {"engine": pyodide.ENGINE, "library": "python", "archive": "course"}
ADVICE = (
    f"Mend each cell, or tag it `{LAB_ONLY}` in JupyterLab to leave it out of the site. "
    "If it needs more than a browser has, use `cardlib serve` for this course."
)


class Page(NamedTuple):
    path: str
    prepared: Prepared
    drawing: Drawing


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _published(file: Path) -> bytes:
    """Of a notebook, only the words and code of its page. All else may tell of a private cell."""
    if file.suffix.lower() != ".ipynb":
        return file.read_bytes()
    notebook = read_notebook(file)
    shown = (cell for cell in public_cells(notebook).values() if cell.cell_type != "raw")
    cells = [{"cell_type": c.cell_type, "metadata": {}, "source": c.source} for c in shown]
    metadata = {k: value for k, value in notebook.metadata.items() if k in ("title", "cardlib")}
    return json.dumps({"cells": cells, "metadata": metadata}, ensure_ascii=False).encode()


def _faults(folder: Path, page: Page) -> Iterator[str]:
    for place, fault in page.drawing.faults.items():
        start = page.prepared.sources[place].strip().splitlines()[0][:50]
        yield f"{folder / page.path}, cell {page.prepared.numbers[place]} ({start}): {fault}"


def _drawn_pages(folder: Path) -> list[Page]:
    files = notebooks_of(folder)
    prepared = [Prepared.of(file, folder) for file in files]
    drawings = draw_pages([(f.parent, p.sources) for f, p in zip(files, prepared, strict=True)])
    paths = (file.relative_to(folder).as_posix() for file in files)
    pages = list(map(Page, paths, prepared, drawings))
    for page in pages:
        page.drawing.outputs.update(page.prepared.stored)
        for number, why in page.prepared.faults:
            print(f"{folder / page.path}, cell {number}: {Voice()(why)}")
    if faults := [fault for page in pages for fault in _faults(folder, page)]:
        raise CannotStart(
            "\n".join(["nothing was written: a browser could not run this.", *faults, ADVICE])
        )
    return pages


def _course(folder: Path, pages: list[Page], place: str) -> Files:
    """The notebooks, and only those other files that their code opened. The rest stays private."""
    ours, top = notebooks_folder(), folder.resolve()
    english = (f"en/{course.folder}/{page}.ipynb" for course in COURSES for page in course.pages)
    files = {f"{OUR_LESSONS}/{name}": ours / name for name in english}
    opened = {file for page in pages for file in page.drawing.files}
    # Python opens a module's bytecode in its place, and that holds paths of this machine.
    sources = (source_from_cache(f) if Path(f).match("__pycache__/*.pyc") else f for f in opened)
    for file in map(Path, sources):
        if file.is_relative_to(top) and not bundle.is_installed(file):
            files[f"{place}/{file.relative_to(top).as_posix()}"] = file
    files |= {f"{place}/{page.path}": folder / page.path for page in pages}
    return {name: _published(file) for name, file in files.items() if os.path.isfile(file)}


def _leave_out_paths(pages: list[Page], top: Path, place: str) -> None:
    """A cell that shows where a file is gives the place that it will have in a browser."""
    places = {top: f"{CARRIED}/{place}", bundle.PACKAGE: f"{CARRIED}/cardlib"}
    for output in (o for page in pages for cell in page.drawing.outputs.values() for o in cell):
        for here, there in places.items():
            path = rf"(?<![\w.]){re.escape(escape(str(here)))}(?![\w-])"
            output["html"] = escape(there).join(re.split(path, output["html"]))


def _manifest(folder: Path, lang: str) -> bytes:
    """What a phone needs to put the site on its home screen. It lies among the assets."""
    facts = notice_facts(folder, "", lang)
    icons = [{"src": f"icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png"} for n in (192, 512)]
    manifest = {
        "name": "cardlib",
        "lang": lang,
        "scope": "../../",
        "start_url": f"../../{built_link(str(facts['home']))}",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": icons,
    }
    return json.dumps(manifest).encode()


def _assets(folder: Path) -> Files:
    manifests = {f"manifest-{lang}.json": _manifest(folder, lang) for lang in catalogue.languages()}
    return page_assets(HERE / "static") | manifests


def _homes(folder: Path, path: str) -> dict[str, str]:
    """Where the site's own address may lead, by language. The top page stays where it is."""
    links = in_each_language(folder, path)
    return {lang: "" if link == HOME else built_link(link) for lang, link in links.items()}


def site_files(folder: Path, given_runtime: Path | None, url: str, rooms: str = "") -> Files:
    """Each file that a page asks for has an address that changes with its content."""
    engine, pages = pyodide.runtime_files(given_runtime), _drawn_pages(folder)
    is_ours = folder.resolve() == notebooks_folder().resolve()
    place = OUR_LESSONS if is_ours else f"course/{folder.resolve().name}"
    _leave_out_paths(pages, folder.resolve(), place)
    large, assets = bundle.archives(engine, _course(folder, pages, place)), _assets(folder)
    names = {
        "assets": f"assets/{fingerprint(assets)}/",
        "runtime": f"runtime/pyodide-{pyodide.VERSION}/",
    } | {k: f"runtime/{LARGE[k]}-{fingerprint({'': data})}.bin" for k, data in large.items()}
    python = {names["runtime"] + name: data for name, data in pyodide.for_browsers(engine).items()}
    python |= {names[kind]: content for kind, content in large.items()}
    files = python | {names["assets"] + name: content for name, content in assets.items()}
    hashes = {name: _integrity(content) for name, content in files.items()}
    del hashes[f"{names['assets']}preview.png"]  # only for chat apps, so no phone need keep it
    lock = pyodide.lock_with_no_packages(engine)

    def html(page: Page) -> bytes:
        root = "../" * page.path.count("/") or "./"
        where = Path(CARRIED, place, page.path).parent.as_posix()
        settings = names | {
            "root": root,
            "version": UNKNOWN_VERSION,
            "lock": lock,
            "integrity": {name: hashes[name] for name in python},
            "page": {"folder": where, "cells": list(page.prepared.sources.items())},
        }
        addresses = {"root": root, "pages": root, "assets": root + names["assets"]}
        public = {"url": url + built_link(quote(page.path)), "assets": url + names["assets"]}
        given: dict[str, object] = {
            "site": addresses,
            "public": public if url else None,
            "settings": settings,
        }
        given["homes"] = _homes(folder, HOME) if page.path == HOME else {}
        given |= {"rooms": rooms, "join": rooms and joining.FOLDER}
        text = render("built.html", folder, page.path, page.prepared, page.drawing.outputs, **given)
        return with_built_links(text).encode()

    texts = {f"{page.path.removesuffix('.ipynb')}.html": html(page) for page in pages}
    homes = _homes(folder, first_page(folder))
    onward = joining.FORWARDING.render(homes=homes, version=UNKNOWN_VERSION)
    texts.setdefault(built_link(HOME), onward.encode())
    joins = joining.join_pages(folder, names["assets"], rooms, UNKNOWN_VERSION) if rooms else {}
    if taken := sorted(texts.keys() & joins.keys()):
        raise CannotStart(f"--rooms needs {taken[0]} for itself. Rename {folder / joining.FOLDER}.")
    texts |= joins
    worker = (HERE / "service-worker.js").read_bytes()
    version = fingerprint(files | texts | {"": worker})
    texts = {
        n: text.replace(UNKNOWN_VERSION.encode(), version.encode()) for n, text in texts.items()
    }
    listed = json.dumps({"version": version, "pages": list(texts), "files": hashes})
    last = {"service-worker.js": f"const SITE = {listed};\n".encode() + worker, ".nojekyll": b""}
    return files | bundle.licences() | texts | last


def build(out: Path, folder: Path, given_runtime: Path | None, url: str, rooms: str = "") -> None:
    if rooms:
        joining.check_rooms(rooms, url)
    destination = Destination(out)
    inside = notebooks_under(folder) if folder.resolve().is_relative_to(out.resolve()) else []
    if private := next((f for f in inside if any(map(is_lab_only, read_notebook(f).cells))), None):
        found = f"{out} holds {private}, whose {LAB_ONLY} cells would be published with the site"
        raise CannotStart(f"{found}. Build into a folder of its own.")
    try:
        destination.write(files := site_files(folder, given_runtime, url, rooms))
    except OSError as error:
        raise CannotStart(f"cannot finish {out}: {error}.") from None
    pages = sum(name.endswith(".html") for name in files)
    size = sum(map(len, files.values())) / 1e6
    print(f"Wrote {pages} pages to {out}, {size:.0f} MB in all. Put that folder on any web host.")
    command = "cardlib" if shutil.which("cardlib") else f"{sys.executable} -m cardlib"
    print(f'To try it here: {command} preview "{out}"')

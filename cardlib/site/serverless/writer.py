"""Turns a folder of notebooks into the files of a site."""

import base64
import hashlib
import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import nbformat

from cardlib import catalogue
from cardlib.site import CannotStart
from cardlib.site.assets import page_assets
from cardlib.site.drawing.ahead import Drawing, draw_pages
from cardlib.site.pages import HOME, first_page, notice_facts, page_facts, render
from cardlib.site.prose import Prepared
from cardlib.site.serverless import bundle, pyodide
from cardlib.site.serverless.bundle import HERE, Files
from cardlib.site.serverless.destination import Destination
from cardlib.site.serverless.in_browser import built_link, with_built_links
from cardlib.teaching.course import notebooks_folder
from cardlib.teaching.outline import folders_in, notebooks_in
from cardlib.ui.assets import runtime

# Where the archive is unpacked in a browser, and where our own lessons are within it.
CARRIED, OUR_LESSONS = "/carried", "cardlib/notebooks"
UNKNOWN_VERSION = "cardlib-version-to-come"
PAPER = "#faf6ec"


class Page(NamedTuple):
    path: str
    prepared: Prepared
    drawing: Drawing


def _fingerprint(files: Mapping[str, bytes]) -> str:
    each = [(name, hashlib.sha256(files[name]).hexdigest()) for name in sorted(files)]
    return hashlib.sha256(json.dumps(each).encode()).hexdigest()[:12]


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _prepared(file: Path) -> Prepared:
    try:
        notebook = nbformat.read(file, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise CannotStart(f"{file} is not a notebook: {str(error).splitlines()[0]}") from None
    return Prepared.of(notebook, file.parent)


def _faults(folder: Path, page: Page) -> Iterator[str]:
    for place, fault in page.drawing.faults.items():
        start = page.prepared.sources[place].strip().splitlines()[0][:50]
        yield f"{folder / page.path}, cell {page.prepared.numbers[place]} ({start}): {fault}"


def _drawn_pages(folder: Path) -> list[Page]:
    if not folder.is_dir():
        raise CannotStart(f"{folder} is not a folder.")
    if not (files := [file for each in folders_in(folder) for file in notebooks_in(each)]):
        raise CannotStart(f"{folder} holds no notebooks. `cardlib new {folder}` starts a course.")
    prepared = [_prepared(file) for file in files]
    drawings = draw_pages([(f.parent, p.sources) for f, p in zip(files, prepared, strict=True)])
    paths = (file.relative_to(folder).as_posix() for file in files)
    pages = list(map(Page, paths, prepared, drawings))
    if faults := [fault for page in pages for fault in _faults(folder, page)]:
        raise CannotStart(
            "\n".join(["nothing was written: a browser could not run this.", *faults])
        )
    return pages


def _course(folder: Path, pages: list[Page], place: str) -> Files:
    """The notebooks, and only those other files that their code opened. The rest stays private."""
    ours, top = notebooks_folder(), folder.resolve()
    english = {f.relative_to(ours).as_posix(): f for f in ours.glob("en/*/*.ipynb")}
    files = {f"{OUR_LESSONS}/{name}": bundle.bare(file) for name, file in english.items()}
    for file in {Path(file) for page in pages for file in page.drawing.files}:
        if file.is_relative_to(top) and os.path.isfile(file) and not bundle.is_installed(file):
            files[f"{place}/{file.relative_to(top).as_posix()}"] = file.read_bytes()
    return files | {f"{place}/{page.path}": bundle.bare(folder / page.path) for page in pages}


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
    own = {file.name: file.read_bytes() for file in (HERE / "static").iterdir()}
    manifests = {f"manifest-{lang}.json": _manifest(folder, lang) for lang in catalogue.languages()}
    script = f"{runtime()['script']}\nexport const ART = {json.dumps(runtime()['art'])};\n"
    return page_assets() | own | manifests | {"widgets.js": script.encode()}


def _forwarding(path: str) -> bytes:
    address = built_link(quote(path))
    refresh = f'<meta http-equiv="refresh" content="0; url={address}">'
    link = f'<a href="{address}">cardlib</a>'
    return f"<!DOCTYPE html>{refresh}{link}<!-- {UNKNOWN_VERSION} -->".encode()


def site_files(folder: Path, given_runtime: Path | None, url: str) -> Files:
    """Each file that a page asks for has an address that changes with its content."""
    engine, pages = pyodide.runtime_files(given_runtime), _drawn_pages(folder)
    is_ours = folder.resolve() == notebooks_folder().resolve()
    place = OUR_LESSONS if is_ours else f"course/{folder.resolve().name}"
    library, archive = bundle.archives(engine, _course(folder, pages, place))
    assets = _assets(folder)
    names = {
        "assets": f"assets/{_fingerprint(assets)}/",
        "runtime": f"runtime/pyodide-{pyodide.VERSION}/",
        "library": f"runtime/python-{_fingerprint({'': library})}.pack",
        "archive": f"runtime/course-{_fingerprint({'': archive})}.pack",
    }
    python = {names["runtime"] + name: data for name, data in pyodide.for_browsers(engine).items()}
    python |= {names["library"]: library, names["archive"]: archive}
    files = python | {names["assets"] + name: content for name, content in assets.items()}
    hashes = {name: _integrity(content) for name, content in files.items()}
    del hashes[f"{names['assets']}preview.png"]  # only for chat apps, so no phone need keep it

    def html(page: Page) -> bytes:
        root = "../" * page.path.count("/") or "./"
        facts = page_facts(folder, page.path, page.prepared.notebook.metadata)
        where = Path(CARRIED, place, page.path).parent.as_posix()
        settings = names | {
            "root": root,
            "version": UNKNOWN_VERSION,
            "integrity": {name: hashes[name] for name in python},
            "page": {"folder": where, "cells": list(page.prepared.sources.items())},
        }
        addresses = {"root": root, "pages": root, "assets": root + names["assets"]}
        public = {"url": url + built_link(quote(page.path)), "assets": url + names["assets"]}
        given = {"site": addresses, "public": public if url else None, "settings": settings}
        text = render("built.html", facts, page.prepared, page.drawing.outputs, **given)
        return with_built_links(text).encode()

    texts = {f"{page.path.removesuffix('.ipynb')}.html": html(page) for page in pages}
    texts.setdefault(built_link(HOME), _forwarding(first_page(folder)))
    worker = (HERE / "service-worker.js").read_bytes()
    version = _fingerprint(files | texts | {"": worker})
    texts = {
        n: text.replace(UNKNOWN_VERSION.encode(), version.encode()) for n, text in texts.items()
    }
    listed = json.dumps({"version": version, "pages": list(texts), "files": hashes})
    last = {"service-worker.js": f"const SITE = {listed};\n".encode() + worker, ".nojekyll": b""}
    return files | bundle.licences() | texts | last


def build(out: Path, folder: Path, given_runtime: Path | None, url: str) -> None:
    destination = Destination(out)
    files = site_files(folder, given_runtime, url)
    destination.write(files)
    pages = sum(name.endswith(".html") for name in files)
    size = sum(map(len, files.values())) / 1e6
    print(f"Wrote {pages} pages to {out}, {size:.0f} MB in all. Put that folder on any web host.")
    print(f'To try it here: python -m http.server --bind 127.0.0.1 --directory "{out}"')

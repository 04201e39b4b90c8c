"""`cardlib check`: every fault that a pupil would meet in a folder, by file, cell and cause."""

import os
import re
import warnings
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from pathlib import Path
from urllib.parse import unquote

import nbformat
from bs4 import BeautifulSoup
from nbformat import NotebookNode

from cardlib import catalogue
from cardlib.reasons import Reason, Voice
from cardlib.site import CannotStart
from cardlib.site.kernel_check import Fault, KernelCheck
from cardlib.site.prose import Prepared
from cardlib.teaching.outline import folders_in, notebooks_in
from cardlib.teaching.sources import LAB_ONLY, source_of
from cardlib.teaching.tasks import lesson_id, tasks_in

MOST_KERNELS = 4


def _language(file: Path) -> str:
    source = source_of(file)
    given = [
        call.text(1, "lang") for call in (source.calls() if source else ()) if call.name == "Lesson"
    ]
    named = (*given[:1], *reversed(file.parent.parts))
    return next((name for name in named if name and name in catalogue.languages()), "en")


def _link_fault(address: str, file: Path) -> Reason | None:
    if re.match(r"[a-zA-Z][\w+.-]*:|/", address):  # it leaves the folder
        return None
    path, _, fragment = address.partition("#")
    path = unquote(path.partition("?")[0])
    target = file.parent / path if path else file
    if not os.path.isfile(target):
        return Reason("check.no_page", link=unquote(address))
    if target.suffix != ".ipynb":
        return Reason("check.not_served", link=unquote(address))
    part, source = re.fullmatch(r"part-(\d{1,9})", fragment), source_of(target)
    if part and source and not 1 <= int(part[1]) <= len(source.parts):
        return Reason("check.no_part", link=unquote(address), last=len(source.parts))
    return None


def _prose_faults(file: Path, notebook: NotebookNode, voice: Voice) -> Iterator[Fault]:
    cells = enumerate(notebook.cells, 1)
    numbers = [n for n, cell in cells if LAB_ONLY not in cell.metadata.get("tags", ())]
    prepared = Prepared.of(deepcopy(notebook), file.parent)
    for number, passages in zip(numbers, prepared.passages, strict=True):
        prose = BeautifulSoup("".join(passage.html for passage in passages), "html.parser")
        for link in prose.select("a[href]"):
            if fault := _link_fault(str(link["href"]), file):
                yield number, voice(fault)
        for picture in prose.select("img[src]:not([src*=':'])"):
            yield number, voice("check.no_picture", link=unquote(str(picture["src"])))


def _faults_in(file: Path, seconds: int) -> list[Fault]:
    voice = Voice(_language(file))
    try:
        notebook = nbformat.read(file, as_version=4)
        faults = list(_prose_faults(file, notebook, voice))
    except OSError as error:
        return [(0, voice("check.unreadable", why=str(error.strerror)))]
    except Exception:  # nbformat raises errors of many kinds for JSON of the wrong shape
        return [(0, voice("check.no_notebook"))]
    return [*faults, *KernelCheck(file, notebook, voice, seconds).faults()]


def _shared_ids(files: list[Path]) -> dict[Path, Fault]:
    """Translations share an id, and so their progress. Two lessons in one language must not."""
    first_in: dict[tuple[str, str], Path] = {}
    faults = {}
    for file in filter(tasks_in, files):
        id, lang = lesson_id(file), _language(file)
        if (first := first_in.setdefault((id, lang), file)) != file:
            faults[file] = 0, Voice(lang)("check.id_twice", id=id, file=str(first))
    return faults


def _notebooks(place: Path) -> list[Path]:
    if not place.exists():
        raise CannotStart(f"there is no folder {place}. `cardlib new {place}` starts a course.")
    if not place.is_dir():
        return [place]
    if files := [file for folder in folders_in(place) for file in notebooks_in(folder)]:
        return files
    raise CannotStart(f"{place} holds no notebooks. `cardlib new {place}` starts a course there.")


def _counted(n: int, noun: str) -> str:
    return f"{n} {noun}{'' if n == 1 else 's'}"


def check(place: Path, seconds: int) -> bool:
    """Print each notebook's faults, and say whether there were none."""
    files, found = _notebooks(place), 0
    shared = _shared_ids(files)
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS))
    try:
        with warnings.catch_warnings(action="ignore"):  # such as for a cell with no id
            results = pool.map(lambda file: _faults_in(file, seconds), files)
            for file, faults in zip(files, results, strict=True):
                faults += [shared[file]] if file in shared else []
                lines = [f"{file}{f', cell {n}' if n else ''}: {why}" for n, why in sorted(faults)]
                print("\n".join(lines) or f"{file}: ok", flush=True)
                found += len(faults)
    finally:
        pool.shutdown(cancel_futures=True)
    faults_found = _counted(found, "fault") if found else "No faults"
    print(f"\n{faults_found} in {_counted(len(files), 'notebook')}.")
    return not found

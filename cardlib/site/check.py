"""`cardlib check`: every fault that a pupil would meet in a folder, by file, cell and cause."""

import os
import re
import warnings
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import unquote

from bs4 import BeautifulSoup

from cardlib import catalogue
from cardlib.reasons import Reason, Refusal, Voice
from cardlib.site import CannotStart
from cardlib.site.kernel_check import Fault, KernelCheck
from cardlib.site.media import ATTACHED, ON_THE_WEB, Folders
from cardlib.site.pages import notebooks_of
from cardlib.site.prose import Prepared, read_notebook
from cardlib.teaching.course.outline import HOME
from cardlib.teaching.course.sources import source_of
from cardlib.teaching.course.tasks import tasks_in

MOST_KERNELS = 4


def _language(file: Path) -> str:
    named = (source_of(file).lang, *reversed(file.parent.parts))
    return next((name for name in named if name in catalogue.languages()), "en")


def _link_fault(address: str, file: Path, top: Path) -> Reason | None:
    if address.startswith(ATTACHED):
        return Reason("check.not_served", link=unquote(address))
    path, fragment = re.split("[?#]", address)[0], address.partition("#")[2]
    if ON_THE_WEB.match(path) or path.startswith("/"):
        return None
    try:
        target = Folders(file.parent, top).find(path, "check.no_page") if path else file
    except Refusal as refusal:
        return refusal.reason
    if target.suffix != ".ipynb":
        return Reason("check.not_served", link=unquote(address))
    part, source = re.fullmatch(r"part-(\d{1,9})", fragment), source_of(target)
    if part and source and not 1 <= int(part[1]) <= len(source.parts):
        return Reason("check.no_part", link=unquote(address), last=len(source.parts))
    return None


def _prose_faults(file: Path, top: Path, prepared: Prepared) -> Iterator[tuple[int, Reason]]:
    yield from prepared.faults
    cells = zip(prepared.numbers, prepared.notebook.cells, prepared.passages, strict=True)
    for number, cell, passages in cells:
        if cell.cell_type == "raw" and cell.source.strip():
            yield number, Reason("check.raw_cell")
        prose = BeautifulSoup("".join(passage.html for passage in passages), "html.parser")
        for link in prose.select("a[href]"):
            if fault := _link_fault(str(link["href"]), file, top):
                yield number, fault


def _faults_in(file: Path, top: Path, seconds: int) -> tuple[list[Fault], list[Fault]]:
    """Those of any site, and those of a built one alone."""
    voice = Voice(_language(file))
    try:
        notebook, prepared = read_notebook(file), Prepared.of(file, top)
    except OSError as error:
        return [(0, voice("check.unreadable", why=str(error.strerror)))], []
    except Exception:  # nbformat raises errors of many kinds for JSON of the wrong shape
        return [(0, voice("check.no_notebook"))], []
    kernel = KernelCheck(file, notebook, voice, seconds)
    faults = [(number, voice(fault)) for number, fault in _prose_faults(file, top, prepared)]
    faults = [*dict.fromkeys(faults), *kernel.faults()]
    if not prepared.is_lab:
        return faults, list(kernel.faults_in_a_browser())
    counts = [cell.get("execution_count") for cell in notebook.cells if cell.cell_type == "code"]
    if counts and not any(counts):
        faults.append((0, voice("check.lab_not_run")))
    return faults, []


def _shared_ids(files: list[Path]) -> dict[Path, Fault]:
    """Translations share an id, and so their progress. Two lessons in one language must not."""
    first_in: dict[tuple[str, str], Path] = {}
    faults = {}
    for file in filter(tasks_in, files):
        id, lang = source_of(file).lesson_id, _language(file)
        if (first := first_in.setdefault((id, lang), file)) != file:
            faults[file] = 0, Voice(lang)("check.id_twice", id=id, file=str(first))
    return faults


def _top(place: Path) -> Path:
    """The folder that is served. For one notebook, it is the highest with a home page."""
    homes = (folder for folder in reversed(place.absolute().parents) if (folder / HOME).is_file())
    return place if place.is_dir() else next(homes, place.parent)


def _counted(n: int, noun: str) -> str:
    return f"{n} {noun}{'' if n == 1 else 's'}"


def check(place: Path, seconds: int) -> bool:
    """Print each notebook's faults, and say whether there were none."""
    if not place.exists():
        raise CannotStart(f"there is no folder {place}. `cardlib new {place}` starts a course.")
    files = notebooks_of(place) if place.is_dir() else [place]
    top, found, unbuilt = _top(place), 0, 0
    shared = _shared_ids(files)
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS))
    try:
        with warnings.catch_warnings(action="ignore"):  # such as for a cell with no id
            results = pool.map(lambda file: _faults_in(file, top, seconds), files)
            for file, (faults, notes) in zip(files, results, strict=True):
                faults += [shared[file]] if file in shared else []
                said = sorted(faults + notes)
                lines = [f"{file}{f', cell {n}' if n else ''}: {why}" for n, why in said]
                print("\n".join(lines) or f"{file}: ok", flush=True)
                found, unbuilt = found + len(faults), unbuilt + len(notes)
    finally:
        pool.shutdown(cancel_futures=True)
    faults_found = _counted(found, "fault") if found else "No faults"
    build = f" `cardlib build` would stop at {_counted(unbuilt, 'cell')}." if unbuilt else ""
    print(f"\n{faults_found} in {_counted(len(files), 'notebook')}.{build}")
    return not found

"""The lessons in JupyterLab, in a folder that the user may edit."""

from pathlib import Path
from urllib.parse import quote

from cardlib.site import CannotStart
from cardlib.teaching.course.manifest import notebooks_folder
from cardlib.teaching.course.outline import HOME, notebooks_under
from cardlib.teaching.course.sources import source_of

ALONE = "alone"  # in a home page's metadata: this course does without our lessons


def write_new(file: Path, content: bytes) -> bool:
    """Say whether the file was written. What is there is never touched."""
    if file.exists() or file.is_symlink():
        return False
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("xb") as new:
        new.write(content)
    return True


def copy_missing(folder: Path) -> int:
    """Copy the lessons that `folder` lacks, and say how many."""
    source = notebooks_folder()
    lessons = notebooks_under(source)
    return sum(write_new(folder / file.relative_to(source), file.read_bytes()) for file in lessons)


def open_lab(folder: Path, port: int | None, open_browser: bool, flags: list[str]) -> None:
    from jupyterlab.labapp import main as run_lab

    is_notebook = folder.suffix == ".ipynb"  # such as a lab that was downloaded
    if is_notebook and not folder.is_file():
        raise CannotStart(f"there is no notebook {folder}. Run this in the folder that holds it.")
    folder, first = (folder.parent, folder.name) if is_notebook else (folder, HOME)
    try:
        if not (is_notebook or source_of(folder / HOME).settings.get(ALONE) is True):
            copied, where = copy_missing(folder), folder.resolve()
            print(f"Copied {copied} new lessons to {where}. Your edits are kept.", flush=True)
    except OSError as error:
        raise CannotStart(f"cannot copy the lessons to {folder}: {error.strerror}.") from None
    options = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{quote(first)}",
    ]
    options += [] if port is None else [f"--port={port}"]
    options += [] if open_browser else ["--no-browser"]
    theirs = {flag.partition("=")[0] for flag in flags}  # Jupyter refuses a flag that comes twice
    run_lab([option for option in options if option.partition("=")[0] not in theirs] + flags)

"""The large files that a browser fetches: Python, its library, and cardlib with the course."""

import gzip
import hashlib
import io
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib.metadata import files as files_of
from pathlib import Path

from platformdirs import user_cache_path

import cardlib
from cardlib.site import CannotStart
from cardlib.site.drawing.ahead import LIBRARIES
from cardlib.site.serverless.pyodide import ENGINE, LIBRARY

Files = dict[str, bytes]

HERE, PACKAGE = Path(__file__).parent, Path(cardlib.__file__).parent
READ_AT_RUN_TIME = (".py", ".po", ".json", ".svg")
NOT_IN_A_BROWSER = (
    "site/",
    "notebooks/",
    "ui/rooms/",
    "ui/static/",
    "ui/still/",
    "ui/widget.py",
    "__main__.py",
)
BUT_THESE = (
    "site/__init__.py",
    "site/drawing/",
    "site/serverless/__init__.py",
    "site/serverless/in_browser.py",
    "site/serverless/precompile.py",
)
NOT_NEEDED = re.compile(r"/test|^traitlets/config/")  # of the libraries' files
# A quarter of the library's weight. What of it nothing imports is left out.
SELDOM_USED = (
    "_pyrepl|dbm|doctest|email|ftplib|http|imaplib|mailbox|multiprocessing|pdb|pickletools|poplib"
    "|pydoc|smtplib|unittest|wsgiref|xml|xmlrpc|_pydatetime|_pyio"
    "|argparse|bdb|compileall|ctypes|modulefinder|optparse|plistlib|pyclbr|tabnanny|tarfile|zipapp"
)
# Most of an encoding's file is the names of its characters, in comments.
NAMED_CHARACTER = re.compile(rb"^( +(?:'.+'|0x\w+: \w+,))\s+#.*$", re.MULTILINE)
# Of tlslite-ng, only what its ChaCha20-Poly1305 imports.
CIPHER = "chacha chacha20_poly1305 codec compat constanttime cryptomath poly1305 tlshashlib tlshmac"


def _cipher() -> Files:
    """As source, for the LGPL's sake. The package's own `__init__` would load all of TLS."""
    names = [f"tlslite/utils/{name}.py" for name in CIPHER.split()]
    found = {str(f): f.read_binary() for f in files_of("tlslite-ng") or () if str(f) in names}
    return found | {"tlslite/__init__.py": b"", "tlslite/utils/__init__.py": b""}


def _code() -> Files:
    ours = {file.relative_to(PACKAGE).as_posix(): file for file in PACKAGE.rglob("*.*")}
    code = {
        f"cardlib/{name}": file.read_bytes()
        for name, file in ours.items()
        if name.endswith(READ_AT_RUN_TIME)
        and "/." not in f"/{name}"
        and (name.startswith(BUT_THESE) or not name.startswith(NOT_IN_A_BROWSER))
    }
    theirs = (file for library in LIBRARIES for file in files_of(library) or ())
    needed = (f for f in theirs if f.suffix == ".py" and not NOT_NEEDED.search(f.as_posix()))
    return code | {str(file): file.read_binary() for file in needed}


def licences() -> Files:
    kept = {file.name: file.read_bytes() for file in (HERE / "licences").iterdir()}
    installed = {
        f"{library}.txt": file.read_binary()
        for library in ("cardlib", "tlslite-ng", *LIBRARIES)
        for file in files_of(library) or ()
        if file.name.startswith("LICEN")
    }
    return {f"licences/{name}": text for name, text in (kept | installed).items()}


def is_installed(file: Path) -> bool:
    """A course's folder may hold a Python environment, or a clone of cardlib."""
    return any(file.is_relative_to(place) for place in (PACKAGE, sys.prefix, sys.base_prefix))


def fingerprint(files: Mapping[str, bytes]) -> str:
    each = [(name, hashlib.sha256(files[name]).hexdigest()) for name in sorted(files)]
    return hashlib.sha256(json.dumps(each).encode()).hexdigest()[:12]


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """With no compression, which `worker.js` relies on."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files):  # a bare ZipInfo has no date, so every build is the same
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return packed.getvalue()


def _unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as packed:
        return {name: packed.read(name) for name in packed.namelist() if not name.endswith("/")}


def _slimmed(library: Files, course: Files) -> Files:
    """A module has its bytecode if cardlib or one of its libraries loads it."""
    library = library | {
        name: NAMED_CHARACTER.sub(rb"\1", source)
        for name, source in library.items()
        if name.startswith("encodings/") and name.endswith(".py")
    }
    wanted = re.compile(rf"(import|from) [\w, ]*\b({SELDOM_USED})\b".encode())
    if any(map(wanted.search, course.values())):
        return library
    unused = re.compile(rf"({SELDOM_USED})\b.*\.py")
    return {name: content for name, content in library.items() if not unused.fullmatch(name)}


def write_all(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _compile(node: str, inputs: Files) -> Files:
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        write_all(work, inputs)
        command = [node, "precompile.mjs"]
        ran = subprocess.run(command, cwd=work, capture_output=True, errors="replace")
        if ran.returncode:
            said = ran.stderr[-800:]
            raise CannotStart(f"Node could not run Pyodide. It needs 20 or newer.\n{said}")
        top = work / "compiled"
        return {f.relative_to(top).as_posix(): f.read_bytes() for f in top.rglob("*.pyc")}


def _bytecode(node: str, inputs: Files) -> Files:
    """It is the same for every course, so the user's cache folder keeps the latest."""
    kept = user_cache_path("cardlib") / f"bytecode-{fingerprint(inputs)}.zip"
    with suppress(OSError, zipfile.BadZipFile):  # not there, or only half written
        return _unzipped(kept.read_bytes())
    compiled = _compile(node, inputs)
    with suppress(OSError):
        for older in kept.parent.glob("bytecode-*.zip"):
            older.unlink()
        kept.write_bytes(_zipped(compiled))
    return compiled


def _precompiled(node: str, runtime: Files, **folders: Files) -> Iterable[Files]:
    """Each folder, with bytecode in place of the sources that were compiled."""
    inputs = runtime | {"precompile.mjs": (HERE / "precompile.mjs").read_bytes()}
    inputs |= {f"{top}/{name}": folders[top][name] for top in folders for name in folders[top]}
    compiled = _bytecode(node, inputs)
    for top, sources in folders.items():
        found = {n: compiled[f"{top}/{n}c"] for n in sources if f"{top}/{n}c" in compiled}
        rest = {name: source for name, source in sources.items() if name not in found}
        yield rest | {f"{name}c": bytecode for name, bytecode in found.items()}


def archives(runtime: Files, course: Files) -> Files:
    """Python itself, its library, and the archive that a page unpacks."""
    library, code = _unzipped(runtime[LIBRARY]), _code()
    if node := shutil.which("node"):
        library, code = _precompiled(node, runtime, library=library, carried=code)
        library = _slimmed(library, course)
    else:
        print("Node was not found, so nothing is compiled ahead: pages will be slower to start.")
    archive = _zipped(code | _cipher() | course)
    large = {"engine": runtime[ENGINE], "library": _zipped(library), "archive": archive}
    # A zip that is gzipped whole is smaller, and a browser inflates it faster than Python.
    return {kind: gzip.compress(content, 7, mtime=0) for kind, content in large.items()}

"""The built site, on Python's own file server under a sub-path."""

import fcntl
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


def build(out, *arguments):
    command = [sys.executable, "-m", "cardlib", "build", out, *arguments]
    built = subprocess.run(command, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    return out


def built_once(tmp_path_factory):
    """Our own course, built for all of a run's workers. `BUILT` names one that is ready."""
    if ready := os.environ.get("BUILT"):
        return Path(ready)
    base = tmp_path_factory.getbasetemp()
    out = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cards"
    with out.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return out if out.exists() else build(out)


@dataclass
class Host:
    """`refuses` says which paths get no answer at all, as with no network."""

    folder: Path
    url: str = ""
    asked: list = field(default_factory=list)
    refuses: object = staticmethod(lambda path: False)
    runtime_may_go: threading.Event = field(default_factory=threading.Event)

    def is_runtime(self, path):
        return path.startswith(f"/{self.folder.name}/runtime/")


@contextmanager
def hosting(folder):
    host = Host(folder)
    host.runtime_may_go.set()

    class Files(SimpleHTTPRequestHandler):
        def do_GET(self):
            if host.is_runtime(self.path):
                host.runtime_may_go.wait(60)
            if not host.refuses(self.path):
                host.asked.append(self.path)
                super().do_GET()

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

        def handle_error(self, *_):
            """A page that is left stops its downloads."""

    with Server(("127.0.0.1", 0), partial(Files, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        host.url = f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        yield host
        server.shutdown()

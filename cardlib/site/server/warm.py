"""The warm parent: a process that has loaded what kernels need, and forks one for each request.

It runs no lesson and holds no visitor's state. The server writes a line of JSON for each kernel,
and reads back the process id.
"""

import gc
import json
import os
import signal
import socket
import sys
import threading
import traceback
from importlib import import_module
from typing import Any, NoReturn

from cardlib.site import load_cardlib

LIBRARIES = (
    "ipykernel.debugger",
    "IPython.core.completerlib",
    "IPython.core.debugger",
    "IPython.core.logger",
    "IPython.core.oinspect",
    "IPython.extensions.storemagic",
    "importlib.readers",
    "tornado.platform.asyncio",
)
NOT_FOR_VISITORS = ("cardlib.site", "cardlib.__main__", "cardlib.ui.still.")
# One history file for all visitors would be a queue, and the host's log is not theirs.
KERNEL_FLAGS = ["--HistoryManager.enabled=False", "--IPKernelApp.capture_fd_output=False"]


def _load(more_libraries: list[str]) -> Any:
    """Returns the kernel application, for each child to finish."""
    gc.disable()  # children would fill the holes that it leaves, and so copy those pages
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # threads do not survive a fork
    os.environ.setdefault("MPLBACKEND", "module://matplotlib_inline.backend_inline")
    sys.modules["debugpy"] = None  # type: ignore[assignment]  # no visitor may debug
    for name in (*LIBRARIES, *more_libraries):
        import_module(name)
    load_cardlib(*NOT_FOR_VISITORS)
    sys.modules["cardlib.ui.assets"].runtime()
    app = import_module("cardlib.site.server.lean_kernel").prepare(KERNEL_FLAGS)
    # The collector would write to every shared page of memory, and so make each child copy it.
    gc.freeze()
    # What is left to search is small, and a hint leaves megabytes that only a full search frees.
    gc.set_threshold(700, 2, 2)
    gc.enable()
    return app


def _end_with_server(lifeline: int) -> None:
    os.read(lifeline, 1)  # nothing is ever written, so this returns when the server has gone
    os.killpg(0, signal.SIGKILL)


def _allow_local_imports() -> None:
    """Put the notebook's folder where IPython would, had this process not been started with -P."""
    installed = (n for n, path in enumerate(sys.path) if path.endswith("-packages"))
    sys.path.insert(next(installed, 0), "")
    sys.dont_write_bytecode = True  # the server only reads that folder


def _be_kernel(app: Any, request: dict[str, Any], lifeline: int) -> NoReturn:
    try:
        os.setsid()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        threading.Thread(target=_end_with_server, args=(lifeline,), daemon=True).start()
        os.chdir(request["cwd"])
        os.environ.update(request["env"])
        _allow_local_imports()
        if numpy_random := sys.modules.get("numpy.random"):
            numpy_random.seed()  # Python's own generator is reseeded by the fork
        app.connection_file = request["connection_file"]
        app.initialize()
        app.log_level = "WARN"
        sys.modules["ipywidgets"].register_comm_target()  # it was loaded before there was a kernel
        app.start()
    except BaseException:
        traceback.print_exc(file=sys.__stderr__)
    finally:
        os._exit(1)


def main(line: socket.socket, lifeline: int, more_libraries: list[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    app = _load(more_libraries)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so ended kernels need no reaping
    line.sendall(b"ready\n")
    with line.makefile("rb") as requests:
        for request in requests:
            if (pid := os.fork()) == 0:
                os.close(line.detach())
                _be_kernel(app, json.loads(request), lifeline)
            line.sendall(b"%d\n" % pid)


if __name__ == "__main__":
    main(socket.socket(fileno=int(sys.argv[1])), int(sys.argv[2]), sys.argv[3:])

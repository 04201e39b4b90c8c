"""ipykernel, started so that a fork touches little of the memory that it shares with its parent.

Python writes to an object even to read it, and a page that is written to is copied.
"""

import sys
from typing import Any

from ipykernel import ipkernel
from ipykernel.compiler import XCachingCompiler
from ipykernel.kernelapp import IPKernelApp
from ipykernel.zmqshell import ZMQInteractiveShell
from IPython.core.application import BaseIPythonApplication


class _SysWithoutModules:
    modules: dict[str, object] = {}

    def __getattr__(self, name: str) -> object:
        return getattr(sys, name)


class LeanKernel(ipkernel.IPythonKernel):
    def __init__(self, **options: object) -> None:
        # It would visit every module, to list them for a debugger that no visitor may use.
        vars(ipkernel)["sys"] = _SysWithoutModules()
        super().__init__(**options)  # type: ignore[no-untyped-call]
        vars(ipkernel)["sys"] = sys
        assert self.shell
        self.shell.parent = self.shell.kernel = self


def prepare(flags: list[str]) -> Any:
    """All of a kernel that needs no socket or thread, and so can be made before the fork."""
    app = IPKernelApp.instance(kernel_class=LeanKernel)
    # Without a parent of its own, a kernel would print how to connect to it.
    BaseIPythonApplication.initialize(app, [*flags, "--log-level=CRITICAL"])  # type: ignore[no-untyped-call]
    # Each fork would read the flags and the profile's files again.
    BaseIPythonApplication.initialize = lambda *_: None  # type: ignore[method-assign]
    ZMQInteractiveShell.instance(
        parent=app, profile_dir=app.profile_dir, compiler_class=XCachingCompiler
    )
    return app

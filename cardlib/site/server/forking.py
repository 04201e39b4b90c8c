"""Starts kernels by forking the warm parent, and in the ordinary way where that cannot be done."""

import asyncio
import json
import logging
import os
import re
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.provisioning.local_provisioner import LocalProvisioner

from cardlib.site.server import warm
from cardlib.teaching.course.sources import source_of

LAUNCHER = "ipykernel_launcher"
PATIENCE = 120  # seconds; matplotlib lists the machine's fonts when it is first loaded
SCIENCE = ("numpy.random", "matplotlib.figure", "matplotlib.backends.backend_svg")
SCIENCE_IMPORT = re.compile(r"(import|from) (\w+, )*(numpy|matplotlib|pandas)\b")

log = logging.getLogger(__name__)


def more_libraries(folder: Path) -> tuple[str, ...]:
    """No cell that our site runs needs these. If a teacher's do, their visitors share one copy."""
    for file in folder.rglob("*.ipynb"):
        source = source_of(file)
        if not source.is_lab and any(map(SCIENCE_IMPORT.search, source.code)):
            return SCIENCE
    return ()


def can_fork() -> bool:
    # macOS has the call, but its system libraries may crash in the child.
    return hasattr(os, "fork") and sys.platform != "darwin"


class WarmParent:
    """The server's end of `warm.py`. If that dies, its kernels play on and it is replaced."""

    def __init__(self) -> None:
        self.usable = can_fork()
        self.more_libraries: tuple[str, ...] = ()
        self._process: subprocess.Popen[bytes] | None = None
        self._turn = asyncio.Lock()
        self._lifeline, self._held_open = os.pipe()

    async def start(self) -> None:
        if not self.usable:
            return
        self.stop()
        ours, theirs = socket.socketpair()
        handles = (theirs.fileno(), self._lifeline)
        arguments = [*map(str, handles), *self.more_libraries]
        try:
            with theirs:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", warm.__name__, *arguments],
                    stdin=subprocess.DEVNULL,
                    pass_fds=handles,
                    start_new_session=True,
                )
            self._replies, self._requests = await asyncio.open_connection(sock=ours)
            await self._reply()
        except (OSError, EOFError):
            log.warning("Kernels cannot be forked, so each page will open more slowly.")
            self.stop()
            self.usable = False

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
            self._process = None

    async def _reply(self) -> bytes:
        return await asyncio.wait_for(self._replies.readuntil(), PATIENCE)

    async def fork(self, **request: object) -> int | None:
        """A new kernel's process id, or None if the caller must start one itself."""
        async with self._turn:
            for _ in range(2):
                if not self.usable:
                    break
                try:
                    self._requests.write(json.dumps(request).encode() + b"\n")
                    return int(await self._reply())
                except (OSError, EOFError):
                    log.warning("The kernels' parent process has gone. Starting another.")
                    self._requests.close()
                    await self.start()
        return None


class ForkedProcess:
    """As much of `Popen` as a provisioner uses, for a process that is not our own child."""

    stdin = stdout = stderr = None

    def __init__(self, pid: int) -> None:
        self._process = psutil.Process(pid)  # which notices if the id is used again

    def poll(self) -> int | None:
        with suppress(psutil.NoSuchProcess):
            if self._process.is_running() and self._process.status() != psutil.STATUS_ZOMBIE:
                return None
        return 0

    wait = poll

    def send_signal(self, number: int) -> None:
        with suppress(psutil.NoSuchProcess):
            self._process.send_signal(number)


def _is_our_kernel(command: list[str]) -> bool:
    """This Python, with no flag of its own."""
    theirs, ours = Path(command[0]), Path(sys.executable)
    is_ours = theirs.parent == ours.parent and theirs.resolve() == ours.resolve()
    return is_ours and command[-3:-1] == [LAUNCHER, "-f"]


class ForkingProvisioner(LocalProvisioner):
    warm_parent: WarmParent

    async def launch_kernel(self, cmd: list[str], **kwargs: object) -> KernelConnectionInfo:
        if _is_our_kernel(cmd) and not self.kernel_spec.env:
            pid = await self.warm_parent.fork(
                connection_file=cmd[-1], cwd=kwargs["cwd"], env=kwargs["env"]
            )
            if pid:
                self.process, self.pid, self.pgid = ForkedProcess(pid), pid, pid  # type: ignore[assignment]
                return self.connection_info
        flags = warm.KERNEL_FLAGS if LAUNCHER in cmd else []
        return await super().launch_kernel([*cmd, *flags], **kwargs)

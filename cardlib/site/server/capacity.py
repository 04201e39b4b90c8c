"""How many visitors this machine can hold."""

import sys
from contextlib import suppress
from pathlib import Path

import psutil

MB = 2**20
# A long game of Cruce with hints is the heaviest. `tests/benchmarks/bench_hosting.py` checks it.
FORKED_VISITOR, ORDINARY_VISITOR = int(27.5 * MB), 80 * MB
WITH_SCIENCE = 35 * MB  # more, for a notebook that draws with matplotlib
KEPT_BACK = 100 * MB  # for the warm parent, the process that draws pages, and the server's caches
FILES_PER_VISITOR = 24
# Windows can wait on 512 sockets. A page has five to its kernel, and up to seven to its browser.
MOST_ON_WINDOWS = 40
CGROUPS = Path("/sys/fs/cgroup")


def _container_limits(membership: Path, root: Path) -> list[int]:
    """The memory limits of this process's control group, and of those above it."""
    limits = []
    for line in membership.read_text().splitlines() if membership.exists() else ():
        _, controllers, group = line.split(":", 2)
        if controllers in ("", "memory"):
            name = "memory.limit_in_bytes" if controllers else "memory.max"
            for folder in (Path(group), *Path(group).parents):
                with suppress(OSError, ValueError):  # no such file, or "max"
                    file = root / controllers / folder.relative_to("/") / name
                    limits.append(int(file.read_text()))
    return limits


def free_memory(membership: Path = Path("/proc/self/cgroup"), root: Path = CGROUPS) -> int:
    ours = psutil.Process().memory_info().rss
    in_container = [limit - ours for limit in _container_limits(membership, root)]
    return int(min([psutil.virtual_memory().available, *in_container]))


def allow_many_files() -> int:
    """Raise the limit on open files, often only 1,024, and say what it now is."""
    if sys.platform == "win32":
        return 2**16
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, 10_240):  # macOS refuses its own hard limit
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            break
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def seats_for(memory: int, files: int, forking: bool, science: bool = False) -> int:
    each = (FORKED_VISITOR if forking else ORDINARY_VISITOR) + science * WITH_SCIENCE
    return max(1, min((memory - KEPT_BACK) // each, files // FILES_PER_VISITOR))


def seats(asked: int | None, files: int, forking: bool, science: bool = False) -> int:
    """What the host asked for, or else what fits. One socket too many would stop Windows dead."""
    wanted = asked or seats_for(free_memory(), files, forking, science)
    return min(wanted, MOST_ON_WINDOWS) if sys.platform == "win32" else wanted

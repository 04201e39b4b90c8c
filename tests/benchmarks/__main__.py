"""`make bench` runs every benchmark; `make bench ARGS="baccarat cruce"` runs those named."""

import os
import platform
import sys
from importlib import import_module
from pathlib import Path

known = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
if unknown := set(sys.argv[1:]) - set(known):
    sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from {', '.join(known)}.")
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or known:
    print(f"\n{name}", flush=True)
    import_module(f"tests.benchmarks.bench_{name}").main()

"""Runs the benchmarks: all of them, or those named. Each bench_NAME.py has a `run()`."""

import sys
from importlib import import_module
from pathlib import Path

names = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
if unknown := set(sys.argv[1:]).difference(names):
    sys.exit(f"no benchmark called {', '.join(unknown)}; there are {', '.join(names)}")
for name in sys.argv[1:] or names:
    print(f"\n{name}")
    import_module(f"bench_{name}").run()

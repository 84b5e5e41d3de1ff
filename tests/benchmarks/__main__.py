"""Runs the benchmarks, all or those named, and writes their tables in docs/performance.md.

Each bench_NAME.py has a `run()`, and is on the page if that has a generated block of its name.
"""

import runpy
import sys
from importlib import import_module
from pathlib import Path

from timing import ROOT, ROWS

PAGE = ROOT / "docs" / "performance.md"
with_block = runpy.run_path(str(ROOT / "docs" / "generate.py"))["with_block"]


def write_table(name):
    rows = [("", "measured", "target"), ("---",) * 3, *ROWS]
    table = "\n".join(f"| {' | '.join(map(str.strip, row))} |" for row in rows)
    if f"generated: {name} " in (page := PAGE.read_text(encoding="utf-8")):
        PAGE.write_bytes(with_block(page, name, table).encode())


names = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
if unknown := set(sys.argv[1:]).difference(names):
    sys.exit(f"no benchmark called {', '.join(unknown)}; there are {', '.join(names)}")
for name in sys.argv[1:] or names:
    print(f"\n{name}")
    ROWS.clear()
    import_module(f"bench_{name}").run()
    write_table(name)

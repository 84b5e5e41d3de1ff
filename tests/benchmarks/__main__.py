"""Runs the benchmarks, all or those named, and writes their tables in docs/performance.md.

Each bench_NAME.py has a `run()`, and a generated block of that name on the page.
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
    PAGE.write_bytes(with_block(PAGE.read_text(encoding="utf-8"), name, table).encode())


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

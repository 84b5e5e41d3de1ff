"""How long a refusal takes past each limit of the language."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import BIN, ROOT, row, seconds


def run():
    sys.path.append(str(ROOT / "tests"))
    from language.oversized import PAST_THE_LIMIT, write

    times = {}
    for name, source in PAST_THE_LIMIT.items():
        with tempfile.TemporaryDirectory() as scratch:
            line = [BIN / "sublang", "check", write(Path(scratch), source())]
            (times[name],) = seconds(partial(subprocess.run, line, capture_output=True), repeat=3)
    for name in sorted(times, key=times.get, reverse=True)[:3]:
        row(f"slowest refusals: {name}", f"{times[name]:.2f} s", "under 1")

"""How long a refusal takes past each limit of the language, and the most work within them."""

import resource
import subprocess
import sys
import tempfile
from contextlib import chdir
from functools import partial
from pathlib import Path

from timing import BIN, ROOT, megabytes, row, seconds


def run():
    sys.path.append(str(ROOT / "tests"))
    from compiler.language.oversized import PAST_THE_LIMIT, write

    times = {}
    for name, source in PAST_THE_LIMIT.items():
        with tempfile.TemporaryDirectory() as scratch:
            line = [BIN / "sublang", "check", write(Path(scratch), source())]
            (times[name],) = seconds(partial(subprocess.run, line, capture_output=True), repeat=3)
    for name in sorted(times, key=times.get, reverse=True)[:3]:
        row(f"slowest refusals: {name}", f"{times[name]:.2f} s", "under 1")
    laborious()


def laborious():
    from compiler.language.laborious import LABORIOUS, write_all

    for name, (arguments, source) in LABORIOUS.items():
        with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
            line = [BIN / "sublang", *arguments, write_all(Path(scratch), source())]
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            peak = megabytes(partial(subprocess.run, line), check=False)
            spent = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        row(name, f"{spent:.1f} s CPU, {peak:.0f} MiB", "under 3 s and 1 GiB")

"""What the benchmarks share."""

import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from subprocess import DEVNULL

BIN = Path(sys.executable).parent
ROOT = Path(__file__).parents[2]
ROWS = []  # Of the benchmark that is running.


def seconds(*jobs, repeat=5):
    """The median time of each job. They take turns, so that a busy moment slows all alike."""
    times = [[] for _ in jobs]
    for _ in range(repeat):
        for job, own in zip(jobs, times, strict=True):
            started = time.perf_counter()
            job()
            own.append(time.perf_counter() - started)
    return [statistics.median(own) for own in times]


def command(program, *arguments):
    """A job that runs an installed program from cold."""
    line = [BIN / program, *map(str, arguments)]
    return partial(subprocess.run, line, check=True, stdout=DEVNULL, stderr=DEVNULL)


def megabytes(job, *, check=True):
    """The peak memory of a command's largest process.

    A child starts from its parent's peak, so a small launcher stands between it and us.
    """
    launcher = (
        "import resource, subprocess, sys;"
        f"subprocess.run(sys.argv[1:], check={check}, stdout=-3, stderr=-3);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", launcher, *job.args[0]]))
    return peak / (1024 * 1024 if sys.platform == "darwin" else 1024)


def row(what, measured, target=""):
    ROWS.append((what, measured, target))
    print(f"  {what:<62} {measured:>22}   {target}".rstrip(), flush=True)

"""What the benchmarks share."""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

BIN = Path(sys.executable).parent
ROOT = Path(__file__).parents[2]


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
    """A job that runs an installed program from cold, and returns its peak memory in MB."""

    def job():
        line = [BIN / program, *map(str, arguments)]
        process = subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, line[:4])
        return usage.ru_maxrss / (1024 * 1024 if sys.platform == "darwin" else 1024)

    return job


def row(what, measured, target=""):
    print(f"  {what:<62} {measured:>22}   {target}".rstrip(), flush=True)

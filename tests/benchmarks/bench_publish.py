"""`sublang publish` from a cold start, on scenarios that all differ, in two modes and languages."""

import tempfile
from pathlib import Path

from timing import command, megabytes, row, seconds
from workload import write_workload

FEW, MANY = 5, 50


def run():
    with tempfile.TemporaryDirectory() as scratch:
        jobs = []
        for count in (FEW, MANY):
            pack, _ = write_workload(Path(scratch, str(count)), count)
            jobs.append(command("sublang", "publish", pack, "-o", f"{pack}-site", "--no-play"))
        few, many = seconds(*jobs, repeat=1)
        row(f"{FEW} scenarios", f"{few:.1f} s, {megabytes(jobs[0]):.0f} MB")
        row(f"{MANY} scenarios", f"{many:.0f} s, {many / few:.1f}x", "under 11x")

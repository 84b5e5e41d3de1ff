"""`sublang publish` from a cold start, on scenarios that all differ, in two modes and languages."""

import os
import tempfile
from pathlib import Path

from timing import command, megabytes, row
from workload import write_workload

FEW, MANY = 4, 40


def cost(folder, count):
    """The processor's seconds, summed over all threads, and the peak memory."""
    pack, _ = write_workload(folder, count)
    before = os.times()
    peak = megabytes(command("sublang", "publish", pack, "-o", folder / "site", "--no-play"))
    after = os.times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system, peak


def run():
    with tempfile.TemporaryDirectory() as scratch:
        (few, small), (many, large) = (cost(Path(scratch, str(n)), n) for n in (FEW, MANY))
    row(f"{FEW} scenarios", f"{few:.1f} s, {small:.0f} MB")
    row(f"{MANY} scenarios", f"{many:.0f} s, {large:.0f} MB, {many / few:.1f}x", "under 11x")

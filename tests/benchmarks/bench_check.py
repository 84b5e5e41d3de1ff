"""Whole processes from cold, beside check-jsonschema on the same scenarios as YAML."""

import compileall
import tempfile
from pathlib import Path

from timing import ROOT, command, megabytes, row, seconds
from workload import write_workload


def compare(what, ours, theirs, target, repeat):
    mine, other = seconds(ours, theirs, repeat=repeat)
    row(what, f"{mine:.2f} / {other:.2f} s = {mine / other:.2f}", f"at most {target}")


def run():
    # As after any install; a checkout may have been told not to keep bytecode.
    compileall.compile_dir(ROOT / "sublang", quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        checks, rivals = {}, {}
        for count in (1, 1_000, 10_000):
            sources, arguments = write_workload(Path(scratch, str(count)), count)
            checks[count] = command("sublang", "check", "--strict", sources)
            rivals[count] = command("check-jsonschema", *arguments)
        imports = command("python", "-c", "import lark, click")
        compiling = command(
            "sublang", "compile", Path(scratch, "1000", "sonar"), "-o", Path(scratch, "out")
        )
        compare("check 1 file / import lark, click", checks[1], imports, 2.4, 21)
        compare("check 1 file / check-jsonschema", checks[1], rivals[1], 0.7, 21)
        compare("check 1,000 files / check-jsonschema", checks[1_000], rivals[1_000], 0.4, 7)
        compare("compile 1,000 files / check-jsonschema", compiling, rivals[1_000], 3, 3)
        compare("check 10,000 files / check 1,000", checks[10_000], checks[1_000], 11, 3)
        row("memory, 1 file", f"{megabytes(checks[1]):.0f} MB", "under 60")
        row(
            "memory of the largest process, 10,000 files",
            f"{megabytes(checks[10_000]):.0f} MB",
            "under 300",
        )

"""`fmt` and `check --fix` beside a plain `check` of the same files."""

import tempfile
from pathlib import Path

from timing import command, row, seconds
from workload import write_workload

FILES = 1000


def run():
    with tempfile.TemporaryDirectory() as scratch:
        folder, _ = write_workload(Path(scratch) / "workload", FILES)
        command("sublang", "fmt", folder)()
        tidy = {path: path.read_bytes() for path in Path(folder).glob("*.sonar")}

        def after_typing(line, *arguments):
            def job():
                for path, source in tidy.items():
                    path.write_bytes(source + line)
                command("sublang", *arguments, folder)()

            return job

        jobs = {
            "fmt, none changes": after_typing(b"", "fmt"),
            "fmt, all change": after_typing(b"  // why\n", "fmt"),
            "check --fix, a slip in each": after_typing(b"# why\n", "check", "--fix"),
        }
        check, *times = seconds(after_typing(b"", "check"), *jobs.values(), repeat=3)
        for name, taken in zip(jobs, times, strict=True):
            row(f"{FILES:,} files: {name}", f"{taken:.2f} s, {taken / check:.1f} x check")

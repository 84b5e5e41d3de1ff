"""Whole playtests from cold, beside check-jsonschema on a thousand scenarios as YAML."""

import compileall
import tempfile
from pathlib import Path

from timing import ROOT, command, megabytes, row, seconds
from workload import write_workload

CLASSIC = """\
scenario classic-duel
rules classic
map turn-by-turn {
  size 10x10
  island C2 G2 G3 B5 E5 I6 D8 H8 H9
}
"""


def run():
    compileall.compile_dir(ROOT / "sublang", quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        rival = command("check-jsonschema", *write_workload(Path(scratch), 1_000)[1])
        duel = Path(scratch, "duel.sonar")
        duel.write_text(CLASSIC)
        few, many = (command("sublang", "playtest", duel, "--games", n) for n in (1_000, 10_000))
        ours, theirs = seconds(few, rival, repeat=3)
        ratio = f"{ours:.2f} / {theirs:.2f} s = {ours / theirs:.2f}"
        row("1,000 veteran games / check-jsonschema", ratio, "at most 4, aiming at 2")
        (longer,) = seconds(many, repeat=1)
        row(
            "10,000 games / 1,000",
            f"{longer:.1f} / {ours:.2f} s = {longer / ours:.1f}",
            "at most 11",
        )
        for games, job in (("1,000", few), ("10,000", many)):
            row(
                f"memory of the largest process, {games} games",
                f"{megabytes(job):.0f} MB",
                "under 200",
            )

"""Whole playtests from cold, beside check-jsonschema on a thousand scenarios as YAML."""

import compileall
import tempfile
import time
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
# Shipped modes with long games, with unlike teams, and with all upgrades.
LABORIOUS = ("sunken-cargo", "real-time"), ("convoy", "real-time"), ("training", "real-time")


def run():
    compileall.compile_dir(ROOT / "sublang", quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        rival = command("check-jsonschema", *write_workload(Path(scratch), 1_000)[1])
        duel = Path(scratch, "duel.sonar")
        duel.write_text(CLASSIC)
        few, many = (
            command("sublang", "playtest", duel, "--quick", "--games", n) for n in (1_000, 10_000)
        )
        ours, theirs = seconds(few, rival, repeat=3)
        ratio = f"{ours:.2f} / {theirs:.2f} s = {ours / theirs:.2f}"
        row("1,000 veteran games, --quick / check-jsonschema", ratio, "at most 2.5, aiming at 1.5")
        (longer,) = seconds(many, repeat=1)
        ratio = f"{longer:.1f} / {ours:.2f} s = {longer / ours:.1f}"
        row("10,000 games / 1,000", ratio, "at most 11")
        for games, job in (("1,000", few), ("10,000", many)):
            memory = f"{megabytes(job):.0f} MB"
            row(f"memory of the largest process, {games} games", memory, "under 200")
        for name, mode in LABORIOUS:
            _whole_playtest(name, mode, theirs)


def _whole_playtest(name, mode, theirs):
    (path,) = (ROOT / "scenarios").rglob(f"{name}.sonar")
    job, started = command("sublang", "playtest", path, "--mode", mode), time.perf_counter()
    memory = megabytes(job, check=False)  # A flaw's exit status is not this benchmark's business.
    ours = time.perf_counter() - started
    ratio = f"{ours:.1f} / {theirs:.2f} s = {ours / theirs:.1f}"
    row(f"default playtest of {name}, {mode} / check-jsonschema", ratio, "at most 20, aiming at 10")
    row("memory of its largest process", f"{memory:.0f} MB", "under 200")

"""`sublang render` from a cold start."""

import tempfile
from pathlib import Path

from timing import ROOT, command, row, seconds

SCENARIOS = ROOT / "scenarios"
EIGHT_TEAMS = "scenario crowd\nmap real-time { size 15x15 }\nteams a b c d e f g h\n"
LARGEST_MAP = "scenario vast\nmap real-time {\nsize 64x64\nsector-size 16x16\nisland C3..F9\n}\n"


def run():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "crowd.sonar").write_text(EIGHT_TEAMS)
        (folder / "vast.sonar").write_text(LARGEST_MAP)
        usual = SCENARIOS / "maelstrom.sonar"
        kit = "under 2 s"
        cases = [
            ("chart as SVG", usual, "out.svg", ""),
            ("chart as PNG", usual, "out.png", ""),
            ("kit: two crews, both modes, six upgrades", usual, "out.pdf", kit),
            ("kit: three crews, both modes", SCENARIOS / "convoy.sonar", "out.pdf", kit),
            ("kit: eight crews, one mode", folder / "crowd.sonar", "out.pdf", kit),
            ("kit: a 64x64 map, one mode", folder / "vast.sonar", "out.pdf", kit),
            ("booklet of the shipped pack", SCENARIOS, "out.pdf", ""),
        ]
        jobs = [command("sublang", "render", path, "-o", folder / out) for _, path, out, _ in cases]
        checking, *times = seconds(command("sublang", "check", usual), *jobs, repeat=3)
        for (what, _, _, target), time in zip(cases, times, strict=True):
            row(what, f"{time:.2f} s, {time / checking:.1f}x check", target)

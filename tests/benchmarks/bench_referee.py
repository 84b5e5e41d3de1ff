"""Moves, a long chain, many examples, and the refusal of too many large ones."""

import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from timing import command, row, seconds

import sublang
from sublang.compiler.document.loading import load_scenario
from sublang.rules.model import reach
from sublang.rules.model.geometry import Board, Cell
from sublang.rules.model.steps import Step
from sublang.rules.referee.blasts import Minefield, set_off
from sublang.rules.referee.position import Position
from sublang.rules.referee.steps import apply, judge
from sublang.tools.commands.reference import builtin_systems

MOVES = 20_000
OPEN_SEA = "scenario bench\nmap { size 15x15 }\n"
CHAIN = """example "A chain" {
  map {
    size 64x64
    sector-size 8x8
  }
  given yellow laid kaos A1..BL62 A63..AF63
  yellow trigger A1
  expect yellow laid none
}
"""
ORDINARY = """example "Number {number}" {{
  given yellow at {column}{row}
  given yellow charge torpedo full
  given blue at {column}{target}
  given blue laid mine {column}15
  yellow move south charge mine break S1
  yellow use torpedo {column}{target}
  expect blue report direct
  expect blue damage 2
}}
"""
LARGE = """example "Number {number}" {{
  map {{
    size 64x64
    sector-size 8x8
    island A1..BL{row}
  }}
  expect winner none
}}
"""


def many(template):
    return "".join(
        template.format(number=n, column=chr(ord("A") + n % 15), row=n % 9 + 1, target=n % 9 + 5)
        for n in range(1000)
    )


def chain_of(count):
    board, kaos = Board(64, 64), builtin_systems()["kaos"]["real-time"]
    mines = [Minefield("yellow", kaos, (1 << count) - 1)]

    def job():
        reach._cross.cache_clear()  # An example meets its map for the first time.
        assert len(set_off(board, "yellow", kaos, Cell(0, 0), mines).explosions) == count

    return job


def refused(job):
    def expecting_failure():
        with suppress(subprocess.CalledProcessError):
            job()
            raise AssertionError("this should have been refused")

    return expecting_failure


def marked_moves():
    mode = load_scenario(sublang.compile_file("a.sonar", sources={"a.sonar": OPEN_SEA})).modes[0]
    steps = [
        Step("move", "yellow", direction="east", charge=system, symbol=f"E{number}")
        for number, system in enumerate(["torpedo", "mine", "drone", "sonar", "silence"], 1)
    ]
    position = Position(mode)
    boat = position.boats["yellow"]

    def job():
        for _ in range(MOVES // len(steps)):
            boat.spot, boat.route, boat.breakdowns, boat.charges = 1, 0, 0, {}
            for step in steps:
                assert not judge(position, step)
                apply(position, step)

    return job


def run():
    (moving,) = seconds(marked_moves())
    row("moves with a gauge and a symbol, judged and applied", f"{MOVES / moving:,.0f} a second")
    short, long = seconds(chain_of(1000), chain_of(4000))
    row("a chain of 4,000 mines on 64x64", f"{long * 1000:.0f} ms", "under 1 s")
    row("  against 1,000 mines", f"{long / short:.1f}x", "about 4x")
    with tempfile.TemporaryDirectory() as folder:
        jobs = []
        for name, examples in enumerate(["", CHAIN, many(ORDINARY), many(LARGE)]):
            path = Path(folder, f"{name}.sonar")
            path.write_text(OPEN_SEA + examples, encoding="utf-8")
            jobs.append(command("sublang", "test", path))
        empty, chain, ordinary, large = seconds(*jobs[:3], refused(jobs[3]), repeat=3)
    row("sublang test, from cold: no example", f"{empty:.2f} s")
    row("  the chain of 4,000 mines", f"{chain:.2f} s", "under 1 s")
    row("  1,000 examples of 8 lines", f"{ordinary:.2f} s", "under 2 s")
    row("  refusing 1,000 examples with 64x64 maps", f"{large:.2f} s", "under 1 s")

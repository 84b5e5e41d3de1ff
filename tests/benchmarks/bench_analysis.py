"""Tracking, `analyze` and `generate`."""

import runpy
import tempfile
from itertools import islice, pairwise
from pathlib import Path

from timing import ROOT, command, megabytes, row, seconds

from sublang.rules.stealth.sampling import Sea, random_routes
from sublang.rules.stealth.tracking import Tracker, displacement
from sublang.tools.generate.boards import generate_board, quick_board
from sublang.tools.generate.orders import PRESETS

plain = runpy.run_path(str(ROOT / "tests" / "tools" / "analysis" / "plain_tracker.py"))


def tracking(stealth):
    board = generate_board(15, 15, stealth, 1).board
    routes = [each.offsets for each in islice(random_routes(Sea(board), board.water, 30, 1), 2000)]
    headings = [[displacement(b - a) for a, b in pairwise([0, *route])] for route in routes]
    cells, water = plain["water_of"](board.rows()), board.water

    def with_sets():
        return [plain["track"](cells, each) for each in headings]

    def with_bitboards():
        tracker = Tracker(board)
        return [tracker.counts(route, water) for route in routes]

    assert with_sets() == with_bitboards()
    slow, quick = seconds(with_sets, with_bitboards)
    row(f"tracking against sets of cells, stealth {stealth}", f"{slow / quick:.0f}x", "25x or more")


def drawn(rows, *lines):
    return "\n".join(
        ["scenario big", "map {", "sector-size 8x8", "grid {", *rows, "}", "}", *lines]
    )


def reports(folder):
    for name, what in (("first-duel", "15x15 and 10x10"), ("convoy", "the same with start zones")):
        (taken,) = seconds(command("sublang", "analyze", ROOT / "scenarios" / f"{name}.sonar"))
        row(f"analyze, {what}", f"{taken:.2f} s", "under 1 s")
    walls = ["#" * 63 + ".", "." + "#" * 63]
    maze = [line for y in range(32) for line in ("." * 64, walls[y % 2])]
    for what, source in (
        ("open water", drawn(["." * 64] * 64)),
        (
            "islands",
            drawn(generate_board(64, 64, 800, 1).board.rows(), "allow sector-without-water"),
        ),
        ("a maze, unlimited torpedoes", drawn(maze, "system torpedo { range any }")),
    ):
        (path := folder / "big.sonar").write_text(source)
        job = command("sublang", "analyze", path)
        (taken,), peak = seconds(job, repeat=1), megabytes(job)
        row(f"analyze, 64x64, {what}", f"{taken:.1f} s, {peak:.0f} MB", "under 15 s, 300 MB")


def largest_map():
    order = (64, 64, PRESETS["easy"], 1, None)
    exact, quick = seconds(lambda: generate_board(*order), lambda: quick_board(*order), repeat=1)
    row("generate, 64x64, in the studio", f"{quick:.1f} s")
    row("the command's exact search, against that", f"{exact / quick:.1f}x")


def run():
    largest_map()
    tracking(21)
    tracking(65)
    with tempfile.TemporaryDirectory() as folder:
        reports(Path(folder))
    for stealth in (5, 30, 70):
        orders = [("generate", "--stealth", stealth, "--seed", seed) for seed in range(5)]
        slowest = max(seconds(*(command("sublang", *order) for order in orders), repeat=1))
        row(
            f"generate, 15x15, stealth {stealth}, slowest of 5 seeds",
            f"{slowest:.2f} s",
            "under 3 s",
        )

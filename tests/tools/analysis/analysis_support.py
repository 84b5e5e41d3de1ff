"""Small drawn maps through the analysis."""

from support import model, scenario
from tools.analysis.plain_tracker import water_of

from sublang.rules.model.geometry import Board, Cell
from sublang.tools.analysis.analysis_json import analysis_as_json
from sublang.tools.analysis.report import analyze_modes

COVE = ["......", ".#..#.", "....#.", "#....."]


def board_of(rows):
    board = Board(len(rows[0]), len(rows))
    return board._replace(islands=board.everything ^ board.bits(Cell(*c) for c in water_of(rows)))


def drawn(rows, *lines, sectors=None):
    """The source of a scenario on this grid; by default it is one sector."""
    size = sectors or f"{len(rows[0])}x{len(rows)}"
    return scenario("map {", f"sector-size {size}", "grid {", *rows, "}", "}", *lines)


def analyzed(source, routes=200, seed=0):
    """The first mode, as the JSON has it."""
    reports = analyze_modes(model(source).modes[:1], routes, seed)
    return analysis_as_json("demo", reports, routes, seed)["modes"][0]

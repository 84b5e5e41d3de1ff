"""Whether a scenario compiles to more than the limit, known without compiling the usual ones."""

from sublang import limits
from sublang.document.encoding import pieces
from sublang.document.scenario import scenario_document
from sublang.model.scenario import Map, Scenario

_LEAST_CELL_BYTES, _MOST_CELL_BYTES = 40, 60
_MOST_SECTOR_BYTES = 250
# A character of source can be escaped to 6 bytes, and repeated for every team and mode, as
# itself, as a fallback and in a departure.
_MOST_GROWTH = 6 * 16 * 3
_MOST_SYSTEM_BYTES = 6_000


def _listed_cells(chart: Map) -> int:
    return chart.board.islands.bit_count() + sum(m.cells.bit_count() for m in chart.markers)


def _most_bytes(chart: Map) -> int:
    area = chart.board.width * chart.board.height
    sectors = len(chart.sector_corners) * _MOST_SECTOR_BYTES
    return _listed_cells(chart) * _MOST_CELL_BYTES + area * 16 + sectors


def may_be_too_large(scenario: Scenario, source_characters: int) -> bool:
    systems = [system for mode in scenario.modes for team in mode.teams for system in team.systems]
    names = sum(len(system.id) + 4 for system in systems) // max(len(scenario.modes), 1)
    lists = sum(system.action in ("hack", "counter") for system in systems) * names
    most = source_characters * _MOST_GROWTH + len(systems) * _MOST_SYSTEM_BYTES + lists
    return most + sum(_most_bytes(mode.map) for mode in scenario.modes) > limits.COMPILED_BYTES


def is_too_large(scenario: Scenario, printed: Scenario) -> bool:
    cells = sum(_listed_cells(mode.map) for mode in scenario.modes)
    if cells * _LEAST_CELL_BYTES > limits.COMPILED_BYTES:
        return True
    size = 1
    for piece in pieces(scenario_document(scenario, printed)):
        size += len(piece.encode())
        if size > limits.COMPILED_BYTES:
            return True
    return False

"""Whether a scenario compiles to more than the limit, known without compiling it."""

from collections.abc import Iterator
from functools import lru_cache

from sublang.base import limits
from sublang.base.text.labels import column_label
from sublang.compiler.resolve.scenario import Printed
from sublang.rules.model.examples import CELL_FACTS, ExampleLine, Fact
from sublang.rules.model.geometry import Board, Cell, Cells
from sublang.rules.model.scenario import Example, Map, Scenario

_MOST_CELL_BYTES = 60
_MOST_SECTOR_BYTES = 250
_MOST_LINE_BYTES = 2_000  # For a line of an example, apart from its cells and lists of names.
# A character of source can be escaped to 6 bytes, and repeated for every team and mode, as
# itself, as a fallback and in a departure.
_MOST_GROWTH = 6 * 16 * 3
_MOST_SYSTEM_BYTES = 6_000

# The layout of `serialising`, which a test holds these to.
_CELL_BYTES = len('{"cell": "", "x": , "y": },\n')
_SECTOR_BYTES = len(
    """
          {
            "id": "",
            "bounds": {"x": , "y": , "width": , "height": },
            "cells": []
          },"""
) - len(", ")
_EXAMPLE_INDENT, _ISLANDS_INDENT, _MARKED_INDENT, _FACT_INDENT = 4, 8, 12, 12


def _most_bytes(chart: Map) -> int:
    area = chart.board.width * chart.board.height
    sectors = len(chart.sector_corners) * _MOST_SECTOR_BYTES
    listed = chart.board.islands.bit_count() + sum(m.cells.bit_count() for m in chart.markers)
    return listed * _MOST_CELL_BYTES + area * 16 + sectors


def may_be_too_large(scenario: Scenario, source_characters: int) -> bool:
    """Whether a quick upper bound on the size passes the limit, as it seldom does."""
    systems = [system for mode in scenario.modes for team in mode.teams for system in team.systems]
    names = sum(len(system.id) + 4 for system in systems) // max(len(scenario.modes), 1)
    lists = sum((system.targets, system.stops) != (None, None) for system in systems) * names
    lists += names * sum(len(event.when) for mode in scenario.modes for event in mode.events)
    lists += names * sum(len(mode.map.markers) for mode in scenario.modes)
    most = source_characters * _MOST_GROWTH + len(systems) * _MOST_SYSTEM_BYTES + lists
    most += sum(_most_bytes(mode.map) for mode in scenario.modes)
    for example in scenario.examples:
        if most > limits.COMPILED_BYTES:
            break
        most += _most_example_bytes(example, names)
    return most > limits.COMPILED_BYTES


def _most_example_bytes(example: Example, names: int) -> int:
    most = len(example.script) * (_MOST_LINE_BYTES + names)
    most += sum(_cells_of(line).bit_count() for line in example.script) * _MOST_CELL_BYTES
    if example.map:
        texts = [text for marker in example.map.markers for text in (marker.title, *marker.notes)]
        most += sum(12 * len(words) + 100 for text in texts for words in text.values())
        most += _most_bytes(example.map) + len(example.map.markers) * (_MOST_LINE_BYTES + names)
    return most


def is_too_large(scenario: Scenario, printed: Printed) -> bool:
    size = 0
    return any((size := size + part) > limits.COMPILED_BYTES for part in sizes(scenario, printed))


def sizes(scenario: Scenario, printed: Printed) -> Iterator[int]:
    """Byte counts that add up to the document's exact size, without writing cells or sectors."""
    from sublang.compiler.document.scenario import example_document, scenario_document

    charts = {mode.id: mode.map for mode in scenario.modes}
    yield from map(_bulk, charts.values())
    for example in scenario.examples:
        yield _bulk(example.map) if example.map else 0
        board = (example.map or charts[example.mode]).board
        yield sum(_cell_bytes(board, _cells_of(line), _FACT_INDENT) for line in example.script)
    modes = tuple(mode._replace(map=_bare(mode.map)) for mode in scenario.modes)
    yield from _measured(scenario_document(scenario._replace(modes=modes, examples=()), printed))
    yield len("\n") + (len("  ") if scenario.examples else 0)
    for example in scenario.examples:
        script = tuple(
            line._replace(value=0) if isinstance(line, Fact) and _cells_of(line) else line
            for line in example.script
        )
        bare = example._replace(map=example.map and _bare(example.map), script=script)
        yield _EXAMPLE_INDENT + len(",\n")
        yield from _measured(example_document(bare, scenario), _EXAMPLE_INDENT)


def _measured(value: object, indent: int = 0) -> Iterator[int]:
    from sublang.compiler.document.serialising import pieces

    return (len(piece.encode()) for piece in pieces(value, " " * indent))


def _cells_of(line: ExampleLine) -> Cells:
    return int(line.value) if isinstance(line, Fact) and line.kind in CELL_FACTS else 0


def _bare(chart: Map) -> Map:
    """A map of the same size with no island, no marked cell and one sector."""
    width, height, _ = chart.board
    markers = tuple(marker._replace(cells=0) for marker in chart.markers)
    return Map(Board(width, height), width, height, markers)


def _bulk(chart: Map) -> int:
    """The bytes that a map's document has beyond those of its `_bare` map."""
    board = chart.board
    cells = _cell_bytes(board, board.islands, _ISLANDS_INDENT)
    cells += sum(_cell_bytes(board, marker.cells, _MARKED_INDENT) for marker in chart.markers)
    return cells + _sector_bytes(chart) - _sector_bytes(_bare(chart))


def _sector_bytes(chart: Map) -> int:
    each = _SECTOR_BYTES + len(f"{chart.sector_width}{chart.sector_height}")
    corners = enumerate(chart.sector_corners, 1)
    return sum(each + len(f"{number}{first.x}{first.y}") for number, (first, _) in corners)


def _cell_bytes(board: Board, cells: Cells, indent: int) -> int:
    """The bytes that a list of cells has beyond those of an empty one."""
    if not cells:
        return 0
    by_length = _by_length(board.width, board.height)
    digits = sum(length * (cells & some).bit_count() for length, some in by_length)
    return indent + digits + cells.bit_count() * (indent + 2 + _CELL_BYTES)


@lru_cache(maxsize=16)
def _by_length(width: int, height: int) -> list[tuple[int, Cells]]:
    """The columns and the rows, by how many characters their label and their number take."""
    board = Board(width, height)
    columns: dict[int, Cells] = {}
    rows: dict[int, Cells] = {}
    for x in range(width):
        length = len(f"{column_label(x)}{x}")
        columns[length] = columns.get(length, 0) | board.rectangle(Cell(x, 0), Cell(x, height))
    for y in range(height):
        length = len(f"{y + 1}{y}")
        rows[length] = rows.get(length, 0) | board.rectangle(Cell(0, y), Cell(width, y))
    return [*columns.items(), *rows.items()]

"""All that the page shows of a text, as JSON. A set of cells is a list of their indices."""

import os
import re
from collections.abc import Iterable, Iterator

from sublang.checks.packs import STEALTH_OUT_OF_RANGE
from sublang.diagnostics import Diagnostic, fix_of, has_errors
from sublang.language.layer import Section
from sublang.model.geometry import Board, Cell, Cells, fitting_sector_sides, parse_cell
from sublang.model.scenario import Mode
from sublang.model.vocabulary import MODES, WEAPONS
from sublang.project.pipeline import Examined, Project
from sublang.project.severities import capped
from sublang.resolve.maps import Draft
from sublang.resolve.scenario import Resolved
from sublang.studio import forms, painting
from sublang.studio.cell_lists import cells_of
from sublang.studio.file import OpenFile
from sublang.studio.forms import Json
from sublang.studio.source import Source
from sublang.syntax.grids import locate_glyph
from sublang.syntax.tree import Tree, walk

_CELLS_NAMED = re.compile(r"\b([A-Z]{1,2}[0-9]{1,2})(?:\.\.([A-Z]{1,2}[0-9]{1,2}))?\b")


def examine(path: str, content: str | bytes) -> Examined:
    return Project({path: content}).examine(path, quick=True)


def late_findings(path: str, text: str) -> list[Json]:
    """Those that `examine` leaves out."""
    examined = Project({path: text}).examine(path)
    late = (found for found in examined.diagnostics if found.check == STEALTH_OUT_OF_RANGE.name)
    return [_finding(found, path, examined.resolved) for found in late]


def view(file: OpenFile, text: str, forms_for: str | None = None) -> Json:
    """`forms_for` is a mode or "both"; without it there are no forms."""
    saved = file.as_saved(text)
    examined = examine(file.path, saved.encode(text) if saved.warning else text)
    resolved, layer = examined.resolved, examined.layer
    assert layer
    shown = capped(examined.diagnostics)
    result: Json = {
        "findings": [_finding(found, file.path, resolved) for found in shown],
        "colours": _colours(layer.tree),
        "is_scenario": examined.is_scenario,
        "playable": examined.is_scenario and not has_errors(shown),
        "id": layer.id,
    }
    if resolved is None:
        return result | {"title": {}, "language": "en", "shared": False, "maps": {}, "forms": []}
    scenario, drafts = resolved.scenario, resolved.origins.drafts
    source = Source(file.path, text)
    source.layer, source.resolved = layer, resolved
    return result | {
        "title": scenario.title,
        "language": scenario.language,
        "shared": painting.is_shared(resolved),
        "maps": {mode.id: _map(resolved, mode) for mode in scenario.modes if mode.id in drafts},
        "map_doubted": resolved.origins.doubted("map"),
        "forms": forms.forms(source, forms_for if forms_for in MODES else None)
        if forms_for
        else [],
    }


def indices(board: Board, cells: Cells) -> list[int]:
    return [cell.y * board.width + cell.x for cell in board.cells(cells)]


def _map(resolved: Resolved, mode: Mode) -> Json | None:
    """None while even its size is in doubt."""
    if resolved.origins.drafts[mode.id].board is None:
        return None
    chart, board = mode.map, mode.map.board
    weapons: dict[str, Json] = {}  # Teams share an entry unless their weapons differ.
    for team in mode.teams:
        for system in (each for each in team.systems if each.action in WEAPONS):
            entry = {"team": team.id, "id": system.id, "title": system.title, "glyph": system.glyph}
            weapons.setdefault(repr(system), entry)
    return {
        "width": board.width,
        "height": board.height,
        "sector": [chart.sector_width, chart.sector_height],
        "sector_choices": [sorted(fitting_sector_sides(side, 1)) for side in board[:2]],
        "paintable": painting.can_paint(resolved, mode.id),
        "islands": indices(board, board.islands),
        "markers": [
            {
                "id": name,
                "title": marker["title"] or {},
                "glyph": marker["glyph"],
                "push": marker["push"],
                "cells": indices(board, chart.marked(name)),
            }
            for name, marker in resolved.origins.rules[mode.id, None].markers.items()
        ],
        "weapons": list(weapons.values()),
    }


def _finding(found: Diagnostic, path: str, resolved: Resolved | None) -> Json:
    fix = fix_of(found)
    is_ours = fix and all(edit.location.path == path for edit in fix.edits)
    drafts = resolved.origins.drafts if resolved else {}
    return {
        "check": found.check,
        "severity": found.severity,
        "message": found.message,
        "help": found.help,
        "file": None if found.path == path else os.path.basename(found.path),
        "place": [found.line, found.column, found.end_line, found.end_column],
        "fix": fix.title if fix and is_ours else None,
        "cells": {
            mode: indices(draft.board, _cells(found, draft))
            for mode, draft in drafts.items()
            if draft.board
        },
    }


def _cells(found: Diagnostic, draft: Draft) -> Cells:
    """For a finding in a map's blocks: the cells that it names, or else those that it points at."""
    board = draft.board
    assert board
    for block in draft.blocks:
        opener = block.opener.statement
        if opener.path != found.path or not opener.line <= found.line <= opener.end_line:
            continue
        corners = (
            (parse_cell(a), parse_cell(b or a)) for a, b in _CELLS_NAMED.findall(found.message)
        )
        if named := _union(board.rectangle(a, b) for a, b in corners if a and b):
            return named
        return _union(_pointed_at(found, board, block))
    return 0


def _pointed_at(found: Diagnostic, board: Board, block: Section) -> Iterator[Cells]:
    for line in (line for keyword in painting.BRUSHES for line in block.values(keyword)):
        if line.areas and line.areas[0].place.statement.line == found.line:
            yield from (
                cells_of(board, a) for a in line.areas if a.place.location == found.location
            )
    if drawn := block.plain("grid"):
        for y, (row, glyphs) in enumerate(zip(drawn.value.rows, drawn.value.glyphs, strict=True)):
            for x in range(board.width) if row.line == found.line else ():
                # In a row of the wrong length, no one cell is to blame.
                if len(glyphs) != board.width or locate_glyph(found.path, row, x) == found.location:
                    yield board.bit(Cell(x, y))


def _union(sets: Iterable[Cells]) -> Cells:
    union = 0
    for cells in sets:
        union |= cells
    return union


def _colours(tree: Tree) -> dict[int, list[tuple[int, int, str]]]:
    """By line: the first column, the end column and the kind of each stretch to colour."""
    colours: dict[int, list[tuple[int, int, str]]] = {}
    for line, column, end_column, kind in _stretches(tree):
        colours.setdefault(line, []).append((column, end_column, kind))
    return colours


def _stretches(tree: Tree) -> Iterator[tuple[int, int, int, str]]:
    for statement in walk(tree.statements):
        line, keyword = statement.line, statement.keyword
        yield line, keyword.column, keyword.end_column, "keyword"
        for value in statement.values:
            if value.quoted or value.word.isdigit():
                yield line, value.column, value.end_column, "text" if value.quoted else "number"
        if grid := statement.grid:
            for row in filter(None, [grid.header, *grid.rows]):
                kind = "labels" if row is grid.header else "row"
                yield row.line, row.column, row.column + len(row.text), kind
        elif statement.body is None:
            for inner in range(line + 1, statement.end_line + 1):
                yield inner, 1, len(tree.lines[inner - 1]) + 1, "text"
    for line, column in tree.comments.items():
        yield line, column, len(tree.lines[line - 1]) + 1, "comment"

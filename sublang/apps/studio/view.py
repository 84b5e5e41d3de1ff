"""The view: all that the page shows of a text, as JSON. Cells are given by their indices."""

import os
from collections.abc import Iterator
from zlib import crc32

from sublang.apps.studio import event_forms, forms
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.sides import requests as sides
from sublang.apps.studio.story import story
from sublang.base.diagnostics import Diagnostic, fix_of, in_words
from sublang.base.text.catalogues import ENGLISH, translate
from sublang.compiler.checks.packs import STEALTH_OUT_OF_RANGE
from sublang.compiler.project.pipeline import Project
from sublang.compiler.project.severities import capped
from sublang.compiler.resolve.scenario import Resolved
from sublang.compiler.syntax.tree import Tree, walk
from sublang.rules.model.geometry import Board, Cells, fitting_sector_sides
from sublang.rules.model.scenario import Json, Mode
from sublang.rules.model.vocabulary import WEAPONS
from sublang.tools.edits import painting
from sublang.tools.edits.advice import for_forms, is_about_the_game
from sublang.tools.edits.fixes import FAILING_EXAMPLE, example_at, example_title, fix_for
from sublang.tools.edits.source import Source
from sublang.tools.queries.findings import cells_of_finding


def late_findings(source: Source, language: str) -> list[Json]:
    """The findings about stealth, which `view` leaves out because they take long."""
    project = Project({source.path: source.text})
    if not _requires_stealth(project, source.path):
        return []
    examined = project.examine(source.path)
    late = (found for found in examined.diagnostics if found.check == STEALTH_OUT_OF_RANGE.name)
    return [_finding(found, source, examined.resolved, language) for found in late]


def _requires_stealth(project: Project, path: str) -> bool:
    pack = project.packs.governing(path)
    return bool(pack and pack.stealth)


def view(
    file: OpenFile,
    text: str,
    forms_for: str | None = None,
    language: str = ENGLISH,
    team: str | None = None,
    event: str | None = None,
) -> Json:
    """A text's findings, colours and maps, and its forms if `forms_for` is a mode or "both"."""
    project = Project({file.path: file.as_examined(text)})
    examined = project.examine(file.path, quick=True)
    resolved, layer = examined.resolved, examined.layer
    assert layer
    shown = capped(examined.diagnostics)
    source = Source(file.path, text)
    source.layer = layer
    if resolved:
        source.resolved = resolved
    result: Json = {
        "findings": [_finding(found, source, resolved, language) for found in shown],
        "colours": list(_colours(layer.tree)),
        "has_late_findings": examined.is_scenario and _requires_stealth(project, file.path),
        "is_scenario": examined.is_scenario,
        "id": layer.id,
    }
    if resolved is None:
        return result | {"title": {}, "shared": False, "maps": {}, "forms": []}
    scenario, drafts = resolved.scenario, resolved.origins.drafts
    return result | {
        "title": scenario.title,
        "rules": checksum(text, resolved),
        "shared": painting.is_shared(resolved),
        "maps": {mode.id: _map(resolved, mode) for mode in scenario.modes if mode.id in drafts},
        "map_doubted": resolved.origins.doubted("map"),
        "forms": list(forms.forms(source, forms_for, team)) if forms_for else [],
        "listeners": event_forms.listeners(source) if forms_for else {},
        "event": event_forms.form(source, event, language) if forms_for else None,
        "decks": event_forms.deck_forms(source) if forms_for else {},
        "sides": sides.forms(source, forms_for, team, language) if forms_for else None,
        "story": story(source, language) if forms_for else None,
    }


def checksum(text: str, resolved: Resolved) -> int:
    """A number that changes with the text, and with any file that it rests on."""
    inherited = [layer.tree.lines for layer in resolved.origins.layers[:-1]]
    return crc32(ascii([text, inherited]).encode())


def indices(board: Board, cells: Cells) -> list[int]:
    return [cell.y * board.width + cell.x for cell in board.cells(cells)]


def _map(resolved: Resolved, mode: Mode) -> Json | None:
    """A mode's map with its markers and weapons, or None while even its size is in doubt."""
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
        "sector_wish": painting.wished_sectors(board, (chart.sector_width, chart.sector_height)),
        "sector_choices": [sorted(fitting_sector_sides(side, 1)) for side in board[:2]],
        "paintable": painting.can_paint(resolved, mode.id),
        "islands": indices(board, board.islands),
        "markers": [
            {
                "id": name,
                "title": marker["title"] or {},
                "glyph": marker["glyph"],
                "push": marker["push"],
                "blocks": marker["blocks"],
                "cells": indices(board, chart.marked(name)),
            }
            for name, marker in resolved.origins.rules[mode.id, None].markers.items()
        ],
        "weapons": list(weapons.values()),
    }


def _finding(found: Diagnostic, source: Source, resolved: Resolved | None, language: str) -> Json:
    path, fix = source.path, fix_for(source, found) if resolved else fix_of(found)
    example = example_at(source, found) if found.check in FAILING_EXAMPLE else None
    found = for_forms(source, found, language) if resolved else found
    found = in_words(found, lambda message: translate(message, language))
    is_ours = fix and all(edit.location.path == path for edit in fix.edits)
    drafts = resolved.origins.drafts if resolved else {}
    return {
        "check": found.check,
        "severity": found.severity,
        "message": found.message,
        "help": found.help,
        "in_forms": is_about_the_game(found),
        "example": example and translate(example_title(example), language),
        "file": None if found.path == path else os.path.basename(found.path),
        "place": [found.line, found.column, found.end_line, found.end_column],
        "fix": translate(fix.title, language) if fix and is_ours else None,
        "cells": {
            mode: indices(draft.board, cells_of_finding(found, mode, draft))
            for mode, draft in drafts.items()
            if draft.board
        },
    }


def _colours(tree: Tree) -> Iterator[tuple[int, int, int, str]]:
    """The line, first column, end column and kind of each stretch to colour."""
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

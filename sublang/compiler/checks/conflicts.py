"""Lines that undo each other, and things that players could not tell apart."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from sublang.base.diagnostics import Diagnostic, declare
from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.compiler.checks.event_bounds import event_bounds
from sublang.compiler.checks.maps import blocks_boats, example_map
from sublang.compiler.checks.registry import (
    LOADOUT,
    Verdict,
    crews,
    distinct_crews,
    finds,
    unanimous,
)
from sublang.compiler.language.layer import TOP, Place, Section
from sublang.compiler.resolve.parameter_blocks import default_of, rows_in
from sublang.compiler.resolve.rules import Merged
from sublang.compiler.resolve.scenario import Resolved
from sublang.rules.model.event_rules import Track
from sublang.rules.model.geometry import Board, Cells
from sublang.rules.model.scenario import Marker, Mode, System, Team, in_language

OVERRULED_LINE = declare(
    "overruled-line",
    "warning",
    say("A line of a map or a marker is undone by another."),
    why=say(
        "'water' wins over 'island' in one block, only the first marker on a cell pushes, and a "
        "'size' or a 'grid' starts a map afresh. No boat is on a marker that blocks, unless an "
        "event brings the marker to it."
    ),
    bad=example_map("island C3", "water C3"),
    good=example_map("island B2..C3", "water C3"),
)


@finds(OVERRULED_LINE, "map", "marker", "event")
def _overruled_line(resolved: Resolved) -> Iterator[Diagnostic]:
    origins = resolved.origins
    for mode in resolved.charted:
        board = mode.map.board
        for block in origins.drafts[mode.id].blocks:
            if block.opener.path == origins.own.path and block.plain("water"):
                yield from _flooded_islands(block, board)
        currents = (marker for marker in mode.map.markers if marker.push)
        for first, second in combinations(currents, 2):
            if first.push != second.push and (shared := _always_shared(mode, first, second)):
                cell = board.first(shared)
                location = origins.cell(mode.id, cell, second.id)
                message = say("{second} never pushes at {cell}, because {first} lies there too")
                message = message.fill(first=quote(first.id), second=quote(second.id))
                help = say("keep one of the two on this cell")
                if location.path == origins.own.path:
                    message, cells = message.fill(cell=cell.name), board.cells(shared)
                    yield OVERRULED_LINE.at(location, message, help, cells=cells, mode=mode.id)
    plain = origins.own.section("map")
    is_unused = resolved.charted and all(plain not in d.blocks for d in origins.drafts.values())
    # Its `sector-size` alone is handed on to the maps of the modes.
    if plain and plain.settings.keys() - {"present", "sector-size"} and is_unused:
        message = say("no mode uses this map: each starts its own afresh")
        help = say("remove it, or take 'size' and 'grid' out of a mode's map to build on it")
        yield OVERRULED_LINE.at(plain.opener.location, message, help)


def _always_shared(mode: Mode, first: Marker, second: Marker) -> Cells:
    return first.cells & second.cells and event_bounds(mode).stays(first.id) & second.cells


@finds(OVERRULED_LINE, "map", "marker", "event")
def _effects_of_solid_markers(resolved: Resolved) -> Iterator[Diagnostic]:
    origins, help = resolved.origins, say("remove this line, or 'blocks yes'")
    verdicts: list[tuple[Place, Verdict | None]] = []
    for mode in resolved.charted if any(mode.map.blocked for mode in resolved.charted) else ():
        for marker in mode.map.markers:
            settings = origins.rules[mode.id, None].markers[marker.id].settings
            verdict = (blocks_boats(marker.id), help)
            is_solid = marker.id in event_bounds(mode).solid
            for name, row in rows_in(marker).items():
                is_set = getattr(marker, name) != default_of(row)
                if (
                    is_set
                    and name not in ("glyph", "blocks")
                    and origins.is_own(settings[row.name])
                ):
                    verdicts.append((settings[row.name].place, verdict if is_solid else None))
    for place, verdict in unanimous(verdicts).items():
        yield OVERRULED_LINE.at(place.statement.locate(), *verdict)


def _flooded_islands(block: Section, board: Board) -> Iterator[Diagnostic]:
    dry = board.everything
    for area in (area for line in block.values("water") for area in line.areas):
        dry &= ~board.rectangle(area.corner, area.opposite)
    for area in (area for line in block.values("island") for area in line.areas):
        if not board.rectangle(area.corner, area.opposite) & dry:
            message = say("this is also listed as 'water', which wins")
            help = say("keep it in one of the two lines")
            yield OVERRULED_LINE.at(area.place.location, message, help)  # Found by its place.


SAFE_WITHOUT_DAMAGE = declare(
    "safe-without-damage",
    "hint",
    say("A marker is safe to surface on, but surfacing does no damage anywhere."),
    why=say("The marker makes no difference."),
    bad="surfacing { safe hole }\n" + example_map("mark hole C3"),
    good="surfacing {\n  damage 1\n  safe hole\n}\n" + example_map("mark hole C3"),
)


@finds(SAFE_WITHOUT_DAMAGE, "surfacing", "team")
def _safe_without_damage(resolved: Resolved) -> Iterator[Diagnostic]:
    origins = resolved.origins
    if origins.own.kind != "scenario" or any(t.surfacing.damage for _, t, _ in crews(resolved)):
        return
    for mode, team, rules in crews(resolved):
        safe = rules.block("surfacing").settings.get("safe")
        is_placed = any(map(mode.map.marked, team.surfacing.safe_markers))
        if safe and is_placed and origins.is_own(safe):
            message = say("surfacing does no damage, so every cell is safe")
            help = say("add a line such as 'damage 1', or remove this one")
            yield SAFE_WITHOUT_DAMAGE.at(safe.place.location, message, help)


LOOK_ALIKE = declare(
    "look-alike",
    "warning",
    say("Two teams, systems or markers have one title, or two kinds of mine one letter."),
    why=say("Players could not tell which is meant. A copy made with 'like' keeps the letter."),
    bad='team yellow { title "Blue" }',
    good='team yellow { title "Gold" }',
)


@finds(LOOK_ALIKE, *LOADOUT, "marker", "track", "language")
def _look_alike(resolved: Resolved) -> Iterator[Diagnostic]:
    scopes = resolved.origins.own.scopes.values()
    has_titles = any("title" in b.settings for s in scopes for key, b in s.items() if key != TOP)
    for mode in resolved.scenario.modes if has_titles else ():
        rules = resolved.origins.rules[mode.id, None]
        yield from _same_titles(resolved, [(t, rules.block("team", t.id)) for t in mode.teams])
        yield from _same_titles(resolved, [(m, rules.markers[m.id]) for m in mode.map.markers])
    for _, team, rules in distinct_crews(resolved):
        systems = [(system, rules.systems[system.id]) for system in team.systems]
        if has_titles:
            yield from _same_titles(resolved, systems)
            yield from _same_titles(resolved, [(t, rules.tracks[t.id]) for t in team.tracks])
        yield from _same_letters(resolved, systems)


def _same_titles(
    resolved: Resolved, things: Sequence[tuple[Team | System | Marker | Track, Merged]]
) -> Iterator[Diagnostic]:
    origins, titles = resolved.origins, [(x, block.settings.get("title")) for x, block in things]
    language = resolved.scenario.language
    seen: dict[str, str] = {}
    for thing, setting in sorted(titles, key=lambda pair: origins.is_own(pair[1])):
        title = in_language(thing.title, language, otherwise=thing.id)
        other = seen.setdefault(title.strip().casefold(), thing.id)
        if other != thing.id and setting and origins.is_own(setting):
            message = say("{other} is also called {title}", other=quote(other), title=quote(title))
            yield LOOK_ALIKE.at(setting.place.location, message, say("choose another title"))


def _same_letters(resolved: Resolved, systems: list[tuple[System, Merged]]) -> Iterator[Diagnostic]:
    seen: dict[str, Merged] = {}
    for system, merged in systems:
        if not system.glyph or (other := seen.setdefault(system.glyph.lower(), merged)) is merged:
            continue
        lines = {glyph.place for each in (merged, other) if (glyph := each.settings.get("glyph"))}
        # Two lines that give one letter are the error duplicate-glyph.
        if len(lines) < 2 and merged.opener and merged.opener.path == resolved.origins.own.path:
            message = say("{system} and {other} are both drawn {glyph}", glyph=quote(system.glyph))
            message = message.fill(system=quote(system.id), other=quote(other.id))
            help = say("give it a letter of its own with 'glyph'")
            yield LOOK_ALIKE.at(merged.opener.location, message, help)

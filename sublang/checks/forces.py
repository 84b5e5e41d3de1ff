"""All that can damage or move a boat, as bounds that no game exceeds.

Whatever says that a game cannot be won asks here, so a new way to hurt or carry a boat is added
here alone. Each bound errs towards the game being possible.
"""

from collections.abc import Iterator
from itertools import count
from math import inf
from typing import assert_never

from sublang.model.geometry import DIRECTIONS, Cells
from sublang.model.scenario import Map, Mode, System, Team


def blow(system: System) -> int:
    """The most that one explosion does to one boat."""
    return max(system.damage or 0, (system.splash or 0) if system.radius else 0)


def wears_down(mode: Mode, team: Team) -> bool:
    """Whether the game itself hurts the boat. Breakdowns do not count: surfacing avoids them."""
    by_events = any(e.kind in ("damage", "break") for each in mode.events for e in each.effects)
    by_markers = any(marker.entry_damage for marker in mode.map.markers)
    return bool(team.surfacing.damage) or by_markers or by_events


def most_damage(mode: Mode, victim: Team) -> float:
    """What a boat can take in a whole game, short of its own crew's blunders."""
    if wears_down(mode, victim):
        return inf
    systems = [each for team in mode.teams if team is not victim for each in team.systems]
    if any("detonate" in (each.on_mine, each.splash_on_mine) for each in systems):
        systems += [each for each in victim.systems if each.on_mine and each.glyph]  # Its mines.
    return sum(blow(each) * _most_uses(mode.map, each) for each in systems if blow(each))


def _most_uses(chart: Map, weapon: System) -> float:
    board = chart.board
    farthest = {
        "line": max(board.width, board.height) - 1,
        "distance": board.width + board.height - 2,
        "path": board.water.bit_count() - 1,
    }
    if (weapon.min_range or 0) > farthest.get(weapon.aim or "", inf):
        return 0
    targets = chart.marked(weapon.aim_marker).bit_count() if weapon.aim_marker else inf
    return min(targets, inf if weapon.uses is None else weapon.uses)


def fatal_to_enter(chart: Map, team: Team) -> Cells:
    """Where a move ends in sinking, even with no damage so far."""
    by_damage = {0: chart.board.water}
    for marker in (each for each in chart.markers if each.entry_damage):
        before, by_damage = by_damage, {}
        for damage, cells in before.items():
            more = min(damage + marker.entry_damage, team.hull)
            for total, part in ((damage, cells & ~marker.cells), (more, cells & marker.cells)):
                if part:
                    by_damage[total] = by_damage.get(total, 0) | part
    return by_damage.get(team.hull, 0)


def fatal_to_surface(chart: Map, team: Team) -> Cells:
    cells = chart.board.water if team.surfacing.damage >= team.hull else 0
    for marker in team.surfacing.safe_markers:
        cells &= ~chart.marked(marker)
    return cells


def _stride(chart: Map, system: System) -> int:
    """How many cells one use can carry the boat."""
    match system.action:
        case "dash":
            across = max(chart.board.width, chart.board.height) - 1
            return across if system.range is None else min(system.range, across)
        case (
            "strike"
            | "lay"
            | "ask-sector"
            | "ask-position"
            | "hack"
            | "counter"
            | "repair"
            | "event"
        ):
            return 0
        case _:
            assert_never(system.action)


def voyage(chart: Map, team: Team) -> Iterator[Cells]:
    """The cells that a boat can first be on, afloat, after 0, 1, 2... turns, dashing at will."""
    board, water = chart.board, chart.board.water
    stride = max([1, *(_stride(chart, system) for system in team.systems)])
    survivable = water & ~fatal_to_enter(chart, team)
    currents = [(marker.push, marker.cells) for marker in chart.markers if marker.push]
    seen = fresh = chart.start_cells(team)
    while fresh:
        yield fresh
        landings = fresh  # A dash of 0 cells meets the markers again.
        for direction in DIRECTIONS:
            ahead = fresh
            for _ in range(stride):
                if not (ahead := board.shift(ahead, direction) & water):
                    break
                landings |= ahead
        ends = landings = landings & survivable
        for direction, cells in currents:
            ends |= board.shift(landings & cells, direction) & water
        fresh = ends & ~seen
        seen |= fresh


def turns_to_cover(chart: Map, team: Team, distance: int) -> int:
    """The fewest turns for so many cells, where each dash has to be charged first."""
    dashes = [system for system in team.systems if _stride(chart, system) > 1]
    gain = max((_stride(chart, system) - 1 for system in dashes), default=0)
    gauge = min((system.gauge for system in dashes), default=1) or 1
    pace = 2 if any(marker.push for marker in chart.markers) else 1
    return next(n for n in count(1) if n * pace + (n - 1) // gauge * gain >= distance)

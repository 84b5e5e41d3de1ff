"""All that can damage or move a boat, as bounds that no game exceeds.

Whatever says that a game cannot be won asks here, so a new way to hurt or carry a boat is added
here or, for an effect, in `event_bounds`. Each bound errs towards the game being possible.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import count
from math import inf
from operator import or_

from sublang.compiler.checks.event_bounds import Jumps, event_bounds
from sublang.rules.model.geometry import DIRECTIONS, Board, Cells
from sublang.rules.model.scenario import Map, Mode, System, Team
from sublang.rules.model.vocabulary import DASHES


def blow(system: System) -> int:
    """The most damage that one explosion does to one boat."""
    return max(system.damage or 0, (system.splash or 0) if system.radius else 0)


def wears_down(mode: Mode, team: Team) -> bool:
    """Whether the game itself can sink the boat. Surfacing avoids a move's breakdowns."""
    by_markers = any(
        event_bounds(mode).under_boats(x.id) for x in mode.map.markers if x.entry_damage
    )
    return bool(team.surfacing.damage) or by_markers or _by_events(mode, team) >= team.hull


def _by_events(mode: Mode, victim: Team) -> float:
    return event_bounds(mode).damage[victim.id] if mode.events else 0


def most_damage(mode: Mode, victim: Team) -> float:
    """The most damage that a boat can take in a game, short of its own crew's blunders."""
    if wears_down(mode, victim):
        return inf
    most = _by_events(mode, victim)
    for team, weapon in _weapons_against(mode, victim):
        if most < inf:
            most += blow(weapon) * _most_uses(mode, team, weapon)
    return most


def _weapons_against(mode: Mode, victim: Team) -> list[tuple[Team, System]]:
    arms = [(team, each) for team in mode.teams if team is not victim for each in team.systems]
    if any("detonate" in (each.on_mine, each.splash_on_mine) for _, each in arms):
        arms += [(victim, x) for x in victim.systems if x.on_mine and x.glyph]  # Its mines.
    return [(team, each) for team, each in arms if blow(each)]


def turns_to_sink(mode: Mode, victim: Team) -> float:
    """The fewest turns in which weapons can sink a boat, as each has to be charged first."""
    if wears_down(mode, victim):
        return 0
    rates: dict[str, float] = {}  # Each team's most damage for a turn's mark.
    for team, weapon in _weapons_against(mode, victim):
        # A dash marks a gauge too, which adds to the turn's mark only if the dash cost none.
        has_free_dash = any(each.action in DASHES and each.gauge <= 1 for each in team.systems)
        if not weapon.gauge or has_free_dash or team.id in event_bounds(mode).charged:
            return 0
        rates[team.id] = max(rates.get(team.id, 0), blow(weapon) / weapon.gauge)
    return (victim.hull - _by_events(mode, victim)) / sum(rates.values()) if rates else inf


def _most_uses(mode: Mode, team: Team, weapon: System) -> float:
    board = mode.map.board
    farthest = {
        "line": max(board.width, board.height) - 1,
        "distance": board.width + board.height - 2,
        "path": board.water.bit_count() - 1,
    }
    if (weapon.min_range or 0) > farthest.get(weapon.aim or "", inf):
        return 0
    targets = event_bounds(mode).lies(weapon.aim_marker).bit_count() if weapon.aim_marker else inf
    uses = inf if weapon.uses is None else weapon.uses
    return min(targets, uses, event_bounds(mode).affordable(team, weapon) if weapon.costs else inf)


def fatal_to_enter(mode: Mode, team: Team) -> Cells:
    """The cells on which a move ends in sinking, even with no damage so far."""
    by_damage, removed = {0: mode.map.board.water}, event_bounds(mode).removed
    for marker in (m for m in mode.map.markers if m.entry_damage and m.id not in removed):
        before, by_damage = by_damage, {}
        for damage, cells in before.items():
            more = min(damage + marker.entry_damage, team.hull)
            for total, part in ((damage, cells & ~marker.cells), (more, cells & marker.cells)):
                if part:
                    by_damage[total] = by_damage.get(total, 0) | part
    return by_damage.get(team.hull, 0)


def fatal_to_surface(mode: Mode, team: Team) -> Cells:
    cells = mode.map.board.water if team.surfacing.damage >= team.hull else 0
    for marker in team.surfacing.safe_markers:
        cells &= ~event_bounds(mode).lies(marker)
    return cells


def _stride(chart: Map, system: System) -> int:
    """How many cells one use can carry the boat."""
    if system.action not in DASHES:
        return 0
    across = max(chart.board.width, chart.board.height) - 1
    return across if system.range is None else min(system.range, across)


def _after_jumps(cells: Cells, jumps: Jumps) -> Cells:
    while more := [to for start, to in jumps if start & cells and to & ~cells]:
        cells = reduce(or_, more, cells)
    return cells


def connected(board: Board, cells: Cells, jumps: Jumps) -> Cells:
    """The cells that water and jumps lead to from these."""
    cells = board.connected(cells, board.water)
    while landings := _after_jumps(cells, jumps) & ~cells:
        cells |= board.connected(landings, board.water)
    return cells


def voyage(mode: Mode, team: Team) -> Iterator[Cells]:
    """The cells that a boat can first be on, afloat, after 0, 1, 2... moves or dashes."""
    chart, known = mode.map, event_bounds(mode)
    board, water, jumps = chart.board, known.fairway.water, known.jumps(team)
    stride = max([1, *(_stride(chart, system) for system in team.systems)])
    survivable = water & ~fatal_to_enter(mode, team)
    currents = [(marker.push, known.lies(marker.id)) for marker in chart.markers if marker.push]
    seen = fresh = _after_jumps(chart.start_cells(team), jumps)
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
        fresh = _after_jumps(ends, jumps) & ~seen
        seen |= fresh


def _dashes_a_turn(mode: Mode, team: Team) -> int:
    """How many dashes fit in a turn: a dash is a use, so it may follow the turn's move."""
    dashes = sum(bool(_stride(mode.map, system)) for system in team.systems)
    return min(dashes, 1) if mode.movement.move_between_uses else dashes


def turns_for(mode: Mode, team: Team, steps: int) -> int:
    """The fewest turns for so many moves and dashes."""
    return steps if mode.movement.is_move_or_use else -(-steps // (1 + _dashes_a_turn(mode, team)))


def turns_to_cover(mode: Mode, team: Team, distance: int) -> int:
    """The fewest turns for so many cells of water, where each dash has to be charged first."""
    chart, known = mode.map, event_bounds(mode)
    if known.jumps(team):
        return 0
    dashes = [system for system in team.systems if _stride(chart, system)]
    push = any(marker.push for marker in chart.markers)
    stride = max((_stride(chart, system) for system in dashes), default=0) + push
    gauge = min((system.gauge for system in dashes), default=0)
    is_free = gauge <= 1 or team.id in known.charged

    def most_dashes(turns: int) -> int:
        """The most dashes in so many turns. Each marks a gauge, even the one it has emptied."""
        return turns * _dashes_a_turn(mode, team) if is_free else (turns - 1) // (gauge - 1)

    return next(n for n in count(1) if n * (1 + push) + most_dashes(n) * stride >= distance)

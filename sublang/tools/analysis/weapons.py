"""How far each weapon reaches on a map, and how much of it a blast covers."""

import random
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from sublang.rules.model.geometry import DIRECTIONS, Cell, Cells, lowest_cell
from sublang.rules.model.reach import aim_cells, blast_cells
from sublang.rules.model.scenario import Map, System

# In steps of a flood across the board. Only many far-reaching weapons on a huge map use it up.
_BUDGET = 400_000
_CALL_STEPS = 6


class Weapon(NamedTuple):
    """A weapon's reach and blast on one map.

    They are means over the cells of water, or for the blast over those that it can go off on.
    """

    system: System
    aim_cells: float
    blast_cells: float  # Water only.
    wave_length: float | None  # How far a cross runs in one direction.
    damage_per_box: float | None  # Of a direct hit; None without a gauge.
    exact: bool  # False where the means are of a sample of the cells.


class _Mean(NamedTuple):
    value: float
    exact: bool


def _mean(chart: Map, every: list[Cell], measure: Callable[[Cell], Cells], most: int) -> _Mean:
    taken = random.Random(0).sample(every, max(most, 1)) if len(every) > max(most, 1) else every
    total = sum((measure(cell) & chart.board.water).bit_count() for cell in taken)
    return _Mean(total / len(taken) if taken else 0.0, len(taken) == len(every))


def measure_weapons(chart: Map, systems: Sequence[System]) -> list[Weapon]:
    board = chart.board
    seeds = sum(lowest_cell(body) for body in board.bodies(board.water))
    farthest = max(2 * sum(1 for _ in board.spread(seeds, board.water)), board.width + board.height)

    @cache
    def listed(cells: Cells) -> list[Cell]:
        return list(board.cells(cells))

    def aim_of(system: System) -> object:
        return system.aim, system.aim_marker, system.min_range, system.range

    def impacts(system: System) -> Cells:
        return chart.marked(system.aim_marker) if system.aim == "marker" else board.water

    def blast_of(system: System) -> object:
        return system.blast, system.radius, impacts(system)

    aimers = {aim_of(system): system for system in systems}
    blasters = {blast_of(system): system for system in systems}
    allowance = _BUDGET // max(len(aimers) + len(blasters), 1)

    def aim(system: System) -> _Mean:
        flood = min(system.range or farthest, farthest) if system.aim in ("path", "distance") else 0
        most = allowance // max(flood, _CALL_STEPS)
        return _mean(chart, listed(board.water), lambda cell: aim_cells(chart, system, cell), most)

    def blast(system: System) -> _Mean:
        cells, most = listed(impacts(system)), allowance // _CALL_STEPS
        return _mean(chart, cells, lambda at: blast_cells(board, system, at).cells, most)

    aims = {key: aim(system) for key, system in aimers.items()}
    blasts = {key: blast(system) for key, system in blasters.items()}

    def weapon(system: System) -> Weapon:
        aimed, hit = aims[aim_of(system)], blasts[blast_of(system)]
        wave = max(hit.value - 1, 0) / len(DIRECTIONS) if system.blast == "cross" else None
        damage = (system.damage or 0) / system.gauge if system.gauge else None
        return Weapon(system, aimed.value, hit.value, wave, damage, aimed.exact and hit.exact)

    return [weapon(system) for system in systems]

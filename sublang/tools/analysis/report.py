"""Everything that `analyze` finds out about a scenario, before it is put into words."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sublang.base.text.messages import Message
from sublang.compiler.resolve.parameter_blocks import has_effect
from sublang.rules.model.geometry import Cell, Cells
from sublang.rules.model.scenario import Marker, Mode, System
from sublang.rules.model.vocabulary import DETECTORS
from sublang.rules.stealth.figures import CURVE_MOVES, LONGEST_HUNT, STEALTH_MOVES, Point, Tally
from sublang.rules.stealth.measure import sea_of, tally, tally_steps
from sublang.rules.stealth.published import verdict
from sublang.rules.stealth.sampling import BATCH, Sea, sample_routes
from sublang.tools.analysis.clues import Clue, measure_clues
from sublang.tools.analysis.teams import Start, fairness, team_starts
from sublang.tools.analysis.weapons import Weapon, measure_weapons

_LISTED_STARTS = 3
_LONG_HUNT_SHARE = 8  # One route in this many is followed past the end of the curve.


class Hiding(NamedTuple):
    """The figures of stealth, which depend on the sea alone and so serve modes with one map."""

    counted: Tally
    curve: list[Point | None]
    median_moves: int | None


class ModeReport(NamedTuple):
    mode: Mode  # With its walls as islands.
    curve: list[Point | None]  # After 0 to 30 moves.
    exact_moves: int  # Up to here every route is counted.
    median_moves: int | None  # Until the boat is found.
    starts: dict[Cell, float]  # Stealth by start, where any route lasts; in reading order.
    boxed_in: dict[Cell, float]  # By start, the chance of not lasting ten moves.
    sectors: list[float | None]
    dead_ends: Cells
    chokepoints: Cells
    teams: list[Start]
    weapons: list[Weapon]
    clues: list[Clue]

    @property
    def stealth(self) -> float | None:
        point = self.curve[STEALTH_MOVES]
        return point.mean if point else None

    @property
    def verdict(self) -> Message:
        board = self.mode.map.board
        return verdict(board.width, board.height, self.stealth)

    @property
    def fairness(self) -> Message | None:
        return fairness(self.mode, self.teams)

    @property
    def boxed_in_share(self) -> float:
        return sum(self.boxed_in.values()) / len(self.boxed_in)

    def ranked_starts(self, *, best: bool) -> list[tuple[Cell, float]]:
        board, blocked = self.mode.map.board, self.mode.map.blocked
        allowed = (pair for pair in self.starts.items() if not board.bit(pair[0]) & blocked)
        return sorted(allowed, key=lambda pair: pair[1], reverse=best)[:_LISTED_STARTS]

    def carriers(self, system: System) -> list[str]:
        return [team.id for team in self.mode.teams if system in team.systems]

    @property
    def ignored_markers(self) -> list[Marker]:
        """The markers that would change where real boats go, and that the figures leave out."""
        sought: set[str] = set()
        for team in self.mode.teams:
            sought.update(team.surfacing.safe_markers if team.surfacing.damage else ())
            sought.update(team.goal_markers)
            sought.update(system.aim_marker or "" for system in team.systems)
            sought.update(marker for system in team.systems for marker in system.only_on)
        sought.update(*(event.markers for event in self.mode.events))
        markers = [each for each in self.mode.map.markers if each not in self.mode.walls]
        return [each for each in markers if has_effect(each) or each.id in sought]


def _median(curve: Sequence[Point | None]) -> int | None:
    return next((k for k, point in enumerate(curve) if point and point.found >= 0.5), None)


def _start_zones(mode: Mode) -> tuple[Cells, ...]:
    zones = dict.fromkeys(mode.map.start_cells(team) for team in mode.teams)
    return tuple(zone for zone in zones if zone != sea_of(mode).board.water)


def _systems(mode: Mode) -> list[System]:
    """Each version of each system once: teams may have tuned theirs."""
    versions: dict[str, list[System]] = {}
    for system in (system for team in mode.teams for system in team.systems):
        if system not in versions.setdefault(system.id, []):
            versions[system.id].append(system)
    return [system for own in versions.values() for system in own]


def _hiding(
    sea: Sea, zones: Sequence[Cells], routes: int, seed: int, advance: Callable[[], None]
) -> Hiding:
    counted, water = tally(sea, zones, seed, advance), sea.board.water
    sampled = sample_routes(sea, water, CURVE_MOVES, routes, seed, advance).curve
    curve = [*counted.curve, *sampled[len(counted.curve) :]]
    median = _median(curve)
    if median is None and curve[-1]:
        fewer = -(-routes // _LONG_HUNT_SHARE)
        longer = sample_routes(sea, water, LONGEST_HUNT, fewer, seed).curve
        median = _median([*curve, *longer[len(curve) :]])
    return Hiding(counted, curve, median)


def _report(mode: Mode, hiding: Hiding, seed: int) -> ModeReport:
    sea, counted, systems = sea_of(mode), hiding.counted, _systems(mode)
    weapons = measure_weapons(mode.map, [system for system in systems if system.damage is not None])
    mode = mode._replace(map=mode.map._replace(board=sea.board))
    chart, board, point = mode.map, sea.board, counted.curve[STEALTH_MOVES]
    in_use = [each for each in systems if not (mode.is_mission and each.action in DETECTORS)]
    by_zone = {board.water: point, **dict(zip(_start_zones(mode), counted.zones, strict=True))}
    indices = {cell: cell.y * board.width + cell.x for cell in board.cells(board.water)}
    return ModeReport(
        mode,
        hiding.curve,
        0 if sea.crossing else STEALTH_MOVES,
        hiding.median_moves,
        {cell: mean for cell, at in indices.items() if (mean := counted.starts.mean([at]))},
        {cell: 1 - counted.starts.lasting[at] for cell, at in indices.items()},
        [
            counted.starts.mean(y * board.width + x for x, y in board.cells(s))
            for s in chart.sectors
        ],
        board.dead_ends(),
        board.chokepoints(),
        team_starts(mode, by_zone),
        weapons,
        measure_clues(chart, sea, in_use, point.mean if point else None, seed),
    )


def _jobs(modes: Sequence[Mode]) -> list[tuple[Sea, tuple[Cells, ...]]]:
    return [(sea_of(mode), _start_zones(mode)) for mode in modes]


def progress_steps(modes: Sequence[Mode], routes: int) -> int:
    """The most calls of `advance` that `analyze_modes` makes."""
    return len(modes) + sum(tally_steps(sea) - (-routes // BATCH) for sea, _ in set(_jobs(modes)))


def analyze_modes(
    modes: Sequence[Mode], routes: int, seed: int, advance: Callable[[], None] = lambda: None
) -> list[ModeReport]:
    done: dict[tuple[Sea, tuple[Cells, ...]], Hiding] = {}
    reports = []
    for mode, job in zip(modes, _jobs(modes), strict=True):
        if job not in done:
            done[job] = _hiding(*job, routes, seed, advance)
        reports.append(_report(mode, done[job], seed))
        advance()
    return reports

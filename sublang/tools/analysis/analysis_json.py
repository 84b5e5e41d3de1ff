"""The report of `analyze` as JSON. Its keys are public."""

from collections.abc import Iterable, Sequence

from sublang.rules.model.geometry import Board, Cell
from sublang.rules.model.scenario import Json, System
from sublang.rules.stealth.figures import STEALTH_MOVES, Point
from sublang.rules.stealth.measure import Heat
from sublang.tools.analysis.clues import Change
from sublang.tools.analysis.report import ModeReport
from sublang.tools.analysis.teams import Start


def trimmed(value: float | None) -> float | None:
    return None if value is None else round(float(value), 4)


def _mean(point: Point | None) -> float | None:
    return trimmed(point.mean if point else None)


def _interval(point: Point | None) -> list[float | None] | None:
    return [trimmed(end) for end in point.interval] if point else None


def _cells(cells: Iterable[Cell]) -> list[Json]:
    return [{"cell": cell.name, "x": cell.x, "y": cell.y} for cell in cells]


def _heat(board: Board, heat: dict[Cell, float]) -> Heat:
    return [
        [trimmed(heat.get(Cell(x, y))) for x in range(board.width)] for y in range(board.height)
    ]


def _change(change: Change | None) -> Json | None:
    return {"before": trimmed(change.before), "after": trimmed(change.after)} if change else None


def _team(start: Start) -> Json:
    return {
        "id": start.team.id,
        "start_marker": start.team.start_marker,
        "stealth": _mean(start.stealth),
        "stealth_interval": _interval(start.stealth),
        "goals": [
            {"marker": goal.marker, "fewest_moves": goal.nearest, "mean_moves": trimmed(goal.mean)}
            for goal in start.goals
        ],
    }


def _system(report: ModeReport, system: System) -> Json:
    teams = report.carriers(system)
    return {"id": system.id, "teams": teams, "action": system.action, "gauge": system.gauge}


def _mode(report: ModeReport) -> Json:
    board, stealth = report.mode.map.board, report.curve[STEALTH_MOVES]
    return {
        "id": report.mode.id,
        "width": board.width,
        "height": board.height,
        "stealth": _mean(stealth),
        "stealth_interval": _interval(stealth),
        "verdict": report.verdict,
        "candidates": [_mean(point) for point in report.curve],
        "candidate_intervals": [_interval(point) for point in report.curve],
        "exact_moves": report.exact_moves,
        "median_moves_until_found": report.median_moves,
        "ignored_markers": [marker.id for marker in report.ignored_markers],
        "stealth_by_start": _heat(board, report.starts),
        "boxed_in_by_start": _heat(board, report.boxed_in),
        "best_starts": _cells(cell for cell, _ in report.ranked_starts(best=True)),
        "worst_starts": _cells(cell for cell, _ in report.ranked_starts(best=False)),
        "chokepoints": _cells(board.cells(report.chokepoints)),
        "dead_ends": _cells(board.cells(report.dead_ends)),
        "sectors": [
            {"id": str(number), "stealth": trimmed(value)}
            for number, value in enumerate(report.sectors, 1)
        ],
        "teams": [_team(start) for start in report.teams],
        "fairness": report.fairness,
        "weapons": [
            _system(report, weapon.system)
            | {
                "aim_cells": trimmed(weapon.aim_cells),
                "blast_cells": trimmed(weapon.blast_cells),
                "wave_length": trimmed(weapon.wave_length),
                "damage_per_box": trimmed(weapon.damage_per_box),
                "exact": weapon.exact,
            }
            for weapon in report.weapons
        ],
        "clues": [
            _system(report, clue.system)
            | {"alone": _change(clue.alone), "after_headings": _change(clue.tracked)}
            for clue in report.clues
        ],
    }


def analyses_as_json(scenarios: list[Json]) -> Json:
    return {"format": "sublang.analyses", "format_version": 1, "scenarios": scenarios}


def analysis_as_json(name: str, reports: Sequence[ModeReport], routes: int, seed: int) -> Json:
    return {
        "format": "sublang.analysis",
        "format_version": 1,
        "id": name,
        "routes": routes,
        "seed": seed,
        "modes": [_mode(report) for report in reports],
    }

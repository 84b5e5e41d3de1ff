"""How far the teams are from the markers that they must reach."""

from sublang.rules.model.scenario import Mode, Team


def goal_distances(mode: Mode) -> dict[str, int]:
    """The fewest moves from a start to a goal, for each team that can reach one."""
    return {team.id: moves for team in mode.teams if (moves := _distance(mode, team)) is not None}


def _distance(mode: Mode, team: Team) -> int | None:
    board, starts, goals = mode.map.board, mode.map.start_cells(team), 0
    for marker in team.goal_markers:
        goals |= mode.map.marked(marker)
    rings = enumerate([starts, *board.spread(starts, board.water)])
    return next((moves for moves, ring in rings if ring & goals), None)

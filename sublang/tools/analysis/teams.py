"""How well the teams' start zones hide them, and how far their goals are."""

from typing import NamedTuple

from sublang.base.text.messages import Message, joined, listing, say, say_count
from sublang.rules.model.geometry import Board, Cells
from sublang.rules.model.scenario import Mode, Team
from sublang.rules.stealth.figures import Point
from sublang.rules.stealth.measure import rounded

_EVEN_STEALTH = 1.15  # A factor.
_EVEN_MOVES = 1


class Goal(NamedTuple):
    """The moves through water from a start zone to a marker; None if no start leads there."""

    marker: str
    nearest: int | None
    mean: float | None


class Start(NamedTuple):
    team: Team
    stealth: Point | None  # For a listener who knows the zone.
    goals: list[Goal]


def _goal(board: Board, zone: Cells, marker: str, cells: Cells) -> Goal:
    rings = [(ring & zone).bit_count() for ring in (cells, *board.spread(cells, board.water))]
    if not (starts := sum(rings)):
        return Goal(marker, None, None)
    nearest = next(moves for moves, count in enumerate(rings) if count)
    return Goal(marker, nearest, sum(moves * count for moves, count in enumerate(rings)) / starts)


def team_starts(mode: Mode, by_zone: dict[Cells, Point | None]) -> list[Start]:
    """Each team's stealth and goals; empty if all start anywhere and none has a place to reach."""
    chart, starts = mode.map, []
    for team in mode.teams:
        zone = chart.start_cells(team)
        markers = dict.fromkeys(team.goal_markers)
        goals = [_goal(chart.board, zone, marker, chart.marked(marker)) for marker in markers]
        starts.append(Start(team, by_zone[zone], goals))
    return starts if any(start.team.start_marker or start.goals for start in starts) else []


def _widest_gap(mode: Mode, figures: dict[str, float], *, ratio: bool) -> tuple[str, str] | None:
    """The two enemies whose figures differ most, the lower first."""
    pairs = [
        (team.id, enemy.id)
        for team in mode.teams
        for enemy in mode.enemies(team)
        if team.id in figures and enemy.id in figures
    ]

    def gap(pair: tuple[str, str]) -> float:
        low, high = (figures[name] for name in pair)
        return high / max(low, 0.1) if ratio else high - low

    return max(pairs, key=gap, default=None)


def fairness(mode: Mode, starts: list[Start]) -> Message | None:
    """A sentence or two that compare the teams' starts. Who wins is for a playtest to say."""
    remarks = []
    hidden = {s.team.id: rounded(s.stealth.mean) if s.stealth else 0.0 for s in starts}
    if pair := _widest_gap(mode, hidden, ratio=True):
        low, high = pair
        if cramped := [name for name, stealth in hidden.items() if not stealth]:
            teams = listing(cramped, "and")
            remarks.append(say("The starts leave {teams} no room for ten moves.", teams=teams))
        elif hidden[high] <= hidden[low] * _EVEN_STEALTH:
            remarks.append(say("From their starts, enemies hide about equally well."))
        else:
            remark = say(
                "From its start, {team} hides better than {other}: {high:.1f} against {low:.1f}."
            )
            remarks.append(remark.fill(team=high, other=low, high=hidden[high], low=hidden[low]))
    ways = {s.team.id: [g.nearest for g in s.goals if g.nearest is not None] for s in starts}
    moves = {name: float(min(own)) for name, own in ways.items() if own}
    if pair := _widest_gap(mode, moves, ratio=False):
        near, far = pair
        if (lead := moves[far] - moves[near]) <= _EVEN_MOVES:
            remarks.append(say("Their goals are about equally far."))
        else:
            remark = say_count(
                "{team} is {n} move nearer to its goal than {other}.",
                "{team} is {n} moves nearer to its goal than {other}.",
                int(lead),
            )
            remarks.append(remark.fill(team=near, other=far))
    elif not mode.is_mission and any(
        not s.team.victory_is_secret for s in starts if ways[s.team.id]
    ):
        remark = say("Only one side has a place to reach, so its enemies know where it is going.")
        remarks.append(remark)
    return joined(remarks) or None

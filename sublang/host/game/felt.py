"""Each crew's secret log: where its boat has sailed, and what has touched it."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from sublang.host.game.match import Match, Played
from sublang.rules.model.geometry import STEPS, Board, Cell
from sublang.rules.model.scenario import Marker
from sublang.rules.model.steps import Step
from sublang.rules.referee.outcomes import (
    CircuitErased,
    Damaged,
    EventRan,
    Jumped,
    MinesErased,
    Pushed,
    Rolled,
)
from sublang.rules.referee.sheet import Overload

FeltKind = Literal[
    "sailed", "carried", "event", "marker", "overload", "circuit", "mines-lost", "roll"
]


class Felt(NamedTuple):
    """One entry of a secret log. Each kind uses only some fields."""

    kind: FeltKind
    cell: Cell | None = None
    event: str | None = None
    marker: str | None = None
    value: int | None = None  # What a die shows.
    number: int = 0  # Its place in the log.
    round: int = 0
    after: int = 0  # How many announcements there were by the end of its step.


class SecretLogs:
    """Reads the logs of all crews off that of a match."""

    def __init__(self, match: Match) -> None:
        self._match, self._read = match, 0
        self._logs: dict[str, list[Felt]] = {team: [] for team in match.position.boats}
        self._cells: dict[str, Cell] = {}

    def of(self, team: str, since: int) -> list[Felt]:
        """A crew's entries, less those of steps that ended before announcement number `since`."""
        for name, start in self._match.starts.items():
            if not self._logs[name]:
                self._note(name, Felt("sailed", start.cell, after=self._match.heard_at_dive[name]))
        for played in self._match.log[self._read :]:
            for name, felt in felt_in(played, self._cells, self._match.position.board):
                self._note(name, felt._replace(round=played.round, after=played.heard))
        self._read, log = len(self._match.log), self._logs[team]
        return log[bisect_left(log, since, key=lambda felt: felt.after) :]

    def _note(self, team: str, felt: Felt) -> None:
        self._logs[team].append(felt._replace(number=len(self._logs[team])))
        if felt.cell:
            self._cells[team] = felt.cell


def felt_in(played: Played, cells: Mapping[str, Cell], board: Board) -> Iterator[tuple[str, Felt]]:
    """What each team feels of one entry of a log. `cells` are where the boats were before it."""
    if isinstance(step := played.step, Step) and step.direction:
        (x, y), (dx, dy) = cells[step.team], STEPS[step.direction]
        for far in range(1, step.distance + 1):
            yield step.team, Felt("sailed", Cell(x + far * dx, y + far * dy))
    for outcome in played.outcomes:
        match outcome:
            case EventRan(team, event) if not event.is_of_the_sea:
                yield team, Felt("event", event=event.id)
            case Rolled(team, event, pips) if not event.is_of_the_sea:
                yield team, Felt("roll", event=event.id, value=pips)
            case Damaged(team, _, Marker(id=marker)):
                yield team, Felt("marker", marker=marker)
            case Damaged(team, _, Overload()):
                yield team, Felt("overload")
            case CircuitErased(team):
                yield team, Felt("circuit")
            case MinesErased(team):
                yield team, Felt("mines-lost")
            case Pushed(team, marker, _, int(to)) | Jumped(team, marker, _, int(to)):
                yield team, Felt("carried", board.first(to), marker=marker)

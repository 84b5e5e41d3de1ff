"""Whose turn it is, the wait after a surfacing, and the clock."""

from sublang.model.scenario import After, Mode, Team
from sublang.model.vocabulary import REAL_TIME
from sublang.referee.position import Position

# Real time is played as rounds. Both figures are our assumptions.
ROUNDS_A_MINUTE = 6
REAL_TIME_FREE_TURNS = 4

_RANKED_OUTCOMES = ("win", "least-damage", "draw")


def free_turns(mode: Mode, team: Team) -> int:
    """How many turns in a row its enemies play when it surfaces."""
    return REAL_TIME_FREE_TURNS if mode.id == REAL_TIME else team.surfacing.free_turns or 0


def due_round(mode: Mode, line: After) -> int | None:
    """The round at whose end it falls due; None if it counts in the other mode."""
    if mode.id == REAL_TIME:
        return None if line.minutes is None else line.minutes * ROUNDS_A_MINUTE
    return line.turns


class Turns:
    """It starts in set-up. Where the clock runs out, it ends the position's game."""

    def __init__(self, position: Position, first: int) -> None:
        self._position = position
        boats = list(position.boats.values())
        self.order = boats[first:] + boats[:first]
        self.round, self._next = 0, len(boats)
        self.waits = dict.fromkeys(position.boats, 0)  # The free turns that it still concedes.
        self.ran_out: tuple[str, After] | None = None
        self._clocks: dict[int | None, list[tuple[Team, After]]] = {}
        for team in position.mode.teams:
            for line in team.victory:
                if isinstance(line, After):
                    self._clocks.setdefault(due_round(position.mode, line), []).append((team, line))

    def next_team(self) -> str | None:
        """Passes over missed turns. None once the game has ended."""
        while self._position.winners is None:
            if self._next == len(self.order):
                if self.round and self.round in self._clocks and self._test_clock():
                    break
                self.round, self._next = self.round + 1, 0
            boat = self.order[self._next]
            self._next += 1
            if self.waits[boat.id]:
                self.waits[boat.id] -= 1
            if boat.is_afloat and not self.waits[boat.id]:
                return boat.id
        return None

    def others(self) -> list[str]:
        """The teams that are not waiting, in turn order after the one that plays."""
        after = self.order[self._next :] + self.order[: self._next - 1]
        return [boat.id for boat in after if not self.waits[boat.id]]

    def surface(self, team: Team) -> None:
        mode = self._position.mode
        self.waits[team.id] = free_turns(mode, team)
        if mode.id != REAL_TIME:
            self.waits.update((enemy.id, 0) for enemy in mode.enemies(team))

    def _test_clock(self) -> bool:
        position = self._position
        afloat = {boat.id: boat for boat in position.boats.values() if boat.is_afloat}
        lines = self._clocks[self.round]
        due = [(team, line) for team, line in lines if afloat.keys() & position.side_of(team)]
        if not due:
            return False
        team, line = min(due, key=lambda each: _RANKED_OUTCOMES.index(each[1].outcome))
        least = min(boat.damage for boat in afloat.values())
        leaders = [team for team, each in due if each.outcome == "win"]
        if line.outcome == "least-damage":
            leaders = [boat.team for boat in afloat.values() if boat.damage == least]
        sides = set(map(position.side_of, leaders))
        position.winners = sides.pop() if len(sides) == 1 else ()
        self.ran_out = team.id, line
        return True

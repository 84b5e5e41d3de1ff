"""Whose turn it is, and the wait after a surfacing."""

from collections.abc import Callable

from sublang.rules.model.scenario import Mode, Team
from sublang.rules.model.vocabulary import REAL_TIME
from sublang.rules.referee.position import Position

REAL_TIME_FREE_TURNS = 4  # Real time is played as rounds. The figure is our assumption.


def free_turns(mode: Mode, team: Team) -> int:
    """The number of turns in a row that a team's enemies play when it surfaces."""
    return REAL_TIME_FREE_TURNS if mode.id == REAL_TIME else team.surfacing.free_turns or 0


class Turns:
    """The order of play, the round and each team's wait. It starts in set-up, as round 0."""

    def __init__(self, position: Position, first: int) -> None:
        self._position = position
        boats = list(position.boats.values())
        self.order = boats[first:] + boats[:first]
        self.round, self._next = 0, len(boats)
        self.waits = dict.fromkeys(position.boats, 0)  # The free turns that it still concedes.

    def next_team(self, end_round: Callable[[int], None]) -> str | None:
        """Advances to the next team that may play, and returns its id.

        None once the game has ended, which `end_round` may bring about.
        """
        while self._position.winners is None:
            if self._next == len(self.order):
                end_round(self.round)
                if self._position.winners is not None:
                    break
                self.round, self._next = self.round + 1, 0
            boat = self.order[self._next]
            self._next += 1
            if self.waits[boat.id]:
                self.waits[boat.id] -= 1
            if boat.is_afloat and not self.waits[boat.id]:
                return boat.id
        return None

    def others(self, team: str) -> list[str]:
        """The teams that are not waiting, in turn order after this one."""
        names = [boat.id for boat in self.order]
        at = names.index(team)
        return [name for name in names[at + 1 :] + names[:at] if not self.waits[name]]

    def surface(self, team: Team) -> None:
        mode = self._position.mode
        self.waits[team.id] = free_turns(mode, team)
        if mode.id != REAL_TIME:
            self.waits.update((enemy.id, 0) for enemy in mode.enemies(team))

"""A Radio Operator who now and then writes down the wrong course."""

from copy import copy

from sublang.host.crews.dice import Dice
from sublang.rules.model.geometry import DIRECTIONS


class Ear:
    def __init__(self, team: str, dice: Dice, mishears: float) -> None:
        self._team, self._dice, self._mishears = team, copy(dice), mishears

    def hear(self, speaker: str, direction: str, at: int) -> str:
        """The course that it takes the announcement with this index to name."""
        self._dice.turn_to(-1 - at)  # No decision has such a moment.
        if speaker == self._team or self._dice.roll() >= self._mishears:
            return direction
        return self._dice.pick([way for way in DIRECTIONS if way != direction])

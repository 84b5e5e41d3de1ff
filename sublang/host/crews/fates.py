"""Chance weighed by its odds: a trial is run once for each way that its dice and cards can fall."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from sublang.rules.model.event_rules import Condition
from sublang.rules.model.scenario import Mode
from sublang.rules.model.vocabulary import DIE_SIDES

T = TypeVar("T")

_MOST_RUNS = 64  # Of one trial. Beyond them, later rolls and cards fall in their likeliest way.
_GOLDEN = 0.618034

_Fall = tuple[int, float]  # Which of the ways a die or a card fell, and the odds of that.


class Fates:
    """The `Chance` of a crew's own positions. Outside `weighed`, the likeliest always happens."""

    def __init__(self, mode: Mode) -> None:
        lines = (line for event in mode.events for line in event.body)
        needed = {x.amount for x in lines if isinstance(x, Condition) and x.traits.reads == "die"}
        # Faces that no event tells apart are one way to fall.
        self._faces = sorted({1, *needed})
        self._odds = [(b - a) / DIE_SIDES for a, b in pairwise([*self._faces, DIE_SIDES + 1])]
        self._script: tuple[_Fall, ...] = ()
        self._fallen: list[_Fall] = []
        self._waiting: deque[tuple[_Fall, ...]] = deque()
        self._spare = 0

    def roll(self, team: str) -> int:
        return self._faces[self._fall(self._odds)]

    def draw(self, deck: str, pile: Sequence[str]) -> str:
        return pile[self._fall([1 / len(pile)] * len(pile))]

    def weighed(self, trial: Callable[[], T]) -> list[tuple[float, T]]:
        """Each result of a trial after its odds, which add up to 1. The trial must start afresh."""
        results, self._waiting, self._spare = [], deque([()]), _MOST_RUNS - 1
        while self._waiting:
            self._script, self._fallen = self._waiting.popleft(), []
            result, odds = trial(), 1.0
            for _, each in self._fallen:
                odds *= each
            results.append((odds, result))
        self._script, self._spare = (), 0
        return results

    def _fall(self, odds: list[float]) -> int:
        if len(self._fallen) < len(self._script):
            fall = self._script[len(self._fallen)]
        elif len(odds) - 1 > self._spare:
            fall = odds.index(max(odds)), 1.0
        else:
            fall, *others = enumerate(odds)
            self._waiting.extend((*self._fallen, other) for other in others)
            self._spare -= len(others)
        self._fallen.append(fall)
        return fall[0]


class Rota:
    """A `Chance` for one round, in which each face and each card has its share of the rounds."""

    def __init__(self, round: int) -> None:
        self._turn = round

    def roll(self, team: str) -> int:
        return self.draw(team, range(1, DIE_SIDES + 1))

    def draw(self, deck: str, pile: Sequence[T]) -> T:
        self._turn += 1
        # Multiples of the golden ratio spread evenly, whatever the period of an event.
        return pile[int(self._turn * _GOLDEN % 1 * len(pile))]


def expected(values: Iterable[tuple[float, float]]) -> float:
    """The mean of values that each come after their odds."""
    mean = 0.0
    for odds, value in values:
        mean += odds * value
    return mean

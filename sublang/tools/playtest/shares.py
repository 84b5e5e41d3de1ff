"""Shares with their uncertainty, and percentiles."""

from collections.abc import Mapping
from math import lgamma, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

_RISK = 0.05
_RISK_OF_ALL_EARLY_LOOKS = 0.01
_HALVINGS = 20


class Share(NamedTuple):
    wins: int
    games: int
    is_early: bool = False  # Its series has not ended, and may be looked at after each game.

    @property
    def value(self) -> float | None:
        return self.wins / self.games if self.games else None

    def interval(self, comparisons: int = 1) -> tuple[float, float]:
        """Wilson's 95% confidence interval, or for an early share one that holds at every look.

        With several `comparisons` it is so much wider that all hold at once (Bonferroni).
        """
        if not self.games:
            return 0.0, 1.0
        losses = max(self.games - self.wins, 0)
        if self.is_early:
            risk = _RISK_OF_ALL_EARLY_LOOKS / comparisons
            return _lasting_low(self.wins, losses, risk), 1 - _lasting_low(losses, self.wins, risk)
        z = NormalDist().inv_cdf(1 - _RISK / 2 / comparisons)
        weight = self.games + z * z
        middle = (self.wins + z * z / 2) / weight
        margin = z * sqrt(self.wins * losses / self.games + z * z / 4) / weight
        return middle - margin if self.wins else 0.0, middle + margin if losses else 1.0

    def against(self, expected: float, comparisons: int = 1) -> int:
        """1 if the share is surely above `expected`, -1 if surely below, 0 if it may be chance."""
        low, high = self.interval(comparisons)
        return (low > expected) - (high < expected)


def _lasting_low(wins: int, losses: int, risk: float) -> float:
    """The lower end of Robbins's confidence sequence.

    That keeps each p for which (games + 1) times the binomial chance of these wins exceeds `risk`.
    """
    low, high = 0.0, wins / (wins + losses)
    needed = log(risk) - lgamma(wins + losses + 2) + lgamma(wins + 1) + lgamma(losses + 1)
    for _ in range(_HALVINGS if wins else 0):
        p = (low + high) / 2
        low, high = (low, p) if wins * log(p) + losses * log(1 - p) > needed else (p, high)
    return low


def percentile(counts: Mapping[int, int], percent: int) -> int | None:
    """The least value that `percent` of all counted values do not exceed."""
    total, seen = sum(counts.values()), 0
    for value in sorted(counts):
        seen += counts[value]
        if seen and 100 * seen >= percent * total:
            return value
    return None

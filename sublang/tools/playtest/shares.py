"""Shares with their uncertainty, and percentiles."""

from collections.abc import Mapping
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

_RISK = 0.05


class Share(NamedTuple):
    wins: int
    games: int

    @property
    def value(self) -> float | None:
        return self.wins / self.games if self.games else None

    def interval(self, comparisons: int = 1) -> tuple[float, float]:
        """Wilson's 95% confidence interval.

        With several `comparisons` it is so much wider that all hold at once (Bonferroni).
        """
        if not self.games:
            return 0.0, 1.0
        z = NormalDist().inv_cdf(1 - _RISK / 2 / comparisons)
        losses, weight = max(self.games - self.wins, 0), self.games + z * z
        middle = (self.wins + z * z / 2) / weight
        margin = z * sqrt(self.wins * losses / self.games + z * z / 4) / weight
        return middle - margin if self.wins else 0.0, middle + margin if losses else 1.0

    def against(self, expected: float, comparisons: int = 1) -> int:
        """1 if the share is surely above `expected`, -1 if surely below, 0 if it may be chance."""
        low, high = self.interval(comparisons)
        return (low > expected) - (high < expected)


def percentile(counts: Mapping[int, int], percent: int) -> int | None:
    """The least value that `percent` of all counted values do not exceed."""
    total, seen = sum(counts.values()), 0
    for value in sorted(counts):
        seen += counts[value]
        if seen and 100 * seen >= percent * total:
            return value
    return None

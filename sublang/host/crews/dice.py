"""Chance that depends only on a crew's seed and on the moment of the game."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")

_MASK = 2**64 - 1


class Dice:
    """A SplitMix64 generator: seeding `random.Random` would cost more than a decision does."""

    def __init__(self, seed: int, team: str) -> None:
        digest = blake2b(f"{seed} {team}".encode(), digest_size=8).digest()
        self._key = self._state = int.from_bytes(digest)

    def turn_to(self, moment: int) -> None:
        self._state = self._key + (moment << 32)

    def roll(self) -> float:
        """A random number from 0 up to, but not including, 1."""
        self._state = bits = self._state + 0x9E3779B97F4A7C15 & _MASK
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
        return (bits >> 11) / 2**53

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.roll() * len(options))]

"""Where the rolls of a game and its cards come from."""

from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from typing import Protocol

from sublang.rules.model.vocabulary import DIE_SIDES


class Chance(Protocol):
    def roll(self, team: str) -> int:
        """The next roll of a team's die, or of the sea's."""

    def draw(self, deck: str, pile: Sequence[str]) -> str:
        """One of the cards that a deck has left."""


class SeededChance:
    """Chance by the formula of docs/games.md, which saved games rely on.

    Each die and deck counts by itself, so that a secret roll changes nothing that others see.
    """

    def __init__(self, seed: int) -> None:
        self._seed, self._counts = seed, Counter[str]()

    def roll(self, team: str) -> int:
        return self._next(f"die {team}".strip()) % DIE_SIDES + 1

    def draw(self, deck: str, pile: Sequence[str]) -> str:
        return pile[self._next(f"deck {deck}") % len(pile)]

    def _next(self, source: str) -> int:
        self._counts[source] += 1
        digest = sha256(f"{self._seed} {source} {self._counts[source]}".encode()).digest()
        return int.from_bytes(digest[:4])

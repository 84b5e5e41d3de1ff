"""Checks the arguments of `sublang.Game` and `sublang.Crew`. Errors hold plain strings."""

import json
import random
from collections.abc import Sequence
from functools import lru_cache

from sublang.base.diagnostics import SublangError, in_words
from sublang.compiler.document.loading import load_scenario
from sublang.rules.model.scenario import Mode, Scenario
from sublang.rules.model.vocabulary import TURN_BY_TURN


def require_one_of(argument: str, value: object, allowed: Sequence[str]) -> None:
    if value not in allowed:
        raise ValueError(f"{argument} must be one of {tuple(allowed)}, not {value!r}")


def seed_of(seed: object) -> int:
    if seed is None:
        return random.SystemRandom().getrandbits(32)
    if not isinstance(seed, int):
        raise TypeError(f"seed must be a whole number or None, not {seed!r}")
    return int(seed)


def scenario_of(document: object) -> Scenario:
    try:
        text = json.dumps(document)
    except (TypeError, ValueError, RecursionError) as error:
        wanted = "document must be a compiled scenario, as compile_file gives it"
        raise TypeError(f"{wanted}: {error}") from None
    try:
        return _loaded(text)
    except SublangError as error:
        error.diagnostics[:] = map(in_words, error.diagnostics)
        raise


@lru_cache(maxsize=4)  # A game and each of its crews are given the same document.
def _loaded(text: str) -> Scenario:
    return load_scenario(json.loads(text))


def mode_of(scenario: Scenario, name: str | None) -> Mode:
    """The named mode; by default turn-by-turn, or else the first."""
    modes = {mode.id: mode for mode in scenario.modes}
    if name is None:
        name = TURN_BY_TURN if TURN_BY_TURN in modes else scenario.modes[0].id
    require_one_of("mode", name, list(modes))
    return modes[name]

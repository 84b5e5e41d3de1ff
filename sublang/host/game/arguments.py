"""Checks the arguments of `sublang.Game` and `sublang.Crew`."""

import json
import random
import reprlib
from collections.abc import Sequence
from functools import lru_cache

from sublang.base.diagnostics import SublangError, in_words
from sublang.base.text.messages import say
from sublang.compiler.document.loading import load_scenario
from sublang.host.game.live import SECOND
from sublang.host.game.refusals import Refused, WrongType
from sublang.rules.model.scenario import Mode, Scenario
from sublang.rules.model.vocabulary import TURN_BY_TURN


def require_one_of(argument: str, value: object, allowed: Sequence[object]) -> None:
    if value not in allowed:
        message = say("{argument} must be one of {allowed}, not {value}", argument=argument)
        raise Refused(message.fill(allowed=str(tuple(allowed)), value=reprlib.repr(value)))


def whole_number(argument: str, value: object) -> int:
    """The value as an int. Some languages write every number as 2.0, which to JSON is whole."""
    if not (isinstance(value, int) or (isinstance(value, float) and value.is_integer())):
        message = say("{argument} must be a whole number, not {value}", argument=argument)
        raise WrongType(message.fill(value=reprlib.repr(value)))
    return int(value)


def time_of(argument: str, seconds: object, most: float) -> int:
    """A number of seconds as the time of a live game."""
    if not (isinstance(seconds, int | float) and 0 <= seconds <= most):
        message = say("{argument} must be a number from 0 to {most:,}, not {value}", most=most)
        raise Refused(message.fill(argument=argument, value=reprlib.repr(seconds)))
    return round(seconds * SECOND)


def seed_of(seed: object) -> int:
    """The seed, or one that is too long to guess from a game's rolls, yet exact in JavaScript."""
    return random.SystemRandom().getrandbits(53) if seed is None else whole_number("seed", seed)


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

"""Caches of the seas, gear and engineers that crews keep from game to game."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

from sublang.host.crews.almanac import Almanac
from sublang.host.crews.engineer import Engineer
from sublang.host.crews.gear import Gear
from sublang.host.crews.hits import Hits
from sublang.host.crews.sea import Sea
from sublang.rules.model.scenario import Mode, Team

T = TypeVar("T")

_MOST_KEPT = 32
_kept: dict[tuple[int, ...], tuple[object, Any]] = {}

engineer_of = lru_cache(maxsize=8)(Engineer)


def _made_from(parts: tuple[object, ...], make: Callable[[], T]) -> T:
    """The result of `make`, cached by the identity of the parts.

    The model's values cannot be hashed. Holding the parts keeps their ids from being reused.
    """
    key = tuple(map(id, parts))
    if not (entry := _kept.get(key)):
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        entry = _kept[key] = parts, make()
    return cast(T, entry[1])


def mode_known_to(mode: Mode, team: Team) -> Mode:
    """`Mode.known_to`, as the same object each time, so that the other caches find it."""
    if not any(enemy.victory_is_secret for enemy in mode.enemies(team)):
        return mode
    return _made_from((mode, team), lambda: mode.known_to(team))


def sea_of(mode: Mode) -> Sea:
    has_secrets = any(team.victory_is_secret for team in mode.teams)
    rules = (mode,) if mode.events or has_secrets or mode.is_mission else ()
    return _made_from((mode.map, mode.movement, *rules), lambda: Sea(mode))


def hits_of(sea: Sea) -> Hits:
    return _made_from((sea.rules,), lambda: Hits(sea.rules))


def almanac_of(mode: Mode, team: Team) -> Almanac:
    return _made_from((mode, team, Almanac), lambda: Almanac(mode, team.id))


def gear_of(sea: Sea, team: Team) -> dict[str | None, Gear]:
    def make() -> dict[str | None, Gear]:
        return {system.id: Gear(sea, hits_of(sea), team, system) for system in team.systems}

    whose = (team,) if sea.rules.lines else ()  # What a hit's events are worth depends on it.
    return _made_from((sea, team.systems, team.engineer, *whose), make)

"""What differs between the rules of two teams, in the language's own words."""

from collections.abc import Iterator
from typing import NamedTuple

from sublang.language.parameter import applies
from sublang.language.table import BLOCKS
from sublang.model.scenario import After, Mode, Reach, System, Team, Victory

Words = tuple[str, ...]

_SYSTEM_PARAMETERS = [
    parameter
    for parameter in BLOCKS["system"].values()
    if parameter.field in System._fields and parameter.kind != "text"
]


class Change(NamedTuple):
    """`before` and `after` hold a value, or a list's items; nothing where it does not apply."""

    block: str  # team, system, surfacing, movement or engineer
    system: System | None
    parameter: str
    before: Words
    after: Words


def team_changes(old_mode: Mode, old: Team, new_mode: Mode, new: Team) -> Iterator[Change]:
    before, after = _settings(old_mode, old), _settings(new_mode, new)
    for key in {**before, **after}:
        # Swapping and the sheet's lines go without saying once the choice or the sheet is gone.
        if key in before and key in after and _differs(key[1], before[key], after[key]):
            yield Change(key[0], None, key[1], before[key], after[key])
    in_both = _in_play(old_mode) & _in_play(new_mode)
    old_systems = {system.id: system for system in old.systems}
    for system in new.systems:
        if (was := old_systems.pop(system.id, None)) is None:
            yield Change("system", system, "enabled", ("no",), ("yes",))
            was = next((each for each in old_mode.dormant if each.id == system.id), system)
        if was != system:
            before_words, after_words = system_words(was, in_both), system_words(system, in_both)
            for name in {**before_words, **after_words}:
                values = before_words.get(name, ()), after_words.get(name, ())
                if _differs(name, *values):
                    yield Change("system", system, name, *values)
    for system in old_systems.values():
        if system.role != "upgrade" or new.equipment.policy == "any":
            yield Change("system", system, "enabled", ("yes",), ("no",))


def system_words(system: System, among: set[str] | None = None) -> dict[str, Words]:
    """Each parameter that applies, as a designer would write it; lists only with ids `among`."""
    words: dict[str, Words] = {}
    for parameter in _SYSTEM_PARAMETERS:
        if applies(parameter, system.action, system.aim):
            value = getattr(system, parameter.field)
            if isinstance(value, tuple):
                words[parameter.name] = _listed(v for v in value if among is None or v in among)
            elif value is None:
                words[parameter.name] = ("any" if "any" in parameter.choices else "none",)
            else:
                words[parameter.name] = (_word(value),)
    if system.aim_marker:
        words["aim"] = ("marker", system.aim_marker)
    return words


def victory_line(line: Victory, enemies: Words) -> str:
    if isinstance(line, Reach):
        return f"reach {line.marker}" + " surfaced" * line.surfaced
    if isinstance(line, After):
        clock = f"{line.minutes} minutes" if line.turns is None else f"{line.turns} turns"
        return f"after {clock} {line.outcome}"
    return "sink all" if line.teams == enemies else f"sink {' '.join(line.teams)}"


def _differs(parameter: str, before: Words, after: Words) -> bool:
    """Order means something only in the Engineer's panels."""
    if before == after or parameter.startswith("panel"):
        return before != after
    return sorted(map(_unordered, before)) != sorted(map(_unordered, after))


def _unordered(line: str) -> list[str]:
    return sorted(line.split())


def _in_play(mode: Mode) -> set[str]:
    return {system.id for team in mode.teams for system in team.systems}


def _word(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _listed(items: Iterator[str] | Words) -> Words:
    return tuple(items) or ("none",)


def _settings(mode: Mode, team: Team) -> dict[tuple[str, str], Words]:
    equipment, surfacing = team.equipment, team.surfacing
    named = equipment.options if equipment.policy in ("choice", "imposed") else ()
    enemies = tuple(enemy.id for enemy in mode.enemies(team))
    settings = {
        ("team", "hull"): (_word(team.hull),),
        ("team", "start"): (team.start_marker or "any",),
        ("team", "allies"): _listed(team.allies),
        ("team", "equipment"): (equipment.policy, *named, *["optional"] * equipment.optional),
        ("team", "victory"): _listed(victory_line(line, enemies) for line in team.victory),
        ("team", "engineer"): (_word(team.engineer is not None),),
        ("surfacing", "damage"): (_word(surfacing.damage),),
        ("surfacing", "safe"): _listed(surfacing.safe_markers),
        ("movement", "blocked-by"): _listed(mode.movement.blocked_by),
        ("movement", "move-between-uses"): (_word(mode.movement.move_between_uses),),
    }
    if surfacing.free_turns is not None:
        settings["surfacing", "free-turns"] = (_word(surfacing.free_turns),)
    if equipment.policy in ("any", "choice"):
        settings["team", "swap"] = (_word(equipment.swap),)
    if team.engineer:
        for panel in team.engineer.panels:
            kinds = tuple(symbol.kind for symbol in panel.symbols)
            settings["engineer", f"panel {panel.direction}"] = kinds
        settings["engineer", "circuit"] = _listed(" ".join(ids) for ids in team.engineer.circuits)
    return settings

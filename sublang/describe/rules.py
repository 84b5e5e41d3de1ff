"""What a crew has and must do, in short English phrases."""

from collections.abc import Iterator

from sublang.model.scenario import After, Marker, Mode, Reach, System, Team, Victory
from sublang.text.messages import listing
from sublang.text.phrases import counted

_AIMS = {
    "path": "{reach} through water",
    "distance": "{reach}, over islands too",
    "line": "{reach} in a line",
    "around": "on a neighbouring cell",
    "anywhere": "on any cell",
    "marker": "on each {marker} once",
}
_OUTCOMES = {"win": "last {}", "draw": "a draw after {}", "least-damage": "least damage after {}"}


def crew_facts(mode: Mode, team: Team) -> Iterator[tuple[str, str]]:
    """A label and a text for each. Crews with the same rules get the same words."""
    yield "hull", f"sinks at {team.hull} damage"
    if team.allies:
        yield "allies", listing(team.allies, "and")
    if team.start_marker:
        yield "start", f"on {team.start_marker}"
    enemies = {enemy.id for enemy in mode.enemies(team)}
    yield "victory", "; or ".join(_victory(line, enemies) for line in team.victory) or "none"
    if team.surfacing.damage:
        safe = listing(team.surfacing.safe_markers, most=99)
        yield (
            "surfacing",
            f"{team.surfacing.damage} damage" + (f", except on {safe}" if safe else ""),
        )
    if team.engineer is None:
        yield "engineer", "none, so nothing breaks down"
    yield "equipment", _equipment(team)


def _victory(line: Victory, enemies: set[str]) -> str:
    if isinstance(line, Reach):
        return f"{'surface on' if line.surfaced else 'reach'} {line.marker}"
    if isinstance(line, After):
        clock = counted(line.turns, "turn") if line.turns else counted(line.minutes or 0, "minute")
        return _OUTCOMES[line.outcome].format(clock)
    return "sink every enemy" if {*line.teams} == enemies else f"sink {listing(line.teams, 'and')}"


def _equipment(team: Team) -> str:
    equipment = team.equipment
    if not equipment.options:
        return "no upgrade"
    if equipment.policy == "imposed":
        return f"{equipment.options[0]}, imposed"
    choice = listing([*equipment.options, *["none"] * equipment.optional], most=99)
    return f"one of {choice}" + ("; may be swapped on surfacing" if equipment.swap else "")


def system_effect(system: System) -> str:
    uses = [f"{counted(system.uses, 'use')} a game"] if system.uses else []
    return "; ".join([*_effects(system), *uses])


def _effects(system: System) -> Iterator[str]:
    least, most = system.min_range or 0, system.range
    reach = counted(most, "cell") if most else f"{least} or more cells"
    reach = f"{least} to {reach}" if most and least != most else reach
    if system.aim:
        place = _AIMS[system.aim].format(reach=reach, marker=system.aim_marker)
        yield f"{'laid' if system.action == 'lay' else 'strikes'} {place}"
        damage = f"{system.damage} damage"
        if system.blast == "cross":
            damage += " along row and column"
        elif system.splash and system.radius:
            damage += f", {system.splash} within {counted(system.radius, 'cell')}"
        yield damage
    elif system.action == "dash":
        yield f"moves {reach} in secret"
    elif system.action == "hack":
        yield f"empties the enemy's {listing(system.targets or (), most=99)} gauge"
    elif system.action == "counter":
        yield f"stops {listing(system.stops or ('nothing',), most=99)}"
    elif system.action == "repair":
        yield f"mends {system.amount} damage" + (
            ", at the cost of a system" if system.sacrifice else ""
        )
    elif system.action == "ask-sector":
        yield "asks whether the enemy is in a sector"
    else:
        yield "gets one true and one false clue"


def marker_effects(marker: Marker) -> Iterator[str]:
    if marker.entry_damage:
        yield f"{marker.entry_damage} damage on entering"
    if marker.push:
        yield f"pushes {marker.push}"

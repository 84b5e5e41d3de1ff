"""Checks for lines of the file itself that change nothing."""

from collections.abc import Iterator

from sublang.base.diagnostics import Diagnostic, Location, declare
from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.compiler.checks.event_bounds import event_bounds
from sublang.compiler.checks.registry import LOADOUT, crews, designed_systems, finds
from sublang.compiler.language.layer import Place, Section
from sublang.compiler.resolve.parameter_blocks import has_effect
from sublang.compiler.resolve.rules import Merged
from sublang.compiler.resolve.scenario import Resolved
from sublang.rules.model.event_rules import Effect
from sublang.rules.model.event_traits import RESHAPING
from sublang.rules.model.vocabulary import REAL_TIME, TURN_BY_TURN

_REEF = "map {\n  size 10x10\n  mark reef C3\n}"


def _own_sections(resolved: Resolved, keyword: str) -> Iterator[tuple[str | None, Section]]:
    """A scenario's own blocks of a keyword, by team; none in a ruleset, which serves others."""
    own = resolved.origins.own
    for team, scope in own.scopes.items() if own.kind == "scenario" else ():
        yield from ((team, section) for key, section in scope.items() if key[0] == keyword)


def _is_used(resolved: Resolved, name: str, only_team: str | None) -> bool:
    """Whether some team can carry the system, or a copy that this file made of it."""
    path = resolved.origins.own.path
    for _, team, rules in crews(resolved):
        named = rules.system(name)
        if named is None or only_team not in (None, team.id):
            continue
        for system in team.systems:
            carried = rules.systems[system.id]
            if carried is named or (named.id in carried.lineage and _is_from(carried, path)):
                return True
    return False


INEFFECTIVE_OVERRIDE = declare(
    "ineffective-override",
    "warning",
    say("A file tunes a system that nobody can carry, or a splash that reaches nothing."),
    why=say("The change will never show in a game."),
    bad="equipment none\nsystem asgard { range 8 }",
    good="equipment any\nsystem asgard { range 8 }",
)


@finds(INEFFECTIVE_OVERRIDE, *LOADOUT)
def _ineffective_override(resolved: Resolved) -> Iterator[Diagnostic]:
    for team, section in _own_sections(resolved, "system"):
        name = section.opener.word
        switches = section.settings.get("enabled", {}).values()
        only_switches_off = any(not s.value for s in switches) and len(section.settings) == 1
        is_defined_here = resolved.origins.own.section("define", name) and not team
        if not (only_switches_off or is_defined_here or _is_used(resolved, name, team)):
            message = say("nobody can carry {system}, so this changes nothing")
            if team:
                message = say("{team} cannot carry {system}, so this changes nothing")
            message = message.fill(team=team and quote(team), system=quote(name))
            help = say(
                "offer it with 'equipment', switch it on with 'enabled yes', or remove this block"
            )
            yield INEFFECTIVE_OVERRIDE.at(section.opener.location, message, help)
    for _, _, system, merged in designed_systems(resolved):
        splash = merged.settings.get("splash")
        if not (splash and splash.value and system.radius == 0):
            continue
        copied = merged.opener and splash.place.statement not in _lines_of(merged, resolved)
        if not copied:
            message = say("the splash of {system} reaches nothing: its radius is 0")
            if system.blast == "cross":
                message = say(
                    "the splash of {system} reaches nothing: a cross has no indirect hits"
                )
            message = message.fill(system=quote(system.id))
            help = say("a splash needs 'blast area' and a 'radius' of 1 or more")
            yield INEFFECTIVE_OVERRIDE.at(splash.place.location, message, help)


def _lines_of(system: Merged, resolved: Resolved) -> list[object]:
    """The statements of this file's own blocks for a system."""
    scopes = resolved.origins.own.scopes.values()
    blocks = (scope.get((word, system.id)) for scope in scopes for word in ("system", "define"))
    return [line for block in blocks if block for line in block.opener.statement.body or ()]


UNUSED_DEFINITION = declare(
    "unused-definition",
    "warning",
    say("A system or a marker is defined, but never comes into play."),
    why=say("An upgrade must be on offer, and a marker on the map."),
    bad="equipment none\ndefine dart like asgard { range 8 }",
    good="equipment imposed dart\ndefine dart like asgard { range 8 }",
)


def _named_by_events(resolved: Resolved) -> set[str]:
    return {name for mode in resolved.scenario.modes for x in mode.events for name in x.markers}


def _marker_references(resolved: Resolved) -> set[str]:
    """The markers that some rule depends on, or whose event has a note to say what they do."""
    named: set[str] = set()
    for event in (event for mode in resolved.scenario.modes for event in mode.events):
        lines = (
            line._replace(marker=None) if line.kind in RESHAPING and not event.notes else line
            for line in event.body
        )
        named |= event._replace(body=tuple(lines)).markers
    for _, team, rules in crews(resolved):
        named.update(marker for system in team.systems for marker in system.only_on)
        named.update(team.surfacing.safe_markers, [team.start_marker or ""])
        named.update(place.word for place in rules.block("victory").items("reach"))
        named.update(system.aim_marker or "" for system in team.systems)
    return named


@finds(UNUSED_DEFINITION, *LOADOUT, "map", "marker", "start", "victory", "surfacing", "event")
def _unused_definition(resolved: Resolved) -> Iterator[Diagnostic]:
    for _, section in _own_sections(resolved, "define"):
        name = section.opener.word
        if not _is_used(resolved, name, None):
            enabled = any(rules.systems[name]["enabled"] for _, _, rules in crews(resolved))
            help = say("offer it with 'equipment', or give it 'role standard'")
            help = help if enabled else say("it is switched off; add 'enabled yes'")
            message = say("nobody can carry {system}", system=quote(name))
            yield UNUSED_DEFINITION.at(section.opener.location, message, help)
    for _, section in _own_sections(resolved, "marker"):
        name, modes = section.opener.word, resolved.scenario.modes
        placed = any(mode.map.marked(name) for mode in modes) or not resolved.is_all_charted
        examples = resolved.scenario.examples
        placed |= any(example.map and example.map.marked(name) for example in examples)
        placed |= len(examples) < len(resolved.origins.own.examples)  # One could not be read.
        if not placed and name not in _marker_references(resolved) | _named_by_events(resolved):
            message = say("the marker {marker} lies nowhere on the map", marker=quote(name))
            help = say("paint it, place it with a line such as 'mark {marker} C3', or delete it")
            yield UNUSED_DEFINITION.at(section.opener.location, message, help.fill(marker=name))


MARKER_WITHOUT_EFFECT = declare(
    "marker-without-effect",
    "hint",
    say("A marker lies on the map, but no rule depends on it, and it has no note."),
    why=say(
        "Players will ask what it does. Holes need a 'surfacing' rule, and Archer mines their "
        "system switched on."
    ),
    bad=f"marker reef {{ }}\n{_REEF}",
    good=f"marker reef {{ entry-damage 1 }}\n{_REEF}",
)


@finds(MARKER_WITHOUT_EFFECT, *LOADOUT, "marker", "start", "victory", "surfacing", "event")
def _marker_without_effect(resolved: Resolved) -> Iterator[Diagnostic]:
    origins = resolved.origins
    placed = [(mode, marker) for mode in resolved.charted for marker in mode.map.markers]
    effective = _marker_references(resolved) if placed else set()
    effective.update(m.id for _, m in placed if m.notes or has_effect(m))
    places: dict[str, Location] = {}  # One for each marker, so that its modes share a finding.
    for mode, marker in placed:
        if marker.id in effective or not event_bounds(mode).lies(marker.id):
            continue
        cells = list(mode.map.board.cells(marker.cells))
        opener = origins.rules[mode.id, None].markers[marker.id].opener
        assert opener
        location = origins.cell(mode.id, cells[0], marker.id) if cells else opener.location
        location = places.setdefault(marker.id, location)
        systems = origins.rules[mode.id, None].systems.values()
        aimed = next((each.id for each in systems if each["aim"] == ("marker", marker.id)), None)
        help = say("make it a start, a goal or safe to surface on, or give it an effect or a note")
        if aimed:
            help = say("to fire at it, write: system {system} { enabled yes }", system=aimed)
        if location.path == origins.own.path:
            message = say("no rule mentions {marker}")
            if marker.id in _named_by_events(resolved):
                message = say("events change {marker}, but no rule depends on it")
            message = message.fill(marker=quote(marker.id))
            yield MARKER_WITHOUT_EFFECT.at(location, message, help, cells=cells, mode=mode.id)


UNUSED_MODE_VALUE = declare(
    "unused-mode-value",
    "warning",
    say("A value is for a mode that the scenario has no map for."),
    why=say("A mode without a map cannot be played, so the value is never used."),
    bad="map real-time { size 15x15 }\nhull turn-by-turn 3",
    good="map { size 15x15 }\nhull turn-by-turn 3",
)


def _lines_for_one_mode(resolved: Resolved) -> Iterator[tuple[Place, str, str | None]]:
    """The lines that by nature count in one mode, with that and the mode they are written for."""
    for _, victory in _own_sections(resolved, "victory"):
        for qualifier, setting in victory.settings.get("after", {}).items():
            for place, after in setting.value:
                mode = REAL_TIME if after.turns is None else TURN_BY_TURN
                yield place, mode, qualifier or victory.key[1] or None
    for _, block in (*_own_sections(resolved, "event"), *_own_sections(resolved, "deck")):
        for line in (*block.values("when"), *block.values("body")):
            if not isinstance(line.value, Effect) and (line.value.turns or line.value.minutes):
                yield line.place, TURN_BY_TURN if line.value.turns else REAL_TIME, None
    for _, surfacing in _own_sections(resolved, "surfacing"):
        for qualifier, setting in surfacing.settings.get("free-turns", {}).items():
            yield setting.place, TURN_BY_TURN, qualifier


@finds(UNUSED_MODE_VALUE, "map")
def _unused_mode_value(resolved: Resolved) -> Iterator[Diagnostic]:
    origins = resolved.origins
    qualifiers = origins.own.mode_qualifiers
    bound = [(place, place.word) for place in qualifiers if place.statement.keyword.word != "map"]
    for place, mode, written_for in _lines_for_one_mode(resolved):
        if written_for is None:
            bound.append((place, mode))
        elif written_for != mode:
            message = say("this only counts in {mode} mode, but is written for {written_for}")
            message = message.fill(mode=mode, written_for=written_for)
            yield UNUSED_MODE_VALUE.at(place.location, message, say("change it, or remove it"))
    for place, mode in bound:
        if origins.drafts and mode not in origins.drafts:
            message = say("this only counts in {mode} mode, and there is no {mode} map", mode=mode)
            help = say("add 'map {mode}', or remove it", mode=mode)
            yield UNUSED_MODE_VALUE.at(place.location, message, help)


REDUNDANT_OVERRIDE = declare(
    "redundant-override",
    "hint",
    say("A value is set to what it already is."),
    why=say("It reads as a house rule, and is none."),
    bad="system torpedo { range 4 }",
    good="system torpedo { range 5 }",
)


def _is_from(block: Merged, path: str) -> bool:
    return block.opener is not None and block.opener.path == path


@finds(REDUNDANT_OVERRIDE, *LOADOUT)
def _redundant_override(resolved: Resolved) -> Iterator[Diagnostic]:
    origins = resolved.origins
    path = origins.own.path
    blocks: dict[Merged, None] = {}
    for rules in dict.fromkeys(origins.rules.values()) if origins.own.kind == "scenario" else ():
        # A `define` may spell out what it copies, to be read on its own.
        blocks |= {s: None for s in rules.systems.values() if not (s.pristine or _is_from(s, path))}
        blocks |= {block: None for block in rules.blocks.values() if not block.pristine}
    redundant: dict[Place, bool] = {}
    for block in blocks:
        for name, setting in block.settings.items():
            if setting.place.statement.path == path and name in block.table:
                same = setting.replaces is not None and setting.replaces.value == setting.value
                is_scalar = block.table[name].kind in ("choice", "flag")
                redundant[setting.place] = same and is_scalar and redundant.get(setting.place, True)
    for place in filter(redundant.get, redundant):
        keyword = place.statement.keyword.word
        message = say("'{keyword}' is already {value}", keyword=keyword, value=place.word)
        yield REDUNDANT_OVERRIDE.at(place.location, message, say("this line can go"))

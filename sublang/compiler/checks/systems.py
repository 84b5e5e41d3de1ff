"""Checks on systems that are legal, but will not play as their designer hopes."""

from collections.abc import Iterator

from sublang.base.diagnostics import Diagnostic, declare
from sublang.base.text.messages import Message, say
from sublang.base.text.phrases import quote
from sublang.compiler.checks.damage_bounds import blow
from sublang.compiler.checks.event_bounds import event_bounds
from sublang.compiler.checks.registry import (
    LOADOUT,
    Verdict,
    crews,
    designed_systems,
    finds,
    unanimous,
)
from sublang.compiler.language.layer import Place
from sublang.compiler.resolve.origins import Origins
from sublang.compiler.resolve.rules import Merged
from sublang.compiler.resolve.scenario import Resolved
from sublang.rules.model.cues import Cue, events_set_off
from sublang.rules.model.scenario import Mode, System, Team
from sublang.rules.model.vocabulary import DETECTORS, PRINTED_GAUGE, SCRIPTED


def _own_place(origins: Origins, system: Merged, *parameters: str) -> Place | None:
    """Where this very file set one of the parameters, or else defined the system."""
    for name in parameters:
        if origins.is_own(setting := system.settings.get(name)):
            assert setting
            return setting.place
    return system.opener if system.opener and system.opener.path == origins.own.path else None


def _use_of(system: System) -> Cue:
    return Cue(used=system.id, enemy_used={system.id})


HARMLESS_WEAPON = declare(
    "harmless-weapon",
    "warning",
    say("A weapon does no damage, and is not declared to be for mines."),
    why=say("A crew would charge it for nothing."),
    bad="system mine {\n  damage 0\n  splash 0\n}",
    good="system mine {\n  damage 0\n  splash 0\n  on-mine destroy\n}",
)


@finds(HARMLESS_WEAPON, "event")
def _harmless_weapon(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode, _, system, merged in designed_systems(resolved):
        if system.damage is None or blow(system):
            continue
        sweeps = system.on_mine != "ignore" or (system.radius and system.splash_on_mine != "ignore")
        # A minesweeper is made on purpose; an effect that is merely inherited is an accident.
        effects = map(merged.settings.get, ("on-mine", "splash-on-mine"))
        is_sweeper = sweeps and any(map(resolved.origins.is_written, effects))
        markers = {marker.id for marker in mode.map.markers}
        shot = _use_of(system)._replace(struck_by={system.id}, blasted=markers)
        is_harmless = not is_sweeper and not events_set_off(mode, shot)
        if is_harmless and (place := _own_place(resolved.origins, merged, "damage", "splash")):
            message = say("{system} does no damage to any boat", system=quote(system.id))
            help = say("give it 'damage'; if it is only for mines, say so with 'on-mine'")
            yield HARMLESS_WEAPON.at(place.location, message, help)


HARMLESS_SPLASH = declare(
    "harmless-splash",
    "hint",
    say("A weapon's indirect hits do no damage, but must still be announced."),
    why=say("A near miss gives the enemy's place away. With 'radius 0' there is none."),
    bad="system torpedo { splash 0 }",
    good="system torpedo { radius 0 }",
)


@finds(HARMLESS_SPLASH, "event")
def _harmless_splash(resolved: Resolved) -> Iterator[Diagnostic]:
    for mode, _, system, merged in designed_systems(resolved):
        if (
            system.splash
            or not (system.damage and system.radius)
            or events_set_off(mode, Cue(struck_by={system.id}))
        ):
            continue
        splash, radius = map(merged.settings.get, ("splash", "radius"))
        # A designer who wrote the radius too wants the near miss.
        is_meant = resolved.origins.is_written(radius) or system.splash_on_mine != "ignore"
        if splash and resolved.origins.is_own(splash) and not is_meant:
            message = say("a near miss by {system} does no damage, but is still announced")
            help = say("if only a direct hit is to count, write 'radius 0'")
            message = message.fill(system=quote(system.id))
            yield HARMLESS_SPLASH.at(splash.place.location, message, help)


USELESS_SYSTEM = declare(
    "useless-system",
    "warning",
    say("A system can never do anything in this scenario."),
    why=say(
        "A hack needs something to hack, a counter something to stop, and a repair a boat that "
        "survives its first damage."
    ),
    bad="hull 1\ndefine patch like ulysses { sacrifice no }",
    good="hull 3\ndefine patch like ulysses { sacrifice no }",
)


def _why_useless(mode: Mode, system: System, team: Team) -> Message | None:
    enemy_systems = {each.id for enemy in mode.enemies(team) for each in enemy.systems}
    if system.action in SCRIPTED and not (system.notes or events_set_off(mode, _use_of(system))):
        return say("{system} does nothing: it has no 'note', and no event has 'when use' for it")
    if system.only_on and not any(map(event_bounds(mode).lies, system.only_on)):
        return say("{system} can never be used: no marker of its 'only-on' lies on the map")
    if system.only_on and not any(map(event_bounds(mode).under_boats, system.only_on)):
        return say("{system} can never be used: every cell of its 'only-on' is blocked")
    if system.action in DETECTORS and mode.is_mission:
        return say("{system} can never be used: a mission has no enemy to ask")
    if system.targets is not None and enemy_systems.isdisjoint(system.targets):
        return say("{system} can never be used: no enemy has a system that it can hack")
    if system.stops is not None and enemy_systems.isdisjoint(system.stops):
        return say("{system} can never be used: no enemy has an attack that it stops")
    if system.amount and team.hull == 1:
        return say("{system} can never be used: with 'hull 1' the first damage sinks a boat")
    others = [other for other in team.systems if other.role == "standard" and other is not system]
    if system.sacrifice and not others:
        return say("{system} can never be used: there is no standard system to give up")
    return None


@finds(USELESS_SYSTEM, *LOADOUT, "hull", "allies", "event", "map", "marker")
def _useless_system(resolved: Resolved) -> Iterator[Diagnostic]:
    origins, help = resolved.origins, say("change it, or offer other equipment")
    verdicts: list[tuple[Place, Verdict | None]] = []
    for mode, team, rules in crews(resolved):
        for system in team.systems:
            needs = system.targets, system.stops, system.amount, system.sacrifice
            if needs == (None,) * 4 and not (
                system.only_on or system.action in SCRIPTED or mode.is_mission
            ):
                continue
            offers = (p for p in rules.block().items("equipment") if p.path == origins.own.path)
            named = next((p for p in offers if p.word in (system.id, *system.aliases)), None)
            merged = rules.systems[system.id]
            if place := _own_place(origins, merged, "targets", "stops", "only-on") or named:
                reason, name = _why_useless(mode, system, team), quote(system.id)
                verdicts.append((place, (reason.fill(system=name), help) if reason else None))
    for place, verdict in unanimous(verdicts).items() if origins.own.kind == "scenario" else ():
        yield USELESS_SYSTEM.at(place.location, *verdict)


SINGLE_CHOICE = declare(
    "single-choice",
    "warning",
    say("Crews are to choose their equipment, but there is nothing to choose between."),
    why=say("One option is imposed equipment in all but name."),
    bad="define dart like asgard { range 8 }\nequipment choice dart",
    good="define dart like asgard { range 8 }\nequipment imposed dart",
)


@finds(SINGLE_CHOICE, "system", "define", "equipment")
def _single_choice(resolved: Resolved) -> Iterator[Diagnostic]:
    for _, team, rules in crews(resolved):
        setting, options = rules.block().settings.get("equipment"), team.equipment.options
        if not setting or not resolved.origins.is_own(setting):
            continue
        if setting.value.name in ("any", "choice") and len(options) + team.equipment.optional < 2:
            message = say("there is no upgrade to choose")
            help = say("define one, or write 'equipment none'")
            if options:
                (only,) = options
                message = say("{option} is the only choice", option=quote(only))
                help = say("write 'equipment imposed {option}', or add 'optional'", option=only)
            yield SINGLE_CHOICE.at(setting.place.location, message, help)


COLOUR_NOT_ON_SHEET = declare(
    "colour-not-on-sheet",
    "warning",
    say("A system is blocked by a colour that the Engineer's sheet does not have."),
    why=say("It could never break down. If that is the idea, say 'blocked-by none'."),
    bad="engineer none\nsystem drone { blocked-by red }",
    good="engineer none\nsystem drone { blocked-by none }",
)


@finds(COLOUR_NOT_ON_SHEET, "engineer")
def _colour_not_on_sheet(resolved: Resolved) -> Iterator[Diagnostic]:
    origins = resolved.origins
    for _, team, rules in crews(resolved):
        sheet = rules.blocks.get("engineer")
        if sheet and sheet.pristine:
            continue  # The printed sheet has every colour.
        panels = team.engineer.panels if team.engineer else ()
        colours = {None, *(symbol.kind for panel in panels for symbol in panel.symbols)}
        redrawn = sheet.settings["present"] if sheet else None
        for system in team.systems:
            for name in ("blocked-by", "trigger-blocked-by"):
                colour = system.blocked_by if name == "blocked-by" else system.trigger_blocked_by
                candidates = (rules.systems[system.id].settings.get(name), redrawn)
                cause = next(filter(origins.is_own, candidates), None)
                if colour not in colours and cause:
                    message = say("{system} is blocked by {colour}, but no panel has that colour")
                    message = message.fill(system=quote(system.id), colour=colour)
                    help = say("put {colour} on a panel, or give the system '{parameter} none'")
                    help = help.fill(colour=colour, parameter=name)
                    yield COLOUR_NOT_ON_SHEET.at(cause.place.location, message, help)


GAUGE_EXCEEDS_SHEET = declare(
    "gauge-exceeds-sheet",
    "hint",
    say("A gauge has more than the {boxes} boxes of the largest printed one.", boxes=PRINTED_GAUGE),
    why=say(
        "The First Mate's sheet from the box will not do; 'sublang render' prints one that does."
    ),
    bad="system silence { gauge 8 }",
    good="system silence { gauge 4 }",
)


@finds(GAUGE_EXCEEDS_SHEET)
def _gauge_exceeds_sheet(resolved: Resolved) -> Iterator[Diagnostic]:
    for _, team, rules in crews(resolved):
        for system in team.systems:
            if system.gauge > PRINTED_GAUGE:
                block = rules.block("speeds") if system.speed else rules.systems[system.id]
                setting = block.settings.get(system.speed or "gauge")
                if setting and resolved.origins.is_own(setting):
                    message = say("{gauge} boxes is more than any printed gauge has")
                    help = say("keep to {boxes}, or print your own sheets with 'sublang render'")
                    message, help = message.fill(gauge=system.gauge), help.fill(boxes=PRINTED_GAUGE)
                    yield GAUGE_EXCEEDS_SHEET.at(setting.place.location, message, help)


SPLASH_EXCEEDS_DAMAGE = declare(
    "splash-exceeds-damage",
    "hint",
    say("A near miss hurts more than a direct hit."),
    why=say("Usually 'damage' was lowered and the inherited 'splash' forgotten."),
    bad="system torpedo { splash 3 }",
    good="system torpedo { splash 2 }",
)


@finds(SPLASH_EXCEEDS_DAMAGE)
def _splash_exceeds_damage(resolved: Resolved) -> Iterator[Diagnostic]:
    for _, _, system, merged in designed_systems(resolved):
        exceeds = system.radius and (system.splash or 0) > (system.damage or 0)
        if exceeds and (place := _own_place(resolved.origins, merged, "splash", "damage")):
            message = say("{system} does {splash} on a near miss, but {damage} on a direct hit")
            message = message.fill(
                system=quote(system.id), splash=system.splash, damage=system.damage
            )
            help = say("raise 'damage' or lower 'splash'")
            yield SPLASH_EXCEEDS_DAMAGE.at(place.location, message, help)

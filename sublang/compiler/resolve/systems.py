"""A merged `system` block to a system of the model, and what can be wrong with it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache

from sublang.base.diagnostics import Diagnostic, Related, declare
from sublang.base.text.messages import joined, listing, say
from sublang.base.text.phrases import nearest, quote
from sublang.compiler.language.arguments import INVALID_VALUE
from sublang.compiler.language.layer import Place, casts_doubt
from sublang.compiler.language.parameter import Parameter, applies
from sublang.compiler.language.repeats import DUPLICATE_DEFINITION
from sublang.compiler.resolve.origins import Origins
from sublang.compiler.resolve.parameter_blocks import default_of, model_value, rows_of
from sublang.compiler.resolve.rules import Merged, Rules
from sublang.rules.model.scenario import Json, System
from sublang.rules.model.vocabulary import DETECTORS, SCRIPTED, SPEEDS, WEAPONS

DUPLICATE_GLYPH = declare(
    "duplicate-glyph",
    "error",
    say("Two markers, or two kinds of mine, are drawn with the same character."),
    why=say("Nobody could tell them apart on the map. Letter case makes no difference."),
    bad='define limpet like mine { glyph "M" }',
    good='define limpet like mine { glyph "L" }',
)
_GUN = "define gun {\n  action strike\n  gauge 3\n  aim line\n  damage 1\n}"
MISSING_PARAMETER = declare(
    "missing-parameter",
    "error",
    say("A system lacks a parameter that has no default."),
    why=say(
        "Give at least 'action' and 'gauge'; for a weapon, also 'aim' and 'damage'. 'like' "
        "copies them from another system."
    ),
    bad="define gun {\n  action strike\n  gauge 3\n}",
    good=_GUN,
)
MIN_RANGE_ABOVE_RANGE = declare(
    "min-range-above-range",
    "error",
    say("A system must travel further than it can."),
    why=say("It could never be used."),
    bad="system torpedo { min-range 5 }",
    good="system torpedo { min-range 2 }",
)
INVALID_TARGET = declare(
    "invalid-target",
    "error",
    say("A list names a system that it cannot act on."),
    why=say(
        "A hack empties the gauge of a weapon or a detector. A counter stops attacks, which come "
        "from strikes and mines. Only a weapon hits a boat, and a marker hides it only from a "
        "detector."
    ),
    bad="define virus like trident { targets silence }",
    good="define virus like trident { targets sonar }",
)

_DERIVED = ("glyph", "targets")  # They have no default in the table, and yet may be left out.
ACTS_ON = {"targets": (*WEAPONS, *DETECTORS), "stops": WEAPONS}
# For each list of systems: the actions that it takes, and what is said of any other.
_LISTS = {
    "targets": (ACTS_ON["targets"], say("{name} is no weapon or detector, so it cannot be hacked")),
    "stops": (ACTS_ON["stops"], say("{name} makes no attack, so there is nothing to stop")),
    "hit": (WEAPONS, say("{name} is no weapon, so it hits nobody")),
    "hides-from": (DETECTORS, say("{name} is no detector, so there is nothing to hide from")),
}


def actions_listed_by(keyword: str) -> tuple[str, ...]:
    """The actions of the systems that a keyword's list may name; none if it takes no list."""
    return _LISTS[keyword][0] if keyword in _LISTS else ()


@cache
def _needed(action: str | None) -> list[str]:
    rows = rows_of("system", action).values() if action else ()
    needed = [row.name for row in rows if row.default is None] or ["action", "gauge"]
    return [name for name in needed if name not in _DERIVED]


def missing_parameters(system: Merged) -> list[str]:
    return [name for name in _needed(system["action"]) if name not in system.settings]


@cache
def _rows_for(action: str, aim: str | None) -> list[tuple[str, Parameter, object]]:
    """Each field that applies, with its row and its default."""
    rows = rows_of("system", action).items()
    return [(field, row, default_of(row)) for field, row in rows if applies(row, action, aim)]


@lru_cache(maxsize=512)
def build_system(system: Merged, fast: int, slow: int) -> System | None:
    """The model's system, or None if it lacks a parameter. `with_lists` fills in its lists."""
    if missing_parameters(system):
        return None
    settings = system.settings
    fields: Json = {
        field: model_value(row, settings[row.name].value) if row.name in settings else default
        for field, row, default in _rows_for(system["action"], system.aim)
    }
    if "aim" in fields:
        fields["aim"], fields["aim_marker"] = fields["aim"]
    elif "min_range" in fields and "min-range" not in system.settings:
        fields["min_range"] = 0  # It is the boat that travels, and it may stay where it is.
    if "glyph" in fields and not fields["glyph"]:
        fields["glyph"] = next(filter(str.isalpha, system.id)).upper()
    if fields.get("blast") == "cross":
        fields |= {"splash": 0, "radius": 0, "splash_on_mine": "ignore"}
    if speed := fields["gauge"] if fields["gauge"] in SPEEDS else None:
        fields["gauge"] = fast if speed == "fast" else slow
    return System(system.id, *system.texts, system["alias"], speed=speed, **fields)


@cache
def _list_of(action: str) -> str | None:
    return next((name for name in ACTS_ON if name in rows_of("system", action)), None)


def with_lists(system: System, rules: Rules, in_play: Iterable[System]) -> System:
    """The system with its `targets` or `stops` as ids of systems that some team can use."""
    name = _list_of(system.action)
    if name is None:
        return system
    written = rules.systems[system.id][name]
    listed = set(filter(None, map(rules.system, written or ())))
    stops_all = name == "stops" and "attacks" in (written or ())

    def covers(other: System) -> bool:
        if other.action not in ACTS_ON[name]:
            return False
        if written is None:
            return other.role == "standard"
        if stops_all:
            return True
        lineage = rules.systems[other.id].lineage if other.id in rules.systems else ()
        # A hack on a standard gauge does not extend to a copy that uses the scenario gauge.
        return any(
            member.id == other.id
            or (member.id in lineage and (name == "stops" or member["role"] == other.role))
            for member in listed
        )

    ids = tuple(dict.fromkeys(other.id for other in in_play if covers(other)))
    return system._replace(targets=ids) if name == "targets" else system._replace(stops=ids)


def build_all_systems(rules: Rules) -> list[System]:
    """Every complete system, whether or not it is switched on or carried by a team."""
    speeds = rules.block("speeds")
    built = (build_system(each, speeds["fast"], speeds["slow"]) for each in rules.systems.values())
    systems = list(filter(None, built))
    return [with_lists(system, rules, systems) for system in systems]


def system_mistakes(rules: Rules, origins: Origins) -> Iterator[Diagnostic]:
    for place in rules.unknown_systems:
        yield from origins.unknown("system", place, rules.systems)
    names: dict[str, Merged] = {}
    for system in rules.systems.values():
        if not system.pristine and not casts_doubt(system.doubtful, "action", "aim"):
            yield from _mistakes_of(system, rules, origins)
        for alias in system.items("alias"):
            yield from _alias_clash(alias, system, names, rules, origins)


def _mistakes_of(system: Merged, rules: Rules, origins: Origins) -> Iterator[Diagnostic]:
    settings = system.settings
    if not system.doubtful:
        yield from _impossible_terms(system, origins)
    if missing := missing_parameters(system):
        missing = [name for name in missing if name not in system.doubtful]
        is_inherited = system.lineage and missing_parameters(rules.systems[system.lineage[0]])
        if missing and not is_inherited:
            yield _incomplete(system, missing)
        return
    action, aim = system["action"], system.aim
    least, most = system["min-range"], system["range"]
    is_known = not casts_doubt(system.doubtful, "range", "min-range")
    if is_known and applies(system.table["range"], action, aim) and most != "any" and least > most:
        blamed = origins.latest(settings.get("min-range"), settings.get("range"))
        message = say(
            "the min-range of {least} is more than the range of {most}", least=least, most=most
        )
        help = say("lower 'min-range' or raise 'range'")
        yield MIN_RANGE_ABOVE_RANGE.at(blamed.place.location, message, help)
    for place in system.items("aim") if action in WEAPONS else ():
        if place.word not in rules.markers:
            yield from origins.unknown("marker", place, rules.markers)
    for name in ACTS_ON:
        if action in system.table[name].actions and origins.is_written(settings.get(name)):
            yield from list_mistakes(name, system.items(name), rules, origins)
    yield from origins.require("track", system.items("costs"), rules.tracks, "system")
    yield from origins.require("marker", system.items("only-on"), rules.markers, "system")


def _impossible_terms(system: Merged, origins: Origins) -> Iterator[Diagnostic]:
    settings = system.settings
    is_free = (system["costs"], system["uses"], system["only-on"]) == ("none", "any", ())
    if system["gauge"] == 0 and is_free and system["action"] not in SCRIPTED:
        blamed = origins.latest(settings["gauge"], settings.get("costs"))
        message = say("'gauge' must be at least 1, or the system would have no price at all")
        help = say("give it a gauge, or limit it with 'costs', 'uses' or 'only-on'")
        yield INVALID_VALUE.at(blamed.place.location, message, help)
    has_kinds = system["action"] in system.table["kinds"].actions
    if has_kinds and system["answers"] != "one-true" and len(set(system["kinds"])) < 2:
        blamed = origins.latest(settings["kinds"], settings.get("answers"))
        message = say("a true and a false answer need two kinds")
        help = say("add one to 'kinds', or write 'answers one-true'")
        yield INVALID_VALUE.at(blamed.place.location, message, help)


def _incomplete(system: Merged, missing: list[str]) -> Diagnostic:
    assert system.opener
    action = system.settings.get("action")
    changed = action and action.replaces
    location = (action.place if action and changed else system.opener).location
    message = say(
        "{name} needs {parameters}",
        name=quote(system.id),
        parameters=listing(map(quote, missing), "and"),
    )
    lines = listing((f"'{system.table[name].synopsis}'" for name in missing), "and")
    return MISSING_PARAMETER.at(location, message, say("add {lines}", lines=lines))


def list_mistakes(
    name: str, places: Iterable[Place], rules: Rules, origins: Origins
) -> Iterator[Diagnostic]:
    actions, unfit = _LISTS[name]
    valid = [each.id for each in rules.systems.values() if each["action"] in actions]
    words = [*valid, *["attacks"] * (name == "stops")]
    choices = say("choose from {words}", words=listing(valid)) if valid else None
    for place in (each for each in places if each.word not in words):
        if (member := rules.system(place.word)) is None:
            meant = nearest(place.word, (*rules.systems, *words[len(valid) :]))
            for found in origins.unknown("system", place, words):
                if meant and meant not in words:
                    help = joined(filter(None, [unfit.fill(name=quote(meant)), choices]), "; ")
                    found = replace(found, help=help, _fix=None)
                yield found
        elif member.id not in valid and _has_clear_action(member):
            yield INVALID_TARGET.at(place.location, unfit.fill(name=quote(member.id)), choices)


def _has_clear_action(system: Merged) -> bool:
    return bool(system["action"]) and not casts_doubt(system.doubtful, "action")


def _alias_clash(
    alias: Place, system: Merged, names: dict[str, Merged], rules: Rules, origins: Origins
) -> Iterator[Diagnostic]:
    other = rules.systems.get(alias.word) or names.setdefault(alias.word, system)
    if other is system or not other.opener:
        return
    # A later `define` of the same name is reported as shadowing instead.
    if origins.rank(alias.path) >= origins.rank(other.opener.path):
        message = say(
            "{alias} already names the system {name}", alias=quote(alias.word), name=quote(other.id)
        )
        related = [] if other.builtin else [Related(say("defined here"), other.opener.location)]
        help = say("choose another alias")
        yield DUPLICATE_DEFINITION.at(alias.location, message, help, related=related)


def glyph_clashes(things: Iterable[Merged], origins: Origins) -> Iterator[Diagnostic]:
    """The errors for glyphs that markers, or one team's mines, share other than by `like`."""
    seen: dict[str, Merged] = {}
    for thing in things:
        glyph = thing.settings.get("glyph")
        if not glyph or not glyph.value:
            continue
        other = seen.setdefault(glyph.value.lower(), thing)
        theirs = other.settings["glyph"]
        if theirs.place != glyph.place:
            blamed = origins.latest(glyph, theirs)
            owner, earlier = (other, theirs) if blamed is glyph else (thing, glyph)
            message = say("{glyph} already draws {name}")
            message = message.fill(glyph=quote(blamed.value), name=quote(owner.id))
            help, related = say("choose another glyph"), origins.related(say("taken here"), earlier)
            yield DUPLICATE_GLYPH.at(blamed.place.location, message, help, related=related)

"""What a pack asks of its scenarios."""

from collections.abc import Iterator

from sublang.base.diagnostics import Diagnostic, Related, declare
from sublang.base.text.messages import listing, say
from sublang.base.text.phrases import quote
from sublang.compiler.checks.maps import is_navigable
from sublang.compiler.checks.registry import crews, distinct_crews
from sublang.compiler.checks.texts import TEXT_KEYWORDS, add_text, written_texts
from sublang.compiler.language.layer import Place
from sublang.compiler.resolve.pack import Pack, ranges_for
from sublang.compiler.resolve.scenario import Resolved


def _pack(*lines: str) -> dict[str, str]:
    return {"pack.sonar": "\n".join(["pack demos", *lines, ""])}


EMPTY_PACK = declare(
    "empty-pack",
    "warning",
    say("A pack has no scenario."),
    why=say("There is nothing to compile. A folder with a pack.sonar of its own is another pack."),
    bad='pack demos\nexclude "lagoon.sonar"',
    good="pack demos",
    beside={"lagoon.sonar": "scenario lagoon\nmap { size 10x10 }\n"},
)
DUPLICATE_SCENARIO_ID = declare(
    "duplicate-scenario-id",
    "error",
    say("Two scenarios of a pack have the same id."),
    why=say(
        "Each compiles to ID.json, so one would replace the other. It usually comes from copying "
        "a file."
    ),
    bad="scenario base\nmap { size 10x10 }",
    good="scenario demo\nmap { size 10x10 }",
    beside={**_pack(), "base.sonar": "scenario base\nmap { size 10x10 }\n"},
)
MISSING_REQUIRED_MODE = declare(
    "missing-required-mode",
    "error",
    say("A scenario has no map for a mode that its pack requires."),
    why=say("The pack promises its players that mode."),
    bad="map real-time { size 15x15 }",
    good="map real-time { size 15x15 }\nmap turn-by-turn { size 10x10 }",
    beside=_pack("require modes real-time turn-by-turn"),
)
MISSING_REQUIRED_LANGUAGE = declare(
    "missing-required-language",
    "error",
    say("A scenario's title, or another of its texts, lacks a language that its pack requires."),
    why=say("The pack promises its players that language."),
    bad='title "Fog"',
    good='title "Fog"\ntitle fr "Brume"',
    beside=_pack("require languages en fr"),
)
BANNED_EQUIPMENT = declare(
    "banned-equipment",
    "error",
    say("A team could carry a system that the pack bans."),
    why=say(
        "A pack judges scenarios and never changes them, and by default every upgrade is on offer."
    ),
    bad="equipment any",
    good="equipment none",
    beside=_pack("ban minos"),
)
BANNED_COPY = declare(
    "banned-copy",
    "warning",
    say("A team could carry a copy of a system that the pack bans."),
    why=say("A new name gets round the ban. A pack can make this an error with 'severity'."),
    bad="define shield like minos { }\nequipment imposed shield",
    good="define dart like asgard { }\nequipment imposed dart",
    beside=_pack("ban minos"),
)
STEALTH_OUT_OF_RANGE = declare(
    "stealth-out-of-range",
    "error",
    say("A map hides boats better or worse than its pack allows."),
    why=say(
        "Stealth is the mean number of cells where a boat could be after ten headings. A hunt is "
        "over at once where it is low, and drags on where it is high."
    ),
    bad="map { size 10x10 }",
    good="map {\n  size 10x10\n  island C3 H4 E6 B8 H8\n}",
    beside=_pack("require stealth 8 20"),
)


def hold_to_pack(resolved: Resolved, pack: Pack) -> Iterator[Diagnostic]:
    origins = resolved.origins
    if pack.modes and origins.drafts and not origins.doubted("map"):
        yield from _missing_modes(resolved, pack)
    if pack.languages and not origins.doubted(*TEXT_KEYWORDS):
        yield from _missing_languages(resolved, pack)
    if pack.banned and not origins.doubted("equipment", "system", "define", "team"):
        yield from _banned(resolved, pack)
        yield from _banned_copies(resolved, pack)
    if pack.stealth and not origins.doubted("movement"):
        yield from _stealth_out_of_range(resolved, pack)


def _demand(pack: Pack, name: str) -> list[Related]:
    setting = pack.layer.setting(name)
    return [Related(say("the pack says so here"), setting.place.location)] if setting else []


def _missing_modes(resolved: Resolved, pack: Pack) -> Iterator[Diagnostic]:
    related = _demand(pack, "require modes")
    for mode in pack.modes:
        if mode not in resolved.origins.drafts:
            message = say("this scenario has no {mode} map, which its pack requires", mode=mode)
            help = say("add 'map {mode} { }'; a 'map' with no mode serves both", mode=mode)
            yield MISSING_REQUIRED_MODE.at(resolved.origins.header, message, help, related=related)


def _missing_languages(resolved: Resolved, pack: Pack) -> Iterator[Diagnostic]:
    related = _demand(pack, "require languages")
    if not resolved.scenario.title:
        message = say("this scenario has no title, and its pack requires {languages}")
        message = message.fill(languages=listing(pack.languages, "and"))
        help = add_text("title", pack.languages[0])
        yield MISSING_REQUIRED_LANGUAGE.at(resolved.origins.header, message, help, related=related)
    for place, text in written_texts(resolved).items():
        if missing := [language for language in pack.languages if language not in text]:
            keyword = place.statement.keyword.word
            message = say("this {keyword} is not given in {languages}, which the pack requires")
            message = message.fill(keyword=keyword, languages=listing(missing))
            help = add_text(keyword, missing[0])
            yield MISSING_REQUIRED_LANGUAGE.at(place.location, message, help, related=related)


def _banned(resolved: Resolved, pack: Pack) -> Iterator[Diagnostic]:
    origins = resolved.origins
    banned = set(pack.banned)
    culprits: dict[Place | None, dict[str, None]] = {}
    for _, team, rules in crews(resolved):
        for system in (s for s in team.systems if not banned.isdisjoint((s.id, *s.aliases))):
            cause = rules.block().settings.get("equipment")
            if system.role != "upgrade":
                cause = rules.systems[system.id].settings.get("enabled")
            place = None
            if cause and origins.is_written(cause):
                named = (p for p in cause.items if p.word in (system.id, *system.aliases))
                place = next(named, cause.place)
            culprits.setdefault(place, {})[system.id] = None
    for place, names in culprits.items():
        location = place.location if place else origins.header
        systems = listing(map(quote, names), "and")
        message = say("a crew could carry {systems}, which the pack bans", systems=systems)
        help = say("leave it out of 'equipment', or write: system {system} { enabled no }")
        help = help.fill(system=next(iter(names)))
        yield BANNED_EQUIPMENT.at(location, message, help, related=_demand(pack, "ban"))


def _banned_copies(resolved: Resolved, pack: Pack) -> Iterator[Diagnostic]:
    origins = resolved.origins
    for _, team, rules in distinct_crews(resolved):
        banned = {system.id for system in map(rules.system, pack.banned) if system}
        for system in (rules.systems[each.id] for each in team.systems if each.id not in banned):
            model = next((name for name in system.lineage if name in banned), None)
            if model and system.opener and not system.builtin:
                message = say("{system} is a copy of {model}, which the pack bans")
                message = message.fill(system=quote(system.id), model=quote(model))
                help = say("base it on another system, or leave it out of 'equipment'")
                is_written = origins.layer_of(system.opener.path).kind == "scenario"
                location = system.opener.location if is_written else origins.header
                yield BANNED_COPY.at(location, message, help, related=_demand(pack, "ban"))


def _stealth_out_of_range(resolved: Resolved, pack: Pack) -> Iterator[Diagnostic]:
    from sublang.rules.stealth.measure import rounded, sea_of, stealth_map

    for mode in resolved.charted:
        # A mode's own range stands in for the general one, as with any qualified value.
        ranges = ranges_for(mode.id, pack.stealth)
        if not ranges or not is_navigable(mode):
            continue  # A map with no move at all has an error of its own.
        stealth = rounded(stealth_map(*sea_of(mode)).stealth or 0)
        broken = next((each for each in ranges if not each.least <= stealth <= each.most), None)
        if not broken:
            continue
        message = say("this map has no room for ten moves, and its pack requires {least} to {most}")
        if stealth:
            message = say(
                "this map has a stealth of {stealth:.1f}, and its pack requires {least} to {most}"
            )
        message = message.fill(stealth=stealth, least=broken.least, most=broken.most)
        help = say("add islands: those in mid-sea count most; 'sublang analyze' tells more")
        if stealth < broken.least:
            help = say("remove islands: those in mid-sea count most; 'sublang analyze' tells more")
        location = resolved.origins.drafts[mode.id].blocks[-1].opener.location
        related = [Related(say("the pack says so here"), broken.place.location)]
        yield STEALTH_OUT_OF_RANGE.at(location, message, help, related=related)

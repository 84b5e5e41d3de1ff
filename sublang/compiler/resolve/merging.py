"""Merges layers: what each block of a file does to the rules below it."""

from functools import lru_cache

from sublang.base import limits
from sublang.base.diagnostics import declare
from sublang.base.text.messages import Message, listing, say
from sublang.base.text.phrases import quote
from sublang.compiler.language.layer import (
    EVERYTHING,
    TOP,
    Layer,
    Place,
    Scope,
    Section,
    Setting,
    casts_doubt,
)
from sublang.compiler.language.parameter import applies
from sublang.compiler.language.repeats import DUPLICATE_STATEMENT, first_said
from sublang.compiler.resolve.notes import outdates_note
from sublang.compiler.resolve.rules import Merged, Rules
from sublang.compiler.resolve.texts import merge_notes, merge_text
from sublang.compiler.syntax.refusals import LIMIT_EXCEEDED
from sublang.rules.model.vocabulary import SPLASH_PARAMETERS

LIKE_CYCLE = declare(
    "like-cycle",
    "error",
    say("Systems are defined like each other in a circle."),
    why=say("One of them must start from a system that exists, or from nothing."),
    bad="define dart like spear { }\ndefine spear like dart { }",
    good="define dart like spear { }\ndefine spear like torpedo { }",
)
INAPPLICABLE_PARAMETER = declare(
    "inapplicable-parameter",
    "error",
    say("A parameter means nothing to this system's action or aim."),
    why=say("It would have no effect, which is surely not what was meant."),
    bad="system drone { damage 1 }",
    good="system torpedo { damage 1 }",
)
SHADOWED_DEFINITION = declare(
    "shadowed-definition",
    "warning",
    say("'define' reuses the name of an inherited system."),
    why=say(
        "The old system is replaced whole, texts and all. To change a few values, use 'system'."
    ),
    bad="define sonar like drone { gauge 2 }",
    good="system sonar { gauge 1 }",
)

_MOST = {
    "marker": (limits.MARKERS, say("this scenario has more than {limit:,} markers of its own")),
    "track": (limits.TRACKS, say("this scenario has more than {limit:,} tracks")),
    "event": (limits.EVENTS, say("this scenario has more than {limit:,} events")),
    "deck": (limits.DECKS, say("this scenario has more than {limit:,} decks")),
}
_TOO_MANY_SYSTEMS = say("this scenario has more than {limit:,} systems of its own")
_NOT_COPIED = ("title", "note", "alias")
_ABOUT_THE_FILE = ("title", "briefing", "language")


def apply_scope(rules: Rules, layer: Layer, mode: str, team: str | None) -> Rules:
    """`rules` with a file's top level, or its block for one team, laid over them."""
    scope = layer.scopes.get(team, {})
    says_nothing = all(key == TOP and not (s.settings or s.doubtful) for key, s in scope.items())
    return rules if says_nothing else _Merger(Rules(rules), layer, mode).apply(scope)


# A ruleset or a parent is merged once, however many scenarios lie on it.
apply_shared_scope = lru_cache(maxsize=512)(apply_scope)


class _Merger:
    def __init__(self, rules: Rules, layer: Layer, mode: str) -> None:
        self.rules, self.layer, self.mode = rules, layer, mode
        self.report = rules.diagnostics.append
        self.tunings: dict[str, Section] = {}

    def apply(self, scope: Scope) -> Rules:
        rules = self.rules
        definitions: dict[str, Section] = {}
        tunings: list[Section] = []
        named = {
            "marker": rules.markers,
            "track": rules.tracks,
            "event": rules.events,
            "deck": rules.decks,
        }
        for (keyword, name), section in scope.items():
            if keyword == "define":
                definitions[name] = section
            elif keyword == "system":
                tunings.append(section)
            elif keyword in named:
                named[keyword][name] = self.over(named[keyword].get(name), keyword, section)
            elif keyword == "engineer":
                self.merge_engineer(section)
            elif keyword not in ("map", "victory"):
                merged = self.merge(rules.block(keyword, name).copy(), section)
                rules.blocks[f"{keyword} {name}".strip()] = merged
        if victory := scope.get(("victory", self.mode)) or scope.get(("victory", "")):
            rules.blocks["victory"] = self.merge(Merged("victory", victory.opener), victory)
        for keyword, blocks in named.items():
            if len(blocks) <= _MOST[keyword][0]:
                continue
            counted = [b.opener for b in blocks.values() if keyword != "marker" or not b.builtin]
            for name in self.surplus(counted, *_MOST[keyword]):
                del blocks[name]
        self.merge_systems(definitions, tunings)
        return rules

    def surplus(self, openers: list[Place | None], limit: int, message: Message) -> list[str]:
        over = [opener for opener in openers[limit:] if opener]
        if over and not self.rules.overflowing:
            self.report(LIMIT_EXCEEDED.at(over[0].location, message.fill(limit=limit)))
            self.rules.overflowing = True
        return [opener.word for opener in over]

    def over(self, old: Merged | None, block: str, section: Section) -> Merged:
        """`section` laid over what earlier layers say of its block, if they have it."""
        below = old.copy() if old else Merged(block, section.opener, builtin=self.layer.builtin)
        return self.merge(below, section)

    def merge(self, merged: Merged, section: Section) -> Merged:
        settings, language = merged.settings, self.layer.language
        if not self.layer.builtin and outdates_note(section, self.mode, merged):
            del settings["note"]
        merged.doubtful |= section.doubtful
        merged.pristine &= self.layer.builtin
        # A ruleset's own title and briefing describe it, not the scenarios that use it.
        private = self.layer.kind == "ruleset" and section.key == TOP
        for name, variants in section.settings.items():
            parameter = merged.table.get(name)
            if parameter and parameter.qualifier == "language":
                old = settings.get(name)
                if parameter.repeats:
                    setting = merge_notes(variants, language, old)
                else:
                    setting = merge_text(variants, language, old, self.report)
            elif narrowed := variants.get(self.mode) or variants.get(None):
                setting, old = narrowed, settings.get(name)
                if beaten := variants.get(None) if setting.qualifier else None:
                    old = beaten._replace(replaces=old)
                if old:
                    setting = Setting(*setting[:-1], old)
            else:
                continue
            if not (private and name in _ABOUT_THE_FILE):
                settings[name] = setting
        for key, inner in section.blocks.items():
            block = self.over(merged.blocks.get(key), str(merged.table[key[0]].opens), inner)
            merged.blocks = {**merged.blocks, key: block}
        return merged

    def merge_engineer(self, section: Section) -> None:
        variants = section.settings["present"]
        if present := variants.get(self.mode) or variants.get(None):
            sheet = self.rules.blocks.pop("engineer", None)
            if present.value:
                self.rules.blocks["engineer"] = self.over(sheet, "engineer", section)

    def merge_systems(self, definitions: dict[str, Section], tunings: list[Section]) -> None:
        rules = self.rules
        if definitions:
            own = [system.opener for system in rules.systems.values() if not system.builtin]
            new = [
                section.opener for name, section in definitions.items() if name not in rules.systems
            ]
            for name in self.surplus([*own, *new], limits.SYSTEMS, _TOO_MANY_SYSTEMS):
                definitions.pop(name, None)
        defined_aliases = {
            alias: name
            for name, section in definitions.items()
            for alias in section.values("alias")
        }

        def identify(word: str) -> str | None:
            if word in definitions:
                return word
            inherited = rules.system(word)
            return defined_aliases.get(word) or (inherited.id if inherited else None)

        for section in tunings:
            if (tuned := identify(section.opener.word)) is None:
                rules.unknown_systems.append(section.opener)
            elif (first := self.tunings.setdefault(tuned, section)) is not section:
                related = [first_said(first.opener.location)]
                message = say("this file changes {name} twice", name=quote(tuned))
                location, help = section.opener.location, say("join the two blocks into one")
                self.report(DUPLICATE_STATEMENT.at(location, message, help, related=related))
        for name, section in self.tunings.items():
            if name not in definitions:
                self.tune(rules.systems[name].copy(), section)
        if definitions:
            models = {
                name: identify(section.like.word) if section.like else None
                for name, section in definitions.items()
            }
            self.define_all(definitions, models)

    def define_all(self, definitions: dict[str, Section], models: dict[str, str | None]) -> None:
        rules = self.rules
        for name, section in definitions.items():
            if rules.system(name):
                message = say("this replaces the inherited system {name}", name=quote(name))
                help = say(
                    "to change only some values, write 'system {id}'; or choose a new name", id=name
                )
                self.report(SHADOWED_DEFINITION.at(section.opener.location, message, help))
        display_order = [*rules.systems, *definitions]
        waiting = dict(definitions)
        while waiting:
            chain = [next(iter(waiting))]
            while (model := models[chain[-1]]) in waiting and model not in chain:
                chain.append(str(model))
            # A system may be made like the inherited one that it replaces.
            if model in chain and not (model == chain[-1] and model in rules.systems):
                self.report_cycle(definitions[chain[-1]], [*chain[chain.index(str(model)) :]])
                models[chain[-1]] = None
            elif (like := definitions[chain[-1]].like) and model is None:
                rules.unknown_systems.append(like)
            for name in reversed(chain):
                self.define(waiting.pop(name), rules.systems.get(models[name] or ""))
        rules.systems = {name: rules.systems[name] for name in display_order}

    def report_cycle(self, section: Section, circle: list[str]) -> None:
        assert section.like
        message = say("{names} are defined like each other in a circle")
        if len(circle) == 1:
            message = say("{names} is defined like itself")
        message = message.fill(names=listing(map(quote, circle), "and"))
        help = say("base one of them on a system that exists, such as 'like torpedo'")
        self.report(LIKE_CYCLE.at(section.like.location, message, help))

    def define(self, section: Section, model: Merged | None) -> None:
        system = Merged("system", section.opener, builtin=self.layer.builtin)
        if section.like:
            system.doubtful = model.doubtful if model else frozenset([EVERYTHING])
        if model and section.like:
            system.lineage, system.blocks = (model.id, *model.lineage), model.blocks
            system.settings = {
                name: setting for name, setting in model.settings.items() if name not in _NOT_COPIED
            }
            own_links = sum(not self.rules.systems[name].builtin for name in system.lineage[1:])
            if own_links == limits.CHAIN - 1 and not model.builtin and not model.doubtful:
                message = say(
                    "this chain of 'like' has more than {limit:,} links", limit=limits.CHAIN
                )
                self.report(LIMIT_EXCEEDED.at(section.like.location, message))
                system.doubtful = frozenset([EVERYTHING])
        copied = dict(system.settings)
        self.tune(system, section, *filter(None, [self.tunings.get(system.id)]))
        for name, setting in copied.items():
            is_spare = name in SPLASH_PARAMETERS and system["blast"] == "cross"
            has_use = applies(system.table[name], system["action"], system.aim) and not is_spare
            if not has_use and system.settings[name] is setting and not system.doubtful:
                del system.settings[name]

    def tune(self, system: Merged, *sections: Section) -> None:
        for section in sections:
            self.merge(system, section)
        self.rules.put(system)
        action, aim = system["action"], system.aim
        if casts_doubt(system.doubtful, "action", "aim") or action is None:
            return
        for section in sections:
            for name, variants in section.settings.items():
                written = variants.get(self.mode) or variants.get(None)
                if written and not applies(system.table[name], action, aim):
                    self.report_inapplicable(system, name, written)

    def report_inapplicable(self, system: Merged, name: str, written: Setting) -> None:
        parameter = system.table[name]
        cause = "aim" if system["action"] in parameter.actions else "action"
        decider = system.settings.get(cause)
        if decider is None or (decider.qualifier and not written.qualifier):
            return  # The aim is reported as missing, or the value serves the other mode.
        if cause == "aim":
            message = say(
                "'{parameter}' means nothing to {name}, whose aim is '{aim}'", aim=system.aim
            )
            help = say("remove it, or give the system the aim path, distance or line")
        else:
            message = say("'{parameter}' means nothing to {name}, whose action is '{action}'")
            help = say("remove it; it is for the action {words}", words=listing(parameter.actions))
        message = message.fill(parameter=name, name=quote(system.id), action=system["action"])
        location = written.place.statement.locate()
        self.report(INAPPLICABLE_PARAMETER.at(location, message, help))

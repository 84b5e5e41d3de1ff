"""Resolves a stack of layers into a scenario."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from sublang.base.diagnostics import Diagnostic, declare
from sublang.base.text.messages import say
from sublang.compiler.language.layer import EVERYTHING, Layer, Section
from sublang.compiler.resolve.drafts import Draft, finish, uneven_sectors
from sublang.compiler.resolve.maps import MapEditor, removes
from sublang.compiler.resolve.merging import apply_scope, apply_shared_scope
from sublang.compiler.resolve.origins import Origins
from sublang.compiler.resolve.parameter_blocks import fields_of
from sublang.compiler.resolve.rules import NO_RULES, Rules
from sublang.compiler.resolve.systems import build_all_systems
from sublang.compiler.resolve.teams import TeamBuilder, team_ids
from sublang.compiler.syntax.tree import Statement, Tree
from sublang.rules.model.geometry import Board
from sublang.rules.model.scenario import Example, Map, Mode, Movement, Scenario, System
from sublang.rules.model.vocabulary import MODES, TEXTS

MISSING_MAP = declare(
    "missing-map",
    "error",
    say("A scenario has no map, or edits one that does not exist."),
    why=say(
        "A mode can only be played if it has a map, and a map starts from a 'size' or a 'grid'."
    ),
    bad="scenario demo",
    good="scenario demo\nmap { size 10x10 }",
)

# Stands in for the map of a ruleset, and for one that could not be read.
NO_MAP = Map(Board(5, 5), 5, 5)


PrintedSystems = Mapping[str, dict[str, System]]  # Switched on or not: by id, then by mode.


class Printed(NamedTuple):
    """The game by the built-in rulesets alone: what players know before the briefing."""

    scenario: Scenario
    systems: PrintedSystems


class Stack(NamedTuple):
    layers: Sequence[Layer]  # Rulesets, parents, and last the file itself.
    rulesets: tuple[str, ...]  # The ids of the rulesets that `rules` names.
    complete: bool = True


class Script(NamedTuple):
    """An `example` block, read."""

    statement: Statement
    example: Example | None  # None if it has an error.
    lines: tuple[Statement, ...]  # Where each line of the example's script stands.
    diagnostics: list[Diagnostic]


class Resolved(NamedTuple):
    """A scenario with its origins and findings. With an error it is unfit to play or compile."""

    scenario: Scenario
    origins: Origins
    diagnostics: list[Diagnostic]  # The scripts keep their own.
    scripts: tuple[Script, ...] = ()

    @property
    def charted(self) -> list[Mode]:
        """The modes whose map was read without a mistake."""
        drafts = self.origins.drafts
        modes = [] if self.origins.doubted() else self.scenario.modes
        return [mode for mode in modes if mode.id in drafts and not drafts[mode.id].doubtful]

    @property
    def is_all_charted(self) -> bool:
        return len(self.charted) == len(self.scenario.modes)


def resolve(stack: Stack) -> Resolved:
    origins = Origins(stack.layers, complete=stack.complete)
    found: list[Diagnostic] = []
    stages = {mode: _merge(origins, mode, None) for mode in MODES}
    if any(stage[-1].overflowing for stage in stages.values()):
        origins.doubts.add(EVERYTHING)
    _draw_maps(origins, stages, found)
    ids = team_ids(stages[MODES[0]][-1], origins, found)
    modes = []
    for mode in origins.drafts or MODES:
        rules = origins.rules[mode, None] = stages[mode][-1]
        for team in ids:
            origins.rules[mode, team] = _merge(origins, mode, team, stages[mode])[-1]
        builder = TeamBuilder(mode, ids, origins)
        teams = builder.build_all()
        found += builder.found
        movement = Movement(**fields_of("movement", rules.block("movement")))
        game = _with_events(Mode(mode, NO_MAP, movement, teams), origins, found)
        if (draft := origins.drafts.get(mode)) and draft.board:
            game = game._replace(map=finish(draft, rules, game))
        modes.append(game)
    rules = origins.rules[modes[0].id, None]
    top, own = rules.block(), origins.own
    authors = own.setting("author")
    scenario = Scenario(
        id=own.id,
        language=_language(stack.layers),
        title=top["title"] or {},
        briefing=top["briefing"] or None,
        notes=top["note"] or (),
        authors=authors.value if authors else (),
        rulesets=stack.rulesets,
        data={key: setting.value for key, setting in rules.block("data").settings.items()},
        modes=tuple(modes),
    )
    return Resolved(scenario, origins, found)


def _with_events(mode: Mode, origins: Origins, found: list[Diagnostic]) -> Mode:
    rules = origins.rules[mode.id, None]
    if origins.doubted("deck"):  # Its cards may be missing.
        origins.doubts.add("event")
    if not (rules.events or rules.decks):
        return mode
    from sublang.compiler.resolve.event_mistakes import event_mistakes
    from sublang.compiler.resolve.event_rules import with_events_and_decks

    if mistakes := list(event_mistakes(rules, mode, origins)):
        found += mistakes
        origins.doubts.add("event")
    return with_events_and_decks(mode, origins)


def _merge(
    origins: Origins, mode: str, team: str | None, everyone: Sequence[Rules] = ()
) -> list[Rules]:
    """The rules after each layer. A team shares everyone's until it has a block of its own."""
    stages: list[Rules] = []
    rules = NO_RULES
    for index, layer in enumerate(origins.layers):
        apply = apply_scope if layer is origins.own else apply_shared_scope
        shares = everyone and (not index or rules is everyone[index - 1])
        rules = everyone[index] if shares else apply(rules, layer, mode, None)
        if team and team in layer.scopes:
            rules = apply(rules, layer, mode, team)
        stages.append(rules)
    return stages


def _language(layers: Sequence[Layer]) -> str:
    """The language of the last scenario that names one or has a text of its own."""
    for layer in reversed(layers):
        speaks = any(map(layer.setting, ("language", *TEXTS)))
        if layer.kind == "scenario" and speaks:
            return layer.language
    return layers[-1].language


def _draw_maps(origins: Origins, stages: dict[str, list[Rules]], found: list[Diagnostic]) -> None:
    drafts: dict[str, Draft | None] = dict.fromkeys(MODES)
    groundless: list[Section] = []
    for index, layer in enumerate(origins.layers):
        if layer.kind != "scenario":
            continue
        plain = layer.section("map")
        used = False
        for mode in MODES:
            editor = MapEditor(origins, stages[mode][index], found)
            draft = editor.apply(drafts[mode], plain) if plain else drafts[mode]
            used |= draft is not None
            if block := layer.section("map", mode):
                draft = editor.apply(draft, block)
                if draft is None and not removes(block):
                    groundless.append(block)
                elif draft and not draft.sector_size and plain and _only_sets_sectors(plain):
                    draft, used = draft._replace(sector_size=plain.plain("sector-size")), True
            drafts[mode] = draft
        if plain and not used and not removes(plain):
            groundless.append(plain)
    origins.drafts = {mode: draft for mode, draft in drafts.items() if draft}
    found += filter(None, map(uneven_sectors, origins.drafts.values()))
    if origins.doubted("map") or origins.own.kind != "scenario":
        return
    for block in groundless:
        message = say("this map has no size, and there is none before it to edit")
        help = say("start it with 'size 15x15', or draw it in a 'grid'")
        found.append(MISSING_MAP.at(block.opener.location, message, help))
        origins.doubts.add("map")
    if not origins.drafts and not groundless:
        help = say("add one, for instance: map { size 15x15 }")
        found.append(MISSING_MAP.at(origins.header, say("this scenario has no map"), help))


def _only_sets_sectors(block: Section) -> bool:
    return block.settings.keys() == {"present", "sector-size"}


def printed_rules(resolved: Resolved) -> Printed:
    return _resolve_builtin(tuple(layer for layer in resolved.origins.layers if layer.builtin))


@lru_cache
def _resolve_builtin(layers: tuple[Layer, ...]) -> Printed:
    printed = resolve(Stack([*layers, Layer(Tree("", [], [], {}, [], False))], ()))
    systems: dict[str, dict[str, System]] = {}
    for mode in MODES:
        for system in build_all_systems(printed.origins.rules[mode, None]):
            systems.setdefault(system.id, {})[mode] = system
    return Printed(printed.scenario, systems)

"""The page's forms: rows of the table of parameters, with their own and their inherited values."""

from collections.abc import Iterator

from sublang.apps.studio.story import text_field
from sublang.base.text.catalogues import translations
from sublang.compiler.language.layer import Setting
from sublang.compiler.language.parameter import Parameter
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.resolve.rules import Rules
from sublang.rules.model.scenario import Json
from sublang.rules.model.vocabulary import MODES
from sublang.tools.commands.reference import default_words
from sublang.tools.edits.blocks import common_rules, merged_block, rules_for
from sublang.tools.edits.scopes import team_ids
from sublang.tools.edits.settings import written_for
from sublang.tools.edits.source import Source
from sublang.tools.edits.texts import Texts
from sublang.tools.queries import offers
from sublang.tools.queries.subjects import Subject, named_blocks
from sublang.tools.queries.values_in_force import words_of

_KINDS = (
    "text", "texts", "letter", "glyph", "choice", "flag", "name", "names", "aim", "equipment",
    "cost",
)  # fmt: skip
_BLOCKS = (
    "scenario", "system", "marker", "track", "event", "deck", "team", "surfacing", "movement",
    "speeds",
)  # fmt: skip
_LEFT_OUT = ("alias", "allow", "teams")
FIELDS = {
    block: [
        parameter
        for parameter in BLOCKS[block].values()
        if parameter.kind in _KINDS and parameter.name not in _LEFT_OUT
    ]
    for block in _BLOCKS
}
# What a team's block holds besides its texts is set in the other forms, for that team.
FIELDS["team"] = [parameter for parameter in FIELDS["team"] if parameter.kind == "text"]


def table() -> Json:
    """The kind, choices, bounds and help of each field, which are the same for every file."""
    return {block: {row.name: _row(row) for row in rows} for block, rows in FIELDS.items()}


def _row(parameter: Parameter) -> Json:
    row = {key: getattr(parameter, key) for key in ("kind", "choices", "bounds", "refers_to")}
    row["help"] = translations(parameter.help)
    if parameter.kind == "names" and not parameter.choices:
        row["choices"] = default_words(parameter).split()  # A word that stands for many names.
    row["by_mode"] = parameter.qualifier == "mode"
    row["empty"] = parameter.empty_word
    return row


def forms(source: Source, mode: str | None, team: str | None = None) -> Iterator[Json]:
    """Each block's form with its values, for a mode and a team. An unknown one stands for all."""
    mode = mode if mode in MODES else None
    teams = team_ids(source)
    for block in FIELDS:
        named = teams if block == "team" else named_blocks(common_rules(source), block)
        for name in [""] if named is None else named:
            subject = Subject(block, name).for_team(team if team in teams else None)
            rules = next(iter(rules_for(source, mode, subject.team).values()))
            merged, form = merged_block(subject, rules), subject._asdict()
            if name:
                form["title"] = merged["title"] or {}
            if block == "system":
                form |= {"role": merged["role"], "enabled": merged["enabled"]}
            fields = (_field(source, subject, parameter, mode) for parameter in FIELDS[block])
            yield form | {"fields": list(filter(None, fields))}


def _field(source: Source, subject: Subject, parameter: Parameter, mode: str | None) -> Json | None:
    """A parameter's own and inherited values, or None if it has no effect here.

    One that this file sets is shown all the same, so that it can be taken away.
    """
    name, origins = parameter.name, source.origins
    if parameter.kind == "text":
        return text_field(Texts(source, subject.for_team(None), name))
    if parameter.kind == "texts":
        return None  # The authors are a part of the story.
    by_mode = rules_for(source, mode, subject.team)
    merged = {each: merged_block(subject, rules) for each, rules in by_mode.items()}
    own = [each.statement for each in written_for(source, subject, parameter, mode)]
    modes = [m for m in merged if offers.matters(subject, parameter, merged[m], m, origins)]
    options = {each: offers.names_for(parameter, by_mode[each]) for each in modes or merged}
    if not (own or (modes and (parameter.kind != "cost" or any(options.values())))):
        return None
    field: Json = {"name": name, "own": bool(own), "values": {}, "inherited": {}}
    layers = []
    for each in options:
        below = setting = merged[each].settings.get(name)
        while below and below.place.statement in own:
            below = below.replaces
        field["values"][each] = _words_in_force(source, subject, parameter, setting, by_mode[each])
        field["inherited"][each] = _words_in_force(source, subject, parameter, below, by_mode[each])
        layers += [origins.layer_of(below.place.path).id] if below else []
    field["from"] = " / ".join(dict.fromkeys(layers)) or None
    theirs = (
        (team, merged_block(subject, rules).settings.get(name))
        for (each, team), rules in origins.rules.items()
        if team and not subject.team and each in merged and rules is not by_mode[each]
    )
    field["teams"] = sorted({team for team, said in theirs if said and said.team})
    if parameter.refers_to:
        field["options"] = options
    if parameter.kind == "equipment":
        takers = {each: offers.scenario_system(by_mode[each]) for each in options}
        field["taken_by"] = {each: system.id for each, system in takers.items() if system}
        field["from"] = None if field["taken_by"] and not own else field["from"]
    return field if modes else field | {"idle": True}


def _words_in_force(
    source: Source, subject: Subject, parameter: Parameter, setting: Setting | None, rules: Rules
) -> list[str]:
    """A setting's value as the game takes it: an inherited offer of upgrades lapses without any."""
    if parameter.name == "swap" and not setting:
        return ["yes"]  # It is only shown where there is a choice.
    is_void = parameter.kind == "equipment" and not offers.names_for(parameter, rules)
    if is_void and not source.origins.is_written(setting):
        return ["none"]
    return words_of(setting, parameter, merged_block(subject, rules), rules)

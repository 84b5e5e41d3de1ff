"""The page's forms: rows of the table of parameters, with their own and their inherited values."""

from collections.abc import Iterator

from sublang.commands.reference import default_words
from sublang.ide.edits.blocks import common_rules, merged_block, rules_for
from sublang.ide.edits.settings import written_for
from sublang.ide.edits.source import Source
from sublang.ide.subjects import Subject, named_blocks
from sublang.ide.values_in_force import words_of
from sublang.language.parameter import Parameter, applies
from sublang.language.table import BLOCKS
from sublang.model.scenario import Json
from sublang.model.vocabulary import MODES
from sublang.text.catalogues import translations

_KINDS = ("text", "letter", "choice", "flag", "name", "names", "aim", "equipment", "cost")
# Lists of new names, and notes, are quicker typed than clicked.
_LEFT_TO_THE_SOURCE = ("note", "alias", "allow", "teams")
_BLOCKS = (
    "scenario", "system", "marker", "track", "event", "team", "surfacing", "movement", "speeds",
)  # fmt: skip
FIELDS = {
    block: [
        parameter
        for parameter in BLOCKS[block].values()
        if parameter.kind in _KINDS and parameter.name not in _LEFT_TO_THE_SOURCE
    ]
    for block in _BLOCKS
}
# What a team's block holds besides its texts is set in the other forms, for that team.
FIELDS["team"] = [parameter for parameter in FIELDS["team"] if parameter.kind == "text"]


def table() -> Json:
    """What is the same for every file."""
    return {block: {row.name: _row(row) for row in rows} for block, rows in FIELDS.items()}


def _row(parameter: Parameter) -> Json:
    row = {key: getattr(parameter, key) for key in ("kind", "choices", "bounds", "refers_to")}
    row["help"] = translations(parameter.help)
    if parameter.kind == "names" and not parameter.choices:
        row["choices"] = default_words(parameter).split()  # A word that stands for many names.
    row["empty"] = parameter.empty_word
    return row


def forms(source: Source, mode: str | None, team: str | None = None) -> Iterator[Json]:
    """For one mode or, given anything else, for both; likewise for one team or for all."""
    mode = mode if mode in MODES else None
    teams = [each.id for each in source.resolved.scenario.modes[0].teams]
    for block in FIELDS:
        named = teams if block == "team" else named_blocks(common_rules(source), block)
        for name in [""] if named is None else named:
            subject = Subject(block, name).for_team(team if team in teams else None)
            merged = merged_block(
                subject, next(iter(rules_for(source, mode, subject.team).values()))
            )
            form = subject._asdict()
            if name:
                form["title"] = merged["title"] or {}
            if block == "system":
                form |= {"role": merged["role"], "enabled": merged["enabled"]}
            yield form | {"fields": list(_fields(source, subject, mode))}


def _fields(source: Source, subject: Subject, mode: str | None) -> Iterator[Json]:
    by_mode = rules_for(source, mode, subject.team)
    language = source.resolved.scenario.language
    merged = {each: merged_block(subject, rules) for each, rules in by_mode.items()}
    teams = {
        (team, merged_block(subject, rules))
        for (each, team), rules in source.origins.rules.items()
        if team and not subject.team and each in merged and rules is not by_mode[each]
    }
    for parameter in FIELDS[subject.block]:
        name = parameter.name
        if subject.team and parameter.qualifier == "language":
            continue
        if subject.team and subject.block == "scenario" and name not in BLOCKS["team"]:
            continue
        own = [each.statement for each in written_for(source, subject, parameter, mode)]
        if subject.block == "system" and not (
            own or any(applies(parameter, each["action"], each.aim) for each in merged.values())
        ):
            continue
        field: Json = {"name": name, "own": bool(own), "values": {}, "inherited": {}}
        if parameter.kind == "cost":
            tracks = next(iter(by_mode.values())).tracks
            field["tracks"] = {name: track["title"] or {} for name, track in tracks.items()}
            if not (tracks or own):
                continue
        for each, block in merged.items():
            setting = block.settings.get(name)
            below = setting
            while below and below.place.statement in own:
                below = below.replaces
            field["values"][each] = words_of(setting, parameter, block, by_mode[each], language)
            field["inherited"][each] = words_of(below, parameter, block, by_mode[each], language)
            field["from"] = source.origins.layer_of(below.place.path).id if below else None
        theirs = ((team, block.settings.get(name)) for team, block in teams)
        field["teams"] = sorted({team for team, said in theirs if said and said.team})
        yield field

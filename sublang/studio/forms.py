"""The page's forms: rows of the table of parameters, with their own and their inherited values."""

from collections.abc import Iterator, Mapping

from sublang.commands.reference import default_words
from sublang.ide.edits.settings import merged_block, rules_for, written_for
from sublang.ide.edits.source import Source
from sublang.ide.subjects import Subject
from sublang.ide.values_in_force import words_of
from sublang.language.parameter import Parameter, applies
from sublang.language.table import BLOCKS
from sublang.model.scenario import Json
from sublang.model.vocabulary import MODES
from sublang.resolve.rules import Rules
from sublang.text.catalogues import translations

_KINDS = ("text", "letter", "choice", "flag", "name", "names", "aim", "equipment", "cost")
# Lists of new names, and notes, are quicker typed than clicked.
_LEFT_TO_THE_SOURCE = ("note", "alias", "allow", "teams")
FIELDS = {
    block: [
        parameter
        for parameter in BLOCKS[block].values()
        if parameter.kind in _KINDS and parameter.name not in _LEFT_TO_THE_SOURCE
    ]
    for block in ("scenario", "system", "marker", "surfacing", "movement", "speeds")
}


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


def forms(source: Source, mode: str | None) -> Iterator[Json]:
    """For one mode or, given anything else, for both."""
    mode = mode if mode in MODES else None
    by_mode = rules_for(source, mode)
    rules = next(iter(by_mode.values()))
    named = {"system": rules.systems, "marker": rules.markers}
    for subject in (Subject(block, name) for block in FIELDS for name in named.get(block, [""])):
        merged, form = merged_block(subject, rules), subject._asdict()
        if subject.name:
            form["title"] = merged["title"] or {}
        if subject.block == "system":
            form |= {"role": merged["role"], "enabled": merged["enabled"]}
        yield form | {"fields": list(_fields(source, subject, by_mode, mode))}


def _fields(
    source: Source, subject: Subject, by_mode: Mapping[str, Rules], mode: str | None
) -> Iterator[Json]:
    language = source.resolved.scenario.language
    merged = {each: merged_block(subject, rules) for each, rules in by_mode.items()}
    teams = {
        (team, merged_block(subject, rules))
        for (each, team), rules in source.origins.rules.items()
        if team and each in merged and rules is not by_mode[each]
    }
    for parameter in FIELDS[subject.block]:
        name = parameter.name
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

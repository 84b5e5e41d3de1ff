"""No change in a form leaves an error behind: it brings what it needs, or is declined."""

from collections.abc import Sequence

from sublang.base.diagnostics import Diagnostic
from sublang.base.text.messages import Message, joined, listing, say
from sublang.base.text.phrases import quote
from sublang.compiler.checks import game
from sublang.compiler.checks.game import MARKER_NOT_PLACED
from sublang.compiler.checks.packs import MISSING_REQUIRED_LANGUAGE
from sublang.compiler.language.arguments import INVALID_VALUE
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.resolve import equipment
from sublang.compiler.resolve.event_mistakes import NEEDS_A_BOAT
from sublang.compiler.resolve.merging import INAPPLICABLE_PARAMETER
from sublang.compiler.resolve.origins import UNKNOWN_TEAM
from sublang.compiler.resolve.systems import (
    INVALID_TARGET,
    MIN_RANGE_ABOVE_RANGE,
    missing_parameters,
)
from sublang.compiler.resolve.teams import LOSS_WITH_ENEMIES
from sublang.compiler.syntax.tree import walk
from sublang.tools.edits import blocks, drawings, events, languages, statements
from sublang.tools.edits.blocks import Found
from sublang.tools.edits.fixes import example_at, example_title
from sublang.tools.edits.settings import set_value, written_for
from sublang.tools.edits.source import Declined, Source
from sublang.tools.edits.texts import Texts
from sublang.tools.edits.titles import title_of, with_titles
from sublang.tools.queries.event_patterns import is_of_the_sea
from sublang.tools.queries.subjects import Subject
from sublang.tools.queries.values_in_force import has_use_for

# What a system starts with when it becomes a weapon.
_FIRST_VALUES = {"aim": "path", "damage": "1"}
# Each of these checks is about a line that has lost its purpose.
_NEEDLESS = (
    INAPPLICABLE_PARAMETER.name,
    equipment.SWAP_WITH_IMPOSED.name,
    equipment.EQUIPMENT_WITH_SCENARIO_SYSTEM.name,
)
_ON_OFFER = say("crews are offered this system. Take it out under “Equipment” first.")
# Reasons in the forms' terms, for findings whose own words are about the source.
_REASONS = {
    LOSS_WITH_ENEMIES.name: say(
        "only a mission can be lost like this, and here there are enemies."
    ),
    NEEDS_A_BOAT.name: say(
        "an event of the sea can have no line about a boat, and no track but one that all share."
    ),
    UNKNOWN_TEAM.name: say("the inherited rules name a team that is no longer in the game."),
    game.NO_WAY_TO_WIN.name: say(
        "a team could never win. Each side needs a way to win that it can meet, in each mode."
    ),
    game.UNREACHABLE_GOAL.name: say("no water would lead from a team’s start to its goal."),
    MIN_RANGE_ABOVE_RANGE.name: say("the least range cannot be more than the range."),
    equipment.NOT_AN_UPGRADE.name: _ON_OFFER,
    equipment.DISABLED_EQUIPMENT.name: _ON_OFFER,
    equipment.MULTIPLE_SCENARIO_SYSTEMS.name: say(
        "only one system can be the scenario’s own. Give the other one another role first."
    ),
    INVALID_TARGET.name: say(
        "another system or a marker names this one for what it does now. Take it out there first."
    ),
}
# An impossible value, by the keyword of the line that is blamed.
_IMPOSSIBLE = {
    ("sink",): say("a team would have to sink its ally. Change its ways to win first."),
    ("gauge", "costs"): say(
        "with no gauge, a system needs a cost, a limited number of uses, or markers to be used on."
    ),
    ("kinds", "answers"): say("a true and a false answer need two things that a clue may name."),
    ("start", "max"): say("a track cannot start beyond its last box."),
}


def choose(
    source: Source,
    subject: Subject,
    name: str,
    mode: str | None,
    words: Sequence[str] | None,
    *,
    drop_settings: bool = False,
    language: str = "en",
) -> Source:
    """Sets a value in those modes that have a use for it, with the values that it calls for.

    Declines if other settings would go, unless `drop_settings`: they would not come back with the
    old value.
    """
    parameter = BLOCKS[subject.block][name]
    by_mode = blocks.rules_for(source, mode, subject.team)
    merged = {each: blocks.merged_block(subject, rules) for each, rules in by_mode.items()}
    using = [each for each, block in merged.items() if has_use_for(block, parameter)]
    if words and len(using) == 1 < len(merged):
        mode = using[0]
    result = set_value(source, subject, name, mode, words)
    if name == "happens-to" and is_of_the_sea(blocks.common_rules(result).events[subject.name]):
        result = events.without_boats(result, subject, drop_settings=drop_settings)
    if subject.block == "system" and name == "action":
        for rules in blocks.rules_for(result, mode, subject.team).values():
            lacking = missing_parameters(blocks.merged_block(subject, rules))
            for each in (each for each in lacking if each in _FIRST_VALUES):
                result = set_value(result, subject, each, mode, [_FIRST_VALUES[each]])
    if parameter.kind == "glyph":
        old, new = (blocks.common_rules(s).markers[subject.name][name] for s in (source, result))
        if old and not new:
            raise Declined("conflict", say("a marker needs a letter or a sign."))
        result = result.edited(drawings.relettered(result.tree, old, new) if old else ())
    asked = result
    takes_gauge = _new_errors(source, result, equipment.EQUIPMENT_WITH_SCENARIO_SYSTEM.name)
    if subject.block == "system" and takes_gauge:
        result = set_value(result, Subject(team=subject.team), "equipment", mode, ["none"])
    tidied = _without_needless_lines(source, result)
    if not words or written_for(tidied, subject, parameter, mode):
        result = tidied
    if not drop_settings and (lost := _lost_settings(asked, result, language)):
        raise Declined("drops-settings", listing(lost, "and"))
    return result


def _lost_settings(before: Source, after: Source, language: str) -> list[Message]:
    """The settings that differ, each as its owner's title and its keyword for the page to label."""

    def settings(source: Source) -> set[tuple[Subject, str, str]]:
        said = (each for each in blocks.everything_in(source) if each.statement.body is None)
        return {
            (blocks.subject_of(source, each), each.statement.keyword.word, code(source, each))
            for each in said
        }

    def code(source: Source, found: Found) -> str:
        return statements.code_of(source.tree, found.statement)

    def path(subject: Subject, keyword: str) -> Message:
        owners = (Subject("team", subject.team), subject)
        titles = [title_of(before, each, language) for each in owners if each.name]
        return joined([*dict.fromkeys(titles), quote(keyword)], " › ")

    differing = settings(before) ^ settings(after) if after is not before else ()
    named = ((subject, word) for subject, word, _ in differing if word not in ("system", "define"))
    return sorted({path(*each) for each in named})


def settled(before: Source, after: Source, language: str, *, drop_examples: bool = False) -> Source:
    """The changed source with no new error, or else raises Declined.

    A change that mends an error may bring others to light, and is let through.
    """
    if _new_errors(before, after, MISSING_REQUIRED_LANGUAGE.name):
        after = languages.each_changed(after, Texts.completed)
    errors = after.errors_since(before)
    if not errors or before.errors_since(after):
        return after
    examples = [example_at(after, found) for found in errors]
    for found, example in zip(errors, examples, strict=True):
        if example is None:
            raise Declined("conflict", _reason(after, found, language))
    doomed = list(dict.fromkeys(filter(None, examples)))
    if not drop_examples:
        raise Declined("breaks-example", listing(map(example_title, doomed), "and"))
    return after.edited(statements.remove_all(after.tree, doomed))


def _reason(source: Source, error: Diagnostic, language: str) -> str:
    problem = with_titles(source, error.message, language)
    if error.check == MARKER_NOT_PLACED.name:
        return say("{problem}. Paint it there first.", problem=problem)
    if error.check == INVALID_VALUE.name and "parameter" in getattr(problem, "values", ()):
        return say("the teams that share a track must have the same values for it.")
    if error.check == INVALID_VALUE.name:
        # An inherited line that no longer fits is only related to the finding.
        places = {(error.path, error.line)}
        places |= {(each.location.path, each.location.line) for each in error.related[:1]}
        lines = (each for layer in source.origins.layers for each in walk(layer.tree.statements))
        said = {each.keyword.word for each in lines if (each.path, each.line) in places}
        return next((why for words, why in _IMPOSSIBLE.items() if said & {*words}), problem)
    return _REASONS.get(error.check, problem)


def _without_needless_lines(before: Source, after: Source) -> Source:
    for error in _new_errors(before, after, *_NEEDLESS):
        if found := _culprit(after, error):
            return _without_needless_lines(before, blocks.remove(after, found))
    return after


def _new_errors(before: Source, after: Source, *checks: str) -> list[Diagnostic]:
    return [found for found in after.errors_since(before) if found.check in checks]


def _culprit(source: Source, error: Diagnostic) -> Found | None:
    """The innermost statement on an error's line; None if that is a block."""
    here = [
        found
        for found in blocks.everything_in(source)
        if (found.statement.path, found.statement.line) == (error.path, error.line)
    ]
    return here[-1] if here and here[-1].statement.body is None else None

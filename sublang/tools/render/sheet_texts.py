"""The sentences beside the kit's pictures, which a hosted game's crews are given too."""

from collections.abc import Iterable, Iterator

from sublang.base.text.messages import Message, joined, listing, say, say_count
from sublang.compiler.describe.parameters import IDLE, meaning, words_of
from sublang.compiler.describe.rules import Description
from sublang.compiler.language.builtin import builtin_names, builtin_title
from sublang.compiler.resolve.notes import has_builtin_note
from sublang.rules.model.scenario import Engineer, Marker, PackInfo, Scenario, System, Team
from sublang.rules.model.vocabulary import DEFAULT_RULESET, SYMBOL_KINDS
from sublang.tools.render.own_rules import card_remarks
from sublang.tools.render.sheet_words import SheetWords

_CIRCUITS = say(
    "Symbols with the same letter form a circuit: once all are crossed out, erase them."
)
_CIRCUIT_FIRST = say("A mark that completes a circuit never does damage.")
_FULL_PANEL = say("A full panel costs 1 damage and erases the sheet. Surfacing erases it too.")


def byline(work: Scenario | PackInfo, words: SheetWords) -> str | None:
    authors = listing(work.authors, "and", len(work.authors))
    return words(say("by {names}", names=authors)) if work.authors else None


def printed_rules(scenario: Scenario, words: SheetWords) -> str | None:
    """The sentence that names the ruleset that the departures are from; None for the default."""
    names = [name for name in scenario.rulesets if name in builtin_names()]
    if not names or names[-1] == DEFAULT_RULESET:
        return None
    return words(say("Printed rules: {title}.", title=builtin_title(names[-1], words.language)))


def private_texts(words: SheetWords, team: Team) -> list[str]:
    return [words.text(text) for text in (team.briefing, *team.notes) if text]


def marker_rules(
    rules: Description, words: SheetWords, marker: Marker, remarks: Iterable[Message] = ()
) -> str:
    return words(joined([*rules.effects(marker), *remarks, *map(words.text, marker.notes)]))


def card_notes(rules: Description, words: SheetWords, system: System) -> list[str]:
    if rules.mode.is_idle(system):
        return [words(IDLE)]
    effect = [] if has_builtin_note(system) else [words(words_of(system).effect)]
    return [*effect, *map(words.text, system.notes), *card_remarks(rules, words, system)]


def readiness(system: System) -> Message:
    ready = say_count("Ready at {n:,} box", "Ready at {n:,} boxes", system.gauge)
    return ready if system.gauge else say("Needs no gauge")


def engineer_rules(words: SheetWords, sheet: Engineer) -> list[str]:
    circuits = [_CIRCUITS, _CIRCUIT_FIRST] if sheet.circuits else []
    return [words(rule) for rule in (*circuits, _FULL_PANEL)]


def breakdown_key(
    rules: Description, words: SheetWords, team: Team, sheet: Engineer
) -> dict[str, tuple[str, str]]:
    """The name and the effects of each kind of symbol on the sheet."""
    present = {symbol.kind for panel in sheet.panels for symbol in panel.symbols}
    return {
        kind: (
            words.capitalised(meaning("engineer panel", kind)),
            words(joined(_breakdown_effects(rules, team, kind))),
        )
        for kind in SYMBOL_KINDS
        if kind in present
    }


def _breakdown_effects(rules: Description, team: Team, kind: str) -> Iterator[Message]:
    used = [system.id for system in team.systems if system.blocked_by == kind]
    set_off = [system.id for system in team.systems if system.trigger_blocked_by == kind]
    names, mines = rules.equipment(used), rules.equipment(set_off)
    if kind == "radiation":
        yield say("With all of them crossed out, take 1 damage and erase the sheet.")
    elif used:
        yield say("While one is crossed out, you cannot use: {systems}.", systems=names)
        if set_off:
            yield say("Nor can you set off: {systems}.", systems=mines)
    elif set_off:
        yield say("While one is crossed out, you cannot set off: {systems}.", systems=mines)
    else:
        yield say("Stops none of your systems.")

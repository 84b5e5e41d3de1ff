"""The words of `sublang explain`."""

from collections.abc import Iterable, Iterator
from textwrap import fill, indent

from sublang.base.diagnostics import Check
from sublang.base.text.catalogues import ENGLISH, translate
from sublang.base.text.messages import joined, listing, say
from sublang.base.text.phrases import printable
from sublang.compiler.checks.discovery import all_checks, check_called
from sublang.compiler.describe.changes import system_words
from sublang.compiler.language.builtin import builtin_names, builtin_title
from sublang.compiler.language.parameter import Parameter
from sublang.compiler.language.table import BLOCKS
from sublang.rules.model.scenario import System, in_language
from sublang.rules.model.vocabulary import ACTIONS, FILE_KINDS, MODES
from sublang.tools.commands.reference import (
    builtin_systems,
    checks,
    default_words,
    inner_words,
    parameters_called,
    switched_off,
)
from sublang.tools.report.text import SEVERITY_WORDS

_WIDTH = 88
LEVEL_HEADINGS = {
    "error": say("Errors"),
    "warning": say("Warnings"),
    "hint": say("Hints"),
    "off": say("Off unless a pack turns them on"),
}
FILE_KIND_HELP = {
    "scenario": say("A game to play: a map, and any rules that differ from the ruleset."),
    "ruleset": say("Rules without a map, for scenarios to share through 'rules'."),
    "pack": say("In pack.sonar: judges the scenarios of its folder, and compiles them together."),
}
# The words of an event's lines whose meaning is not plain from their statement's help.
_MEANINGS = {
    "near": ("if near MARKER N", say("The boat is at most N cells from it, diagonals included.")),
    "meets": ("if meets MARKER MARKER", say("Some cell has both markers.")),
    "roll": (
        "if roll N",
        say(
            "A six-sided die shows N or more. Each boat rolls for itself in secret, and the sea "
            "in the open."
        ),
    ),
    "blast": ("when blast MARKER", say("The boat's explosion hits a cell of the marker directly.")),
    "enemy": ("when enemy (use SYSTEM...|surface)", say("An enemy of the boat has done this.")),
    "drawn": ("when drawn DECK", say("The event is a card of this deck, and has been drawn.")),
    "toward": (
        "move MARKER toward MARKER",
        say("Each cell takes one step on a shortest way through water to the second marker."),
    ),
}

# Lines as they stand, and rows of a name, which may be empty, with a text wrapped beside it.
_Block = list[str | tuple[str, str]]


def explainable() -> tuple[str, ...]:
    keywords = (name for table in BLOCKS.values() for name in table)
    names = [*all_checks(), *FILE_KINDS, *keywords, *builtin_systems(), *inner_words()]
    return tuple(dict.fromkeys(names))


def explain(name: str, language: str = ENGLISH) -> str | None:
    """The page with all meanings of a name, or None if it has none."""
    blocks = list(_check(check)) if (check := check_called(name)) else []
    if name in FILE_KINDS:
        blocks += [[f"{name} ID"], [("", FILE_KIND_HELP[name])], _contents(name)]
    for homes, parameter in parameters_called(name):
        blocks += _parameter(homes, parameter)
    for by_mode in builtin_systems().values():
        if name in (by_mode[MODES[0]].id, *by_mode[MODES[0]].aliases):
            blocks += _system(by_mode, language)
    if name in builtin_names():
        about = say("{title}. Its systems: {systems}.", title=builtin_title(name, language))
        systems = listing(builtin_systems(name), "and")
        blocks += [[f"rules {name}"], [("", about.fill(systems=systems))]]
        if off := listing(switched_off(name), "and"):
            blocks[-1].append(("", say("Switched off: {systems}.", systems=off)))
    if name in _MEANINGS:
        usage, meaning = _MEANINGS[name]
        blocks += [[usage], [("", meaning)]]
    if statements := inner_words().get(name):
        blocks.append([say("'{word}' is part of these statements:", word=name)])
        for parameter, homes in statements.items():
            where = say("It stands in: {blocks}", blocks=listing(homes))
            blocks.append([parameter.synopsis, ("", parameter.help), ("", where)])
    return _page(blocks, language) or None


def overview(language: str = ENGLISH) -> str:
    blocks: list[_Block] = [[say("Ask about any of these with: sublang explain NAME")]]
    for level, heading in LEVEL_HEADINGS.items():
        blocks.append([heading, *((c.name, c.summary) for c in checks() if c.level == level)])
    blocks.append([say("Statements"), *((block, ", ".join(BLOCKS[block])) for block in BLOCKS)])
    blocks.append([say("Systems"), ("", ", ".join(builtin_systems()))])
    blocks.append([say("Rulesets"), ("", ", ".join(builtin_names()))])
    return _page(blocks, language)


def shown_example(statements: str) -> str:
    """A check's example, with the bytes that make it fail spelled out."""
    text = statements.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return "\n".join(map(printable, text.split("\n")))


def _page(blocks: Iterable[_Block], language: str) -> str:
    return "\n\n".join("\n".join(_lines(block, language)) for block in blocks)


def _lines(block: _Block, language: str) -> Iterator[str]:
    names = [translate(row[0], language) for row in block if isinstance(row, tuple) and row[0]]
    margin = " " * (max(map(len, names)) + 4 if names else 2)
    for row in block:
        if isinstance(row, str):
            yield translate(row, language)
            continue
        name, text = (translate(each, language) for each in row)
        first = f"  {name}".ljust(len(margin))
        yield fill(
            text, _WIDTH, initial_indent=first, subsequent_indent=margin, break_on_hyphens=False
        )


def _check(check: Check) -> Iterator[_Block]:
    if check.level == "off":
        yield [say("{check} (off by default)", check=check.name)]
    else:
        yield [joined([check.name, " (", SEVERITY_WORDS[check.level], ")"], "")]
    yield [say("What it finds"), ("", check.summary)]
    yield [say("Why it matters"), ("", check.why)]
    yield [say("Example"), indent(shown_example(check.bad), "    ")]
    yield [say("Instead"), indent(check.good, "    ")]
    for file, text in check.beside.items():
        yield [say("With {file}", file=file), indent(text.rstrip(), "    ")]


def _contents(block: str) -> _Block:
    return [say("It takes"), *((row.name, row.help) for row in BLOCKS[block].values())]


def _parameter(blocks: list[str], parameter: Parameter) -> Iterator[_Block]:
    facts: _Block = [(say("stands in"), listing(blocks))]
    if parameter.actions != ACTIONS:
        facts.append((say("for the action"), listing(parameter.actions)))
    if parameter.bounds:
        least, most = parameter.bounds
        facts.append((say("numbers"), say("{least:,} to {most:,}", least=least, most=most)))
    if default := default_words(parameter):
        facts.append((say("default"), default))
    if parameter.qualifier == "mode":
        facts.append((say("by mode"), f"{parameter.name} {MODES[1]} ..."))
    elif parameter.qualifier:
        facts.append((say("by language"), f"{parameter.name} fr ..."))
    yield [parameter.synopsis]
    yield [("", parameter.help)]
    yield facts
    if parameter.opens in BLOCKS:
        yield _contents(str(parameter.opens))


def _system(by_mode: dict[str, System], language: str) -> Iterator[_Block]:
    system = by_mode[MODES[0]]
    values = {name: " ".join(words) for name, words in system_words(system).items()}
    boxes = ", ".join(f"{each.gauge} {mode}" for mode, each in by_mode.items())
    values["gauge"] = f"{system.speed} ({boxes})" if system.speed else boxes
    yield [f"system {system.id}: {in_language(system.title, language)}"]
    yield [("", " ".join(in_language(note, language) for note in system.notes))]
    yield [*values.items()]

"""The words of `sublang explain`."""

from collections.abc import Iterable, Iterator
from textwrap import fill, indent

from sublang.commands.reference import builtin_systems, checks, default_words, parameters_called
from sublang.describe.changes import system_words
from sublang.diagnostics import Check, all_checks, check_called
from sublang.language.parameter import Parameter
from sublang.language.table import BLOCKS
from sublang.model.scenario import System
from sublang.model.vocabulary import ACTIONS, FILE_KINDS, MODES
from sublang.project.loader import builtin_layer, builtin_names
from sublang.text.messages import listing
from sublang.text.phrases import printable

_WIDTH = 88
LEVEL_HEADINGS = {
    "error": "Errors",
    "warning": "Warnings",
    "hint": "Hints",
    "off": "Off unless a pack turns them on",
}
FILE_KIND_HELP = {
    "scenario": "A game to play: a map, and any rules that differ from the ruleset.",
    "ruleset": "Rules without a map, for scenarios to share through 'rules'.",
    "pack": "In pack.sonar: judges the scenarios of its folder, and compiles them together.",
}


def explainable() -> tuple[str, ...]:
    keywords = (name for table in BLOCKS.values() for name in table)
    return tuple(dict.fromkeys([*all_checks(), *FILE_KINDS, *keywords, *builtin_systems()]))


def explain(name: str) -> str | None:
    """All meanings of a name, or None if it has none."""
    parts = [_check(check)] if (check := check_called(name)) else []
    if name in FILE_KINDS:
        parts.append(f"{name} ID\n\n{_wrap(FILE_KIND_HELP[name])}\n\n{_contents(name)}")
    parts += [_parameter(blocks, parameter) for blocks, parameter in parameters_called(name)]
    for by_mode in builtin_systems().values():
        if name in (by_mode[MODES[0]].id, *by_mode[MODES[0]].aliases):
            parts.append(_system(by_mode))
    if name in builtin_names() and (title := builtin_layer(name).setting("title")):
        systems = listing(builtin_systems(name), "and")
        parts.append(f"rules {name}\n\n{_wrap(f'{title.value[0]}. Its systems: {systems}.')}")
    return "\n\n".join(parts) or None


def overview() -> str:
    lines = ["Ask about any of these with: sublang explain NAME"]
    for level, heading in LEVEL_HEADINGS.items():
        lines += ["", heading, *_columns((c.name, c.summary) for c in checks() if c.level == level)]
    lines += ["", "Statements", *_columns((block, ", ".join(BLOCKS[block])) for block in BLOCKS)]
    lines += ["", "Systems", _wrap(", ".join(builtin_systems()))]
    lines += ["", "Rulesets", _wrap(", ".join(builtin_names()))]
    return "\n".join(lines)


def shown_example(statements: str) -> str:
    """A check's example, with the bytes that make it fail spelled out."""
    text = statements.encode(errors="surrogateescape").decode(errors="backslashreplace")
    return "\n".join(map(printable, text.split("\n")))


def _wrap(text: str) -> str:
    return fill(text, _WIDTH, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)


def _columns(rows: Iterable[tuple[str, str]]) -> Iterator[str]:
    pairs = list(rows)
    margin = max(len(name) for name, _ in pairs) + 4
    for name, text in pairs:
        first, further = f"  {name}".ljust(margin), " " * margin
        yield fill(
            text, _WIDTH, initial_indent=first, subsequent_indent=further, break_on_hyphens=False
        )


def _check(check: Check) -> str:
    level = "off by default" if check.level == "off" else check.level
    sections = [
        f"{check.name} ({level})",
        f"What it finds\n{_wrap(check.summary)}",
        f"Why it matters\n{_wrap(check.why)}",
        f"Example\n{indent(shown_example(check.bad), '    ')}",
        f"Instead\n{indent(check.good, '    ')}",
        *(f"With {name}\n{indent(text.rstrip(), '    ')}" for name, text in check.beside.items()),
    ]
    return "\n\n".join(sections)


def _contents(block: str) -> str:
    return "It takes\n" + "\n".join(_columns((p.name, p.help) for p in BLOCKS[block].values()))


def _parameter(blocks: list[str], parameter: Parameter) -> str:
    facts: list[tuple[str, str]] = [("stands in", listing(blocks))]
    if parameter.actions != ACTIONS:
        facts.append(("for the action", listing(parameter.actions)))
    if parameter.bounds:
        facts.append(("numbers", "{:,} to {:,}".format(*parameter.bounds)))
    if default := default_words(parameter):
        facts.append(("default", default))
    if parameter.qualifier:
        example = MODES[1] if parameter.qualifier == "mode" else "fr"
        facts.append((f"by {parameter.qualifier}", f"{parameter.name} {example} ..."))
    sections = [parameter.synopsis, _wrap(parameter.help), "\n".join(_columns(facts))]
    if parameter.opens in BLOCKS:
        sections.append(_contents(str(parameter.opens)))
    return "\n\n".join(sections)


def _system(by_mode: dict[str, System]) -> str:
    system = by_mode[MODES[0]]
    values = {name: " ".join(words) for name, words in system_words(system).items()}
    boxes = ", ".join(f"{each.gauge} {mode}" for mode, each in by_mode.items())
    values["gauge"] = f"{system.speed} ({boxes})" if system.speed else boxes
    heading = f"system {system.id}: {system.title['en']}"
    notes = _wrap(" ".join(note["en"] for note in system.notes))
    return "\n\n".join([heading, notes, "\n".join(_columns(values.items()))])

"""The reference tables, from the table of parameters, the checks, the rulesets and the commands."""

import click

from sublang.apps.cli import main
from sublang.base import limits
from sublang.base.text.marks import MARKS_ON_A_LETTER
from sublang.compiler.describe.changes import system_words
from sublang.compiler.language.table import BLOCKS
from sublang.rules.model.vocabulary import ACTIONS, MODES, RESERVED
from sublang.tools.commands.explaining import LEVEL_HEADINGS
from sublang.tools.commands.reference import builtin_systems, checks, default_words

_DOCUMENTED_BLOCKS = ("scenario", "map", "marker", "system", "surfacing", "movement", "speeds")
_DOCUMENTED_BLOCKS += ("engineer", "victory", "track", "event", "deck", "pack")


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(
        "| " + " | ".join(str(c).replace("|", "\\|") for c in line) + " |\n" for line in lines
    )


def code(words):
    return ", ".join(f"`{word}`" for word in words if word)


def block_table(block):
    rows = []
    for parameter in BLOCKS[block].values():
        if parameter.name == "allow" and block not in ("scenario", "pack"):
            continue
        row = [f"`{parameter.synopsis}`", parameter.help, code([default_words(parameter)])]
        row.append(parameter.qualifier or "")
        if block == "system":
            row.insert(1, "all" if parameter.actions == ACTIONS else ", ".join(parameter.actions))
        rows.append(row)
    return table(
        ["statement", *["for"] * (block == "system"), "meaning", "default", "qualifier"], rows
    )


def limit_table():
    rows = [
        (
            "a file",
            f"{limits.FILE_BYTES >> 20} MiB, {limits.LINES:,} lines, {limits.VALUES:,} values",
        ),
        ("blocks inside each other", limits.BLOCK_DEPTH),
        ("a map", f"{limits.MAP_SIDE}x{limits.MAP_SIDE}"),
        ("a number; a radius", f"{limits.NUMBER:,}; {limits.RADIUS}"),
        ("a text; a name", f"{limits.TEXT_CHARACTERS:,}; {limits.NAME_CHARACTERS} characters"),
        ("systems; markers, besides the built-in ones", f"{limits.SYSTEMS}; {limits.MARKERS}"),
        ("`system` blocks in a file", f"{limits.SYSTEM_BLOCKS:,}"),
        ("tracks; the `max` of one", f"{limits.TRACKS}; {limits.TRACK_BOXES}"),
        (
            "events; lines in the body of one, or its `when`",
            f"{limits.EVENTS}; {limits.EVENT_LINES}",
        ),
        ("decks", limits.DECKS),
        ("symbols in a panel", limits.PANEL_SYMBOLS),
        ("examples; steps in one", f"{limits.EXAMPLES:,}; {limits.EXAMPLE_STEPS:,}"),
        ("a chain of `extends` or `like`; rulesets in `rules`", limits.CHAIN),
        ("stars in a pattern of `exclude`, where `**` is one", limits.PATTERN_STARS),
        ("a compiled scenario", f"{limits.COMPILED_BYTES >> 20} MiB"),
        ("findings shown for a file, errors first", f"{limits.DIAGNOSTICS_PER_FILE}, then a count"),
        (
            "mines set off by other blasts in a file's examples",
            f"{limits.CHAINED_EXPLOSIONS:,}, then the rest are skipped with a warning",
        ),
        (
            "lines of events run by a file's examples",
            f"{limits.PLAYED_EVENT_LINES:,}, then the rest are skipped with a warning",
        ),
        (
            "lines of events run in a playtest",
            f"{limits.TRIAL_EVENT_LINES:,} in {limits.TRIAL_ROUNDS} rounds of a trial game",
        ),
        ("accents on one letter in a PNG or a PDF", f"{MARKS_ON_A_LETTER}, with a warning"),
    ]
    return table(["what", "at most"], rows)


def system_table():
    rows = []
    for name, by_mode in builtin_systems().items():
        system = by_mode[MODES[0]]
        shown = ("role", "action", "gauge", "blocked-by", "uses")
        words = system_words(system).items()
        rest = (f"{key} {' '.join(values)}" for key, values in words if key not in shown)
        gauge = " / ".join(str(each.gauge) for each in by_mode.values())
        gauge += f" ({system.speed})" if system.speed else ""
        rows.append(
            [f"`{name}`", system.role, gauge, system.blocked_by, system.action, ", ".join(rest)]
        )
    return table(["system", "role", "gauge", "blocked by", "action", "parameters"], rows)


def check_tables():
    sections = []
    for level, heading in LEVEL_HEADINGS.items():
        rows = [(f"`{c.name}`", c.summary, c.why) for c in checks() if c.level == level]
        sections.append(
            f"## {heading}\n\n{table(['check', 'what it finds', 'why it matters'], rows)}"
        )
    return "\n".join(sections)


def command_sections():
    root, sections = click.Context(main, info_name="sublang"), []
    for name in main.list_commands(root):
        command = main.get_command(root, name)
        context = click.Context(command, root, name)
        usage = " ".join(["sublang", name, *command.collect_usage_pieces(context)])
        paragraphs = (
            " ".join(part.split()) for part in command.help.replace("\b", "").split("\n\n")
        )
        options = [
            p.get_help_record(context) for p in command.params if isinstance(p, click.Option)
        ]
        rows = [(f"`{flags}`", meaning) for flags, meaning in filter(None, options)]
        parts = [
            f"## {name}",
            f"`{usage}`",
            *paragraphs,
            *[table(["option", "meaning"], rows)] * bool(rows),
        ]
        sections.append("\n\n".join(part.strip() for part in parts) + "\n")
    return "\n".join(sections)


def generate():
    reserved = [(kind, code(words)) for kind, words in RESERVED.items() if kind != "id"]
    reserved.append(
        ("file's id", "`pack`, and Windows device names such as `con`, `aux` or `com1`")
    )
    return {
        **{f"docs/language.md#{block}": block_table(block) for block in _DOCUMENTED_BLOCKS},
        "docs/language.md#team": f"A `team` block takes {code(BLOCKS['team'])}.",
        "docs/language.md#reserved": table(["name of a", "cannot be"], reserved),
        "docs/language.md#limits": limit_table(),
        "docs/rules.md#systems": system_table(),
        "docs/checks.md#checks": check_tables(),
        "docs/commands.md#commands": command_sections(),
    }

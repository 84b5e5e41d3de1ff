import sys
from collections import Counter

import click

from sublang.apps.cli.console import PATH, print_text, progress, wants_colour
from sublang.apps.cli.language import language_for
from sublang.apps.cli.project_input import find_files, open_project, show_diagnostics
from sublang.base.diagnostics import has_errors
from sublang.base.text.catalogues import translate
from sublang.base.text.messages import Message, listing, say, say_count
from sublang.base.text.phrases import coloured, printable
from sublang.tools.report.findings import file_count

_LABELS = {
    "passed": (say("ok"), "32"),
    "failed": (say("FAILED"), "31"),
    "skipped": (say("skipped"), "33"),
}


@click.command("test")
@click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")
def command(paths: tuple[str, ...]) -> None:
    """Play the examples in files, folders and packs.

    With no PATH, those of the current folder. A file with other errors has its examples skipped.
    """
    from sublang.compiler.project.batch import examine_all, with_members

    project, names = open_project(paths)
    files = with_members(project, find_files(project, names))
    with progress(len(files), say("Playing")) as advance:
        result = examine_all(
            project, files, produce=lambda e: (e.path, e.verdicts), parallel=True, advance=advance
        )
    counts: Counter[str] = Counter()
    colour, language = wants_colour(sys.stdout), language_for(sys.stdout)
    words = {status: translate(word, language) for status, (word, _) in _LABELS.items()}
    width = max(map(len, words.values()))
    for path, verdicts in result.products:
        for line, title, status in verdicts:
            counts[status] += 1
            label = coloured(words[status].ljust(width), _LABELS[status][1], colour)
            print_text(f"{label} {printable(f'{path}:{line}  {title}')}")
    if result.diagnostics:
        print_text("", err=True)
        show_diagnostics(project, result.diagnostics)
    print_text(_summary(counts, len(files)))
    sys.exit(int(has_errors(result.diagnostics)))


def _summary(counts: Counter[str], files: int) -> Message:
    tallies = (
        say_count("{n:,} passed", "{n:,} passed", counts["passed"]),
        say_count("{n:,} failed", "{n:,} failed", counts["failed"]),
        say_count("{n:,} skipped", "{n:,} skipped", counts["skipped"]),
    )
    results = listing((each for each in tallies if each.values["n"]), "and")
    examples = say_count("{n:,} example", "{n:,} examples", counts.total())
    message = say("{examples} in {files}: {results}.") if results else say("{examples} in {files}.")
    return message.fill(examples=examples, files=file_count(files), results=results)

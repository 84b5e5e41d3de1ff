import sys
from collections import Counter

import click

from sublang.cli.console import (
    PATH,
    find_files,
    open_project,
    progress,
    show_diagnostics,
    wants_colour,
)
from sublang.diagnostics import has_errors
from sublang.text.messages import listing
from sublang.text.phrases import counted, printable

_LABELS = {"passed": ("ok", "green"), "failed": ("FAILED", "red"), "skipped": ("skipped", "yellow")}


@click.command("test")
@click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")
def command(paths: tuple[str, ...]) -> None:
    """Play the examples in files, folders and packs.

    With no PATH, those of the current folder. A file with other errors has its examples skipped.
    """
    from sublang.project.batch import examine_all

    project, names = open_project(paths)
    files = find_files(project, names)
    with progress(len(files), "Playing") as advance:
        result = examine_all(
            project, files, produce=lambda e: (e.path, e.verdicts), parallel=True, advance=advance
        )
    counts: Counter[str] = Counter()
    colour = wants_colour(sys.stdout)
    for path, verdicts in result.products:
        for line, title, status in verdicts:
            counts[status] += 1
            word, shade = _LABELS[status]
            label = click.style(f"{word:7}", shade)
            click.echo(f"{label} {printable(f'{path}:{line}  {title}')}", color=colour)
    if result.diagnostics:
        click.echo(err=True)
        show_diagnostics(project, result.diagnostics)
    parts = listing((f"{counts[status]:,} {status}" for status in _LABELS if counts[status]), "and")
    total = f"{counted(counts.total(), 'example')} in {counted(len(files), 'file')}"
    click.echo(f"{total}: {parts}." if parts else f"{total}.")
    sys.exit(int(has_errors(result.diagnostics)))

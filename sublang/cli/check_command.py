import sys

import click

from sublang.cli.console import (
    PATH,
    find_files,
    open_project,
    print_bytes,
    progress,
    say,
    wants_colour,
)
from sublang.report import FORMATS, Findings, write_report


@click.command("check")
@click.argument("paths", nargs=-1, type=PATH, metavar="[PATH]...")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(FORMATS)),
    default="full",
    help="How to report.",
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "--force-exclude", is_flag=True, help="Skip what a pack excludes, even if it is named."
)
@click.option("--stdin-filename", metavar="PATH", help="Where standard input counts as lying.")
def command(
    paths: tuple[str, ...],
    format_name: str,
    strict: bool,
    force_exclude: bool,
    stdin_filename: str | None,
) -> None:
    """Find the mistakes in files, folders and packs.

    With no PATH, checks the current folder. A compiled .json file is held against the schema.
    """
    from sublang.project.survey import survey

    project, names = open_project(paths, stdin_filename)
    files = find_files(project, names, force_exclude=force_exclude)
    with progress(len(files), "Checking") as advance:
        result = survey(project, files, parallel=True, advance=advance)
    findings = Findings(files, result.diagnostics, project.loader.lines, wants_colour(sys.stdout))
    report = write_report(format_name, findings)
    if format_name in ("full", "concise"):
        click.echo(report, nl=False, color=findings.colour)
    else:
        print_bytes(report.encode())
    (click.echo if format_name == "full" else say)(findings.summary())
    failing = ("error", "warning") if strict else ("error",)
    sys.exit(int(any(found.severity in failing for found in result.diagnostics)))

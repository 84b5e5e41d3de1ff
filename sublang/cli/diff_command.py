import os
import sys
from typing import TYPE_CHECKING

import click

from sublang.cli.console import (
    PATH,
    STDIN_NAME,
    Refusal,
    open_project,
    say,
    show_diagnostics,
    wants_colour,
)
from sublang.diagnostics import SublangError

if TYPE_CHECKING:
    from sublang.model.scenario import Scenario
    from sublang.project.pipeline import Project


@click.command("diff")
@click.argument("old", type=PATH)
@click.argument("new", type=PATH)
def command(old: str, new: str) -> None:
    """Show what changed for the players between two scenarios.

    Compares cells, parameters and texts after inheritance, however the files spell them. One of
    the two may be -, which counts as lying beside the other:

    \b
      git show HEAD:lagoon.sonar | sublang diff - lagoon.sonar
    """
    from sublang.model.comparison import compare
    from sublang.project.catalogue import builtin_systems
    from sublang.report.differences import describe

    if old == new == "-":
        raise Refusal("only one of the two can be standard input")
    beside = os.path.join(os.path.dirname(new if old == "-" else old), STDIN_NAME)
    project, names = open_project([old, new], beside)
    before, after = _scenarios(project, names)
    colour = wants_colour(sys.stdout)
    if report := describe(compare(before, after, builtin_systems()), colour=colour):
        click.echo(report, nl=False, color=colour)
    else:
        say("No difference for the players.")


def _scenarios(project: "Project", names: list[str]) -> list["Scenario"]:
    """A pack's demands are left out: last year's version need not meet them."""
    from sublang.project.severities import capped

    scenarios, errors = [], []
    for name in names:
        if project.packs.is_folder(name) or name.lower().endswith(".json"):
            raise Refusal(f"{name} is no .sonar file; name two scenarios")
        try:
            scenarios.append(project.examine_alone(name).playable().scenario)
        except SublangError as refusal:
            errors += [found for found in refusal.diagnostics if found.severity == "error"]
    if errors:
        show_diagnostics(project, capped(dict.fromkeys(errors)))
        sys.exit(1)
    return scenarios

import os
import sys

import click

from sublang.apps.cli.console import PATH, STDIN_NAME, Refusal, print_text, tell, wants_colour
from sublang.apps.cli.language import language_for
from sublang.apps.cli.project_input import load_without_pack, open_project
from sublang.base.text.messages import say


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
    from sublang.compiler.describe.comparison import compare
    from sublang.tools.commands.reference import builtin_systems
    from sublang.tools.report.differences import describe

    if old == new == "-":
        raise Refusal(say("only one of the two can be standard input"))
    beside = os.path.join(os.path.dirname(new if old == "-" else old), STDIN_NAME)
    project, names = open_project([old, new], beside)
    before, after = load_without_pack(project, names, shown={"error"})
    colour, language = wants_colour(sys.stdout), language_for(sys.stdout)
    if report := describe(
        compare(before, after, builtin_systems()), colour=colour, language=language
    ):
        print_text(report, end="")
    else:
        tell(say("No difference for the players."))

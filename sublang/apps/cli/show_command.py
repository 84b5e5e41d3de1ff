import shutil
import sys

import click

from sublang.apps.cli.console import PATH, Refusal, print_text, wants_colour
from sublang.apps.cli.language import language_for
from sublang.apps.cli.project_input import load_without_pack, open_project
from sublang.base.text.messages import say
from sublang.base.text.phrases import coloured
from sublang.rules.model.vocabulary import MODES

_PIPED_COLUMNS = 100
_STYLES = {"island": "1;32", "marker": "1;33", "faint": "2", "heading": "1"}


@click.command("show")
@click.argument("file", type=PATH)
@click.option("--mode", type=click.Choice(MODES, case_sensitive=False), help="Show only this mode.")
def command(file: str, mode: str | None) -> None:
    """Print a scenario's map and each crew's loadout.

    A map wider than the terminal is printed in strips, from west to east.
    """
    from sublang.tools.commands.showing import scenario_lines

    (scenario,) = load_without_pack(*open_project([file]), shown={"error", "warning"})
    if not (modes := [each for each in scenario.modes if mode in (None, each.id)]):
        lack = say("this scenario has no {mode} map, only a {other} one", mode=mode)
        raise Refusal(lack.fill(other=scenario.modes[0].id))
    colour = wants_colour(sys.stdout)

    def paint(text: str, role: str) -> str:
        return coloured(text, _STYLES[role] if role else None, colour)

    columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else _PIPED_COLUMNS
    print_text("\n".join(scenario_lines(scenario, modes, columns, paint, language_for(sys.stdout))))

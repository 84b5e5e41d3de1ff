import json
import sys

import click

from sublang.apps.cli.console import PATH, Refusal, print_bytes
from sublang.apps.cli.project_input import open_project, reporting_errors, with_mode
from sublang.base.text.messages import say
from sublang.rules.model.vocabulary import MODES


@click.command("referee")
@click.argument("file", type=PATH)
@click.option("--mode", type=click.Choice(MODES), help="By default turn-by-turn, if there is one.")
@click.option("--seed", type=int, metavar="N", help="Draw the same first team each time.")
def command(file: str, mode: str | None, seed: int | None) -> None:
    """Host one game for a frontend, a JSON object a line.

    FILE is a scenario, as a source or compiled. Requests come on standard input, and each gets
    one reply on standard output. 'sublang schema game' describes both.
    """
    from sublang.apps.cli.render_input import read_printable
    from sublang.tools.hosting.lines import replies
    from sublang.tools.hosting.session import Session

    if file == "-":
        raise Refusal(say("standard input is for the requests; name a file"))
    project, _ = open_project([file])
    with reporting_errors(project):
        scenarios, pack, _ = read_printable(project, file)
        if pack:
            raise Refusal(say("{path} is a pack or a folder; name a scenario in it", path=file))
        (scenario,) = with_mode(scenarios, mode)
        session = Session(scenario, mode, seed)
    for reply in replies(session, sys.stdin.buffer):
        print_bytes(f"{json.dumps(reply)}\n".encode())

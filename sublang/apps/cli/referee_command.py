import json
import sys
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from sublang.apps.cli.console import PATH, Refusal, print_bytes, print_text, progress
from sublang.apps.cli.project_input import open_project, reporting_errors, with_mode
from sublang.base.text.messages import say, say_count
from sublang.rules.model.vocabulary import MODES, REAL_TIME

if TYPE_CHECKING:
    from sublang.rules.model.scenario import Scenario
    from sublang.tools.hosting.comparison import Trial

_MOST_GAMES, _LONGEST_TIMEOUT = 100_000, 24 * 60 * 60


@click.command("referee")
@click.argument("file", type=PATH)
@click.option(
    "--mode",
    type=click.Choice(MODES),
    help="By default turn-by-turn, if there is one; with --against, each mode in turn.",
)
@click.option(
    "--seed",
    type=int,
    metavar="N",
    help="Draw the same first team each time; with --against, the seed of the first game.",
)
@click.option("--against", metavar="COMMAND", help="Test the host that this command starts.")
@click.option(
    "--games",
    type=click.IntRange(1, _MOST_GAMES),
    default=20,
    show_default=True,
    metavar="N",
    help="With --against: the games to play.",
)
@click.option("--live", is_flag=True, help="With --against: play live games.")
@click.option(
    "--timeout",
    type=click.IntRange(1, _LONGEST_TIMEOUT),
    default=30,
    show_default=True,
    metavar="SECONDS",
    help="With --against: how long to wait for each line.",
)
def command(
    file: str,
    mode: str | None,
    seed: int | None,
    against: str | None,
    games: int,
    live: bool,
    timeout: int,
) -> None:
    """Host games for a frontend, a JSON object a line, or test another host.

    FILE is a scenario, as a source or compiled. Requests come on standard input, and each gets
    one reply on standard output. 'sublang schema game' describes both.

    With --against, seeded games are played on both hosts, and the first view that differs is named.
    """
    from sublang.apps.cli.render_input import read_printable
    from sublang.tools.hosting.lines import replies
    from sublang.tools.hosting.session import Session

    if file == "-":
        raise Refusal(say("standard input is for the requests; name a file"))
    for name in ("games", "live", "timeout") if against is None else ():
        if click.get_current_context().get_parameter_source(name) != ParameterSource.DEFAULT:
            raise Refusal(say("{option} is only for --against", option=f"--{name}"))
    if live and (mode := mode or REAL_TIME) != REAL_TIME:
        raise Refusal(say("only a game in real time can be live"))
    project, _ = open_project([file])
    with reporting_errors(project):
        scenarios, pack, _ = read_printable(project, file)
        if pack:
            raise Refusal(say("{path} is a pack or a folder; name a scenario in it", path=file))
        with_mode(scenarios, mode)  # Only for its refusal: a request may ask for the other mode.
    (scenario,) = scenarios
    if against is None:
        for reply in replies(Session(scenario, mode, seed), sys.stdin.buffer):
            print_bytes(f"{json.dumps(reply)}\n".encode())
        return
    from sublang.tools.hosting.comparison import trials

    modes = [mode] if mode else [each.id for each in scenario.modes]
    planned = trials(games, 1 if seed is None else seed, modes, live=live)
    _test_host(scenario, against, timeout, planned)


def _test_host(scenario: "Scenario", against: str, timeout: int, trials: list["Trial"]) -> None:
    from sublang.tools.hosting.comparison import ViewsDiffer, compare
    from sublang.tools.hosting.foreign_host import HostFailure, started
    from sublang.tools.hosting.session import Session

    ours, views = Session(scenario), 0
    try:
        with (
            started(against, scenario, timeout) as theirs,
            progress(len(trials), say("Comparing")) as advance,
        ):
            for trial in trials:
                views += compare(ours, theirs, trial)
                advance()
    except HostFailure as failure:
        raise Refusal(failure.message) from None
    except ViewsDiffer as difference:
        print_text(difference.message)
        raise SystemExit(1) from None
    message = say_count(
        "The hosts agree on all {views:,} views of {n:,} game.",
        "The hosts agree on all {views:,} views of {n:,} games.",
        len(trials),
    )
    print_text(message.fill(views=views))

import os
import sys

import click

from sublang.analysis.figures import DEFAULT_ROUTES, MOST_ROUTES
from sublang.cli.console import PATH, Refusal, progress, wants_colour, write_result
from sublang.cli.project_input import load_without_pack, open_project
from sublang.model.vocabulary import MODES, SUFFIX
from sublang.text.messages import say

_FORMATS = {".txt": "text", ".json": "json", ".svg": "svg"}


def _format_for(out: str | None, asked: str | None) -> str:
    suffix = os.path.splitext(out or "")[1].lower()
    if suffix == SUFFIX:
        raise Refusal(say("{path} would be a source file; give the report another name", path=out))
    if asked or not suffix:
        return asked or "text"
    if suffix not in _FORMATS:
        message = say("a report cannot be a {suffix} file; end its name in .svg, .json or .txt")
        raise Refusal(message.fill(suffix=suffix))
    return _FORMATS[suffix]


@click.command("analyze")
@click.argument("file", type=PATH)
@click.option(
    "--format",
    "asked",
    type=click.Choice(list(_FORMATS.values()), case_sensitive=False),
    help="By default text, or what the name of OUT says.",
)
@click.option("-o", "--output", "out", type=PATH, metavar="OUT", help="A file for the report.")
@click.option("--mode", type=click.Choice(MODES, case_sensitive=False), help="Only this mode.")
@click.option(
    "--routes",
    type=click.IntRange(1, MOST_ROUTES),
    default=DEFAULT_ROUTES,
    show_default=True,
    metavar="N",
    help="Random routes for the curve past move 10.",
)
@click.option("--seed", type=int, default=0, metavar="N", help="Draws other random routes.")
def command(
    file: str, asked: str | None, out: str | None, mode: str | None, routes: int, seed: int
) -> None:
    """Tell how a map will play: hiding, starts, traps and equipment.

    Stealth is the mean number of cells where a boat could be once it has announced ten headings.
    The published 15x15 maps have 21 to 66.
    """
    from sublang.analysis.report import analyze_modes, progress_steps

    kind = _format_for(out, asked)
    (scenario,) = load_without_pack(*open_project([file]), shown={"error", "warning"})
    if not (modes := [each for each in scenario.modes if mode in (None, each.id)]):
        raise Refusal(say("this scenario has no {mode} map", mode=mode))
    with progress(progress_steps(modes, routes), say("Sailing")) as advance:
        reports = analyze_modes(modes, routes, seed, advance)
    if kind == "json":
        from sublang.analysis.records import report_record
        from sublang.document.serialising import encode

        result = encode(report_record(scenario.id, reports, routes, seed))
    elif kind == "svg":
        from sublang.analysis.picture import report_svg

        result = report_svg(scenario, reports).encode()
    else:
        from sublang.analysis.text import report_text

        colour = out in (None, "-") and wants_colour(sys.stdout)
        result = report_text(scenario, reports, colour=colour).encode()
    write_result(result, out)

import os
import sys

import click

from sublang.apps.cli.console import (
    PATH,
    Refusal,
    progress,
    require_outputs,
    wants_colour,
    write_result,
)
from sublang.apps.cli.language import language_for
from sublang.apps.cli.project_input import (
    load_without_pack,
    open_project,
    scenario_files,
    with_mode,
)
from sublang.base.text.messages import say
from sublang.rules.model.vocabulary import MODES, SUFFIX
from sublang.rules.stealth.figures import DEFAULT_ROUTES, MOST_ROUTES

_FORMATS = {".txt": "text", ".json": "json", ".svg": "svg"}


def _format_for(out: str | None, asked: str | None) -> str:
    """The report's format: the one asked for, or else the one that the output's name implies."""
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
@click.argument("paths", type=PATH, nargs=-1, required=True, metavar="PATH...")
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
    paths: tuple[str, ...],
    asked: str | None,
    out: str | None,
    mode: str | None,
    routes: int,
    seed: int,
) -> None:
    """Measure the maps of a scenario or a pack: hiding, starts, traps and reach.

    Stealth is the mean number of cells where a boat could be once it has announced ten headings.
    The published 15x15 maps have 21 to 66. For who wins, see 'sublang playtest'.
    """
    from sublang.tools.analysis.report import analyze_modes, progress_steps

    kind = _format_for(out, asked)
    project, names = open_project(paths)
    files = scenario_files(project, names)
    is_single = files == names[:1]
    if kind == "svg" and len(files) > 1:
        raise Refusal(say("a picture shows one scenario; name its file"))
    scenarios = with_mode(load_without_pack(project, files, shown={"error", "warning"}), mode)
    require_outputs(out)
    steps = sum(progress_steps(each.modes, routes) for each in scenarios)
    with progress(steps, say("Sailing")) as advance:
        measured = [(each, analyze_modes(each.modes, routes, seed, advance)) for each in scenarios]
    result: bytes | str
    language = language_for(sys.stdout)
    if kind == "json":
        from sublang.compiler.document.serialising import encode
        from sublang.tools.analysis.analysis_json import analyses_as_json, analysis_as_json

        records = [analysis_as_json(each.id, reports, routes, seed) for each, reports in measured]
        result = encode(records[0] if is_single else analyses_as_json(records))
    elif kind == "svg":
        from sublang.tools.analysis.picture import report_svg

        result = report_svg(*measured[0], language).encode()
    else:
        from sublang.tools.analysis.text import report_text

        colour = out in (None, "-") and wants_colour(sys.stdout)
        last = measured[-1][0]
        texts = (
            report_text(*each, colour=colour, language=language, closes=each[0] is last)
            for each in measured
        )
        result = "\n".join(texts)
    write_result(result, out)

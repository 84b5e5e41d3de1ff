import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from sublang.apps.cli.console import (
    PATH,
    Refusal,
    print_text,
    require_outputs,
    tell,
    translate_for_stderr,
    write_result,
)
from sublang.apps.cli.extras import needing_extra
from sublang.apps.cli.project_input import open_project, reporting_errors, show_diagnostics
from sublang.base.text.catalogues import languages
from sublang.base.text.messages import listing, say, say_count
from sublang.base.text.phrases import quote
from sublang.rules.model.scenario import Scenario
from sublang.rules.model.vocabulary import MODES, SHEETS

_FORMATS = (".svg", ".png", ".pdf")
# English, then the language that the game was made in, then the others.
_LANGUAGES = tuple(dict.fromkeys(("en", "fr", *languages())))
_PATIENCE = 2  # Seconds.


def _sheet_names(context: click.Context, option: click.Parameter, lists: list[str]) -> list[str]:
    choice = click.Choice(SHEETS, case_sensitive=False)
    names = (name for each in lists for name in each.replace(",", " ").split() or [each])
    return [choice.convert(name, option, context) for name in names]


@click.command("render")
@click.argument("path", type=PATH)
@click.option(
    "-o",
    "--output",
    "out",
    type=PATH,
    metavar="OUT",
    required=True,
    help="A .svg or .png file for the map, or a .pdf file for the sheets.",
)
@click.option(
    "--mode",
    type=click.Choice(MODES, case_sensitive=False),
    help="By default a picture shows the first mode, and a PDF has all.",
)
@click.option(
    "--language", metavar="TAG", help=f"{listing(_LANGUAGES)}; by default the scenario's own."
)
@click.option(
    "--paper",
    type=click.Choice(("a4", "letter", "a3"), case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of a PDF's pages.",
)
@click.option(
    "--sheets",
    metavar="LIST",
    multiple=True,
    callback=_sheet_names,
    help=f"Only these sheets, with commas between: {', '.join(SHEETS)}.",
)
@click.option(
    "--team", "teams", metavar="ID", multiple=True, help="Only this crew's sheets; may be repeated."
)
def command(
    path: str,
    out: str,
    mode: str | None,
    language: str | None,
    paper: str,
    sheets: list[str],
    teams: tuple[str, ...],
) -> None:
    """Draw a map as a sea chart, or print the sheets to play with.

    PATH is a scenario, a pack or folder, or a compiled .json file. A PDF has the briefing and
    every crew's sheets and cards; a pack becomes one booklet.
    """
    from sublang.apps.cli.render_input import read_printable
    from sublang.tools import render

    kind = ".svg" if out == "-" else os.path.splitext(out)[1].lower()
    if kind not in _FORMATS:
        wrong = say("the name after -o must end in {suffixes}, unlike {name}", name=quote(out))
        raise Refusal(wrong.fill(suffixes=listing(_FORMATS)))
    if (sheets or teams) and kind != ".pdf":
        raise Refusal(say("--sheets and --team choose pages of a kit, so name a .pdf after -o"))
    project, (name,) = open_project([path])
    with reporting_errors(project):
        scenarios, pack, diagnostics = read_printable(project, name)
    show_diagnostics(project, diagnostics)
    if pack and kind != ".pdf":
        wrong = say("a picture shows one map; name one scenario of {pack}, or a .pdf after -o")
        raise Refusal(wrong.fill(pack=name))
    if pack and mode:
        scenarios = _in_mode(scenarios, mode)
    _check_language(scenarios, language)
    require_outputs(out)
    label = say_count("Typesetting {n:,} scenario", "Typesetting {n:,} scenarios", len(scenarios))
    try:
        with needing_extra("print", say("Making a {format} file", format=kind[1:].upper())):
            if kind == ".pdf":
                with _waiting(label):
                    result = render.kit_pdf(
                        scenarios,
                        mode,
                        language,
                        paper=paper,
                        pack=pack,
                        warn=warn_of_missing_letters,
                        sheets=sheets or SHEETS,
                        teams=teams,
                    )
            elif kind == ".png":
                result = render.map_png(scenarios[0], mode, language, warn=warn_of_missing_letters)
            else:
                result = render.map_svg(scenarios[0], mode, language).encode()
    except render.CannotRender as problem:
        raise Refusal(problem.args[0]) from None
    write_result(result, out)


def warn_of_missing_letters(letters: list[str]) -> None:
    named = listing(map(quote, letters), "and", most=8)
    warning = say("warning: no font on this computer has {named}; empty boxes are printed instead")
    tell(warning.fill(named=named))
    tell(say("   = help: install a font that has them, such as one of the Noto family"))


@contextmanager
def _waiting(label: str) -> Iterator[None]:
    """Counts the seconds on a terminal, since Typst tells nothing of its progress."""
    done, started = threading.Event(), time.monotonic()

    def count() -> None:
        shown = ""
        while sys.stderr.isatty() and not done.wait(1 if shown else _PATIENCE):
            shown = f"{translate_for_stderr(label)}: {time.monotonic() - started:.0f} s"
            print_text("", err=True, end=f"\r{shown}")
        print_text("", err=True, end=f"\r{' ' * len(shown)}\r" if shown else "")

    (clock := threading.Thread(target=count)).start()
    try:
        yield
    finally:
        done.set()
        clock.join()


def _in_mode(scenarios: list[Scenario], mode: str) -> list[Scenario]:
    """The scenarios that have this mode. Tells which ones the booklet leaves out."""
    if not (kept := [each for each in scenarios if each.mode(mode)]):
        raise Refusal(say("no scenario here has a {mode} map", mode=mode))
    if left_out := listing((each.id for each in scenarios if not each.mode(mode)), "and"):
        tell(say("Left out, for lack of a {mode} map: {ids}.", mode=mode, ids=left_out))
    return kept


def _check_language(scenarios: list[Scenario], language: str | None) -> None:
    from sublang.tools.render.sheet_words import primary

    if language is None or primary(language) in _LANGUAGES:
        return
    written, tag = {primary(tag) for each in scenarios for tag in each.title}, quote(language)
    if primary(language) not in written:
        wrong = say("there are no texts in the language {tag}; choose {choices}", tag=tag)
        raise Refusal(wrong.fill(choices=listing([*_LANGUAGES, *sorted(written - {*_LANGUAGES})])))
    tell(say("The scenario's texts are in {tag}; the sheets' own words stay English.", tag=tag))

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from sublang.cli.console import (
    PATH,
    Refusal,
    open_project,
    reporting_errors,
    show_diagnostics,
    tell,
    write_result,
)
from sublang.cli.extras import needing_extra
from sublang.model.vocabulary import MODES
from sublang.text.messages import listing
from sublang.text.phrases import counted, quote

if TYPE_CHECKING:
    from sublang.cli.render_input import Printable

_FORMATS = (".svg", ".png", ".pdf")
_PATIENCE = 2  # Seconds.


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
@click.option("--language", metavar="TAG", help="en, fr or de; by default the scenario's own.")
@click.option(
    "--paper",
    type=click.Choice(("a4", "letter"), case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of a PDF's pages.",
)
def command(path: str, out: str, mode: str | None, language: str | None, paper: str) -> None:
    """Draw a map as a sea chart, or print the sheets to play with.

    PATH is a scenario, a pack or folder, or a compiled .json file. A PDF has the briefing and
    every crew's sheets and cards; a pack becomes one booklet.
    """
    from sublang import render
    from sublang.cli.render_input import read_printable

    kind = ".svg" if out == "-" else os.path.splitext(out)[1].lower()
    if kind not in _FORMATS:
        raise Refusal(f"the name after -o must end in {listing(_FORMATS)}, unlike {quote(out)}")
    project, (name,) = open_project([path])
    with reporting_errors(project):
        found = read_printable(project, name)
    show_diagnostics(project, found.diagnostics)
    if found.pack and kind != ".pdf":
        raise Refusal(f"a picture shows one map; name one scenario of {name}, or a .pdf after -o")
    documents = _in_mode(found, mode)
    _check_language(documents, language)
    try:
        with needing_extra("print", f"Making a {kind[1:].upper()} file"):
            if kind == ".pdf":
                with _waiting(f"Typesetting {counted(len(documents), 'scenario')}"):
                    result = render.kit_pdf(
                        documents, mode, language, paper=paper, pack=found.pack, warn=_warn
                    )
            elif kind == ".png":
                result = render.map_png(documents[0], mode, language, warn=_warn)
            else:
                result = render.map_svg(documents[0], mode, language).encode()
    except render.CannotRender as problem:
        raise Refusal(str(problem)) from None
    write_result(result, out)


def _warn(letters: list[str]) -> None:
    named = listing(map(quote, letters), "and", most=8)
    tell(f"warning: no font on this computer has {named}; empty boxes are printed instead")
    tell("   = help: install a font that has them, such as one of the Noto family")


@contextmanager
def _waiting(label: str) -> Iterator[None]:
    """Typst tells nothing of how far it is, so a terminal sees the seconds go by."""
    done, started = threading.Event(), time.monotonic()

    def count() -> None:
        shown = ""
        while sys.stderr.isatty() and not done.wait(1 if shown else _PATIENCE):
            shown = f"{label}: {time.monotonic() - started:.0f} s"
            click.echo(f"\r{shown}", nl=False, err=True)
        click.echo(f"\r{' ' * len(shown)}\r" if shown else "", nl=False, err=True)

    (clock := threading.Thread(target=count)).start()
    try:
        yield
    finally:
        done.set()
        clock.join()


def _in_mode(found: "Printable", mode: str | None) -> list[dict[str, Any]]:
    """A booklet leaves out the scenarios that lack the mode."""
    if not (found.pack and mode):
        return found.documents
    kept = [each for each in found.documents if any(m["id"] == mode for m in each["modes"])]
    if not kept:
        raise Refusal(f"no scenario here has a {mode} map")
    ids = {each["id"] for each in kept}
    if left_out := [each["id"] for each in found.documents if each["id"] not in ids]:
        tell(f"Left out, for lack of a {mode} map: {listing(left_out, 'and')}.")
    return kept


def _check_language(documents: list[dict[str, Any]], language: str | None) -> None:
    from sublang.render.wording import LANGUAGES, primary

    if language is None or primary(language) in LANGUAGES:
        return
    written = {primary(tag) for document in documents for tag in document["title"]}
    if primary(language) not in written:
        choices = listing([*LANGUAGES, *sorted(written.difference(LANGUAGES))])
        raise Refusal(f"there are no texts in the language {quote(language)}; choose {choices}")
    tell(f"The scenario's texts are in {quote(language)}; the sheets' own words stay English.")

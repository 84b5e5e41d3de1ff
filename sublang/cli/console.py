"""What commands share: input, output, progress and exit status."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import IO, TYPE_CHECKING, Any

import click

from sublang import limits
from sublang.diagnostics import Diagnostic, SublangError
from sublang.text.messages import Message, say
from sublang.text.phrases import cause_of, printable

if TYPE_CHECKING:
    from sublang.project.pipeline import Project

STDIN_NAME = "<stdin>"
_PATIENCE = 0.5  # Seconds before a run counts as long.

# Not checked by click, so that an unreadable file is a finding among the others.
PATH = click.Path(allow_dash=True, readable=False)


class Refusal(click.ClickException):
    """Wrong usage, nothing to read, or nowhere to write."""

    exit_code = 2

    def __init__(self, message: Message) -> None:
        super().__init__(message)

    def show(self, file: IO[Any] | None = None) -> None:
        tell(say("error: {message}", message=self.message))


def cannot_write(path: str, error: OSError) -> Refusal:
    return Refusal(say("cannot write {path}: {reason}", path=path, reason=cause_of(error)))


def require_absent(path: str) -> None:
    if os.path.lexists(path):
        raise Refusal(say("{path} already exists; add --force to replace it", path=path))


def file_in(out: str, name: str) -> str:
    """`out` itself, or if that is a folder the file of that name in it."""
    return os.path.join(out, name) if os.path.isdir(out) or out.endswith(("/", os.sep)) else out


def tell(message: Message, margin: str = "") -> None:
    """A line on standard error, beside the result."""
    click.echo("\n".join(margin + printable(line) for line in message.split("\n")), err=True)


def wants_colour(stream: IO[str]) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def print_bytes(data: bytes) -> None:
    """A result that is UTF-8 with LF, whatever the terminal's encoding."""
    click.echo(data, nl=False)


def open_project(
    paths: Sequence[str], stdin_name: str | None = None
) -> tuple["Project", list[str]]:
    """A project in which `-` is standard input, and the paths as it knows them."""
    from sublang.project.pipeline import Project

    sources = {}
    if "-" in paths:
        name = stdin_name or STDIN_NAME
        sources[name] = sys.stdin.buffer.read(limits.COMPILED_BYTES + 1)
        paths = [name if path == "-" else path for path in paths]
    project = Project(sources)
    for path in paths:
        if not project.loader.exists(path):
            raise Refusal(say("there is no file or folder {path}", path=path))
    return project, list(paths)


def find_files(
    project: "Project", paths: Sequence[str], *, force_exclude: bool = False
) -> list[str]:
    """The files that some paths stand for; by default, those of the current folder."""
    from sublang.project.batch import discover

    paths = paths or [os.curdir]
    if not (files := discover(project, paths)) and not project.packs.unreadable:
        raise Refusal(say("there is no .sonar file in {paths}", paths=", ".join(paths)))
    return discover(project, files, force_exclude=True) if force_exclude else files


def show_diagnostics(project: "Project", diagnostics: Iterable[Diagnostic]) -> None:
    """On standard error, for commands whose result is something else."""
    from sublang.report import Findings, write_report

    colour = wants_colour(sys.stderr)
    findings = Findings((), list(diagnostics), project.loader.lines, colour)
    click.echo(write_report("full", findings), nl=False, err=True, color=colour)


@contextmanager
def reporting_errors(project: "Project") -> Iterator[None]:
    """Shows the diagnostics of a SublangError, and exits with 1."""
    try:
        yield
    except SublangError as error:
        show_diagnostics(project, error.diagnostics)
        raise click.exceptions.Exit(1) from None


def write_result(data: bytes, out: str | None, *, replace: bool = True) -> None:
    """To a file, atomically, or to standard output."""
    from sublang.project.saving import write_atomically

    if out is None or out == "-":
        return print_bytes(data)
    if not replace:
        require_absent(out)
    return write_atomically(out, data)


@contextmanager
def progress(total: int, label: Message) -> Iterator[Callable[[], None]]:
    """A function to call after each step. A bar appears once a run in a terminal proves long."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    started, done = time.monotonic(), 0
    bar = None
    with ExitStack() as stack:

        def advance() -> None:
            nonlocal bar, done
            done += 1
            if bar is None and done < total and time.monotonic() - started > _PATIENCE:
                bar = stack.enter_context(
                    click.progressbar(length=total, label=label, file=sys.stderr)
                )
            if bar is not None:
                bar.update(done - bar.pos)

        yield advance

"""What commands share: refusals, output and progress."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any

import click

from sublang.text.messages import Message, say
from sublang.text.phrases import cause_of, printable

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

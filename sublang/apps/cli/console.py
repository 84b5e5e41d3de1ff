"""Refusals, output and progress bars. Everything that a command prints goes through here."""

import os
import re
import stat
import sys
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from typing import IO, Any, TextIO

import click

from sublang.apps.cli.language import language_for
from sublang.base.text.catalogues import translate
from sublang.base.text.messages import Message, say
from sublang.base.text.phrases import cause_of, inert, printable

STDIN_NAME = "<stdin>"
PATIENCE = 0.5  # Seconds before a run counts as long.
_STYLE = r"(\x1b\[[0-9;]*m)"
_SERVICES_THAT_OBEY_LOGS = ("GITHUB_ACTIONS", "TF_BUILD", "TEAMCITY_VERSION")
_INPUTS = "sublang.inputs"


class _Path(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "":
            self.fail(say("the name is empty"), param, ctx)
        return super().convert(value, param, ctx)


# Not opened by click, so that an unreadable file is a finding among the others.
PATH = _Path(allow_dash=True, readable=False)


class Refusal(click.ClickException):
    """Wrong usage, nothing to read, or nowhere to write."""

    exit_code = 2

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.reason = message

    def show(self, file: IO[Any] | None = None) -> None:
        tell(say("error: {message}", message=self.reason))


def cannot_write(path: str, error: OSError) -> Refusal:
    return Refusal(say("cannot write {path}: {reason}", path=path, reason=cause_of(error)))


def require_absent(path: str) -> None:
    if os.path.lexists(path):
        raise Refusal(say("{path} already exists; add --force to replace it", path=path))


def file_in(out: str, name: str) -> str:
    """`out` itself, or if that is a folder the file of that name in it."""
    return os.path.join(out, name) if os.path.isdir(out) or out.endswith(("/", os.sep)) else out


def wants_colour(stream: IO[str]) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def harmless(text: str, *, colour: bool = False) -> str:
    """The text, escaped so that no terminal or CI log acts on it, but for colours if wanted."""
    pieces = re.split(_STYLE, text) if colour else [text]
    pieces[::2] = ["\n".join(map(printable, piece.split("\n"))) for piece in pieces[::2]]
    return inert("".join(pieces))


def print_text(text: str, *, err: bool = False, end: str = "\n") -> None:
    """Prints text for people, translated if it is a message, and coloured if `wants_colour`."""
    stream = sys.stderr if err else sys.stdout
    text, colour = _words_for(stream, text), wants_colour(stream)
    click.echo(harmless(text, colour=colour) + end, nl=False, err=err, color=colour)


def tell(message: Message, margin: str = "") -> None:
    """Prints a message on standard error, apart from the result."""
    lines = translate_for_stderr(message).split("\n")
    print_text("\n".join(margin + printable(line) for line in lines), err=True)


def translate_for_stderr(message: str) -> str:
    """The message in the language of standard error."""
    return _words_for(sys.stderr, message)


def _words_for(stream: TextIO, message: str) -> str:
    """The message in the stream's language, with stand-ins for what an old code page lacks."""
    text, encoding = translate(message, language_for(stream)), stream.encoding or "utf-8"
    lacking = [each for each in set(text) if not each.encode(encoding, "ignore")]
    if not lacking:
        return text
    from anyascii import anyascii

    visible = (each for each in lacking if printable(each) == each)
    return text.translate({ord(each): anyascii(each) or each for each in visible})


def print_report(report: str, *, err: bool = False) -> None:
    """Prints a report for programs, whose format has escaped its texts, as UTF-8 with LF."""
    click.echo(report.encode(), nl=False, err=err)


def print_bytes(data: bytes, encoding: str = "utf-8") -> None:
    """Prints a file's contents: exactly for a program, and made harmless for a terminal."""
    text = re.sub("\r\n?", "\n", data.decode(encoding, "replace"))
    if sys.stdout.isatty():
        return print_text(harmless(text), end="")
    if _stdout_may_be_a_ci_log() and inert(text) != text:
        message = say("the result has text that a CI log takes for a command; send it to a file")
        raise Refusal(message)
    return click.echo(data, nl=False)


def _stdout_may_be_a_ci_log() -> bool:
    if not any(map(os.environ.get, _SERVICES_THAT_OBEY_LOGS)):
        return False
    try:
        return not stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except OSError:
        return False


def protect_inputs(inputs: Collection[str]) -> None:
    """Keeps any output from replacing these files. The collection may still grow."""
    click.get_current_context().meta.setdefault(_INPUTS, []).append(inputs)


def require_outputs(*outputs: str | None) -> None:
    """Refuses files that cannot be written, or would replace an input or each other.

    A command calls it once it has read its inputs, so that no work is done in vain.
    """
    from sublang.compiler.project.saving import require_writable

    paths = [path for path in outputs if path and path != "-"]
    inputs = (path for each in click.get_current_context().meta.get(_INPUTS, ()) for path in each)
    sources = {*map(_file_identity, inputs), _standard_input_identity()} if paths else set()
    for path in paths:
        if os.path.isfile(path) and _file_identity(path) in sources:
            message = say("{path} is read to make the result; give the result another name")
            raise Refusal(message.fill(path=path))
        require_writable(path)
    if len(set(map(_file_identity, paths))) < len(paths):
        raise Refusal(say("two results cannot share the file {path}", path=paths[-1]))


def _file_identity(path: str) -> object:
    """The same for all names of a file, hard links too."""
    if not os.path.exists(path):
        return os.path.normcase(os.path.realpath(path))
    status = os.stat(path)
    return status.st_dev, status.st_ino


def _standard_input_identity() -> object:
    try:
        status = os.fstat(sys.stdin.fileno())
    except OSError:
        return None
    return status.st_dev, status.st_ino


def write_result(result: bytes | str, out: str | None, *, replace: bool = True) -> None:
    """Writes a file's contents or text for people to `out`, atomically, or to standard output."""
    from sublang.compiler.project.saving import write_atomically

    if out is None or out == "-":
        return print_text(result, end="") if isinstance(result, str) else print_bytes(result)
    require_outputs(out)
    if not replace:
        require_absent(out)
    return write_atomically(out, harmless(result).encode() if isinstance(result, str) else result)


@contextmanager
def progress(total: int, label: Message) -> Iterator[Callable[[], None]]:
    """Yields a function to call after each step. A bar appears once a run in a terminal is long."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    started, done = time.monotonic(), 0
    bar = None
    with ExitStack() as stack:

        def advance() -> None:
            nonlocal bar, done
            done += 1
            if bar is None and done < total and time.monotonic() - started > PATIENCE:
                bar = stack.enter_context(
                    click.progressbar(
                        length=total, label=translate_for_stderr(label), file=sys.stderr
                    )
                )
            if bar is not None:
                bar.update(done - bar.pos)

        yield advance

"""The command line: a thin module for each command, loaded only when it is run."""

import atexit
import gc
import io
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from sublang.cli.console import Refusal, cannot_write
from sublang.model.vocabulary import SUFFIX
from sublang.text.messages import say
from sublang.text.phrases import cause_of, nearest

# In the order of a designer's day.
_COMMANDS = (
    *("new", "studio", "import", "generate"),
    *("check", "explain", "test", "fmt", "show", "analyze", "diff"),
    *("render", "compile", "schema", "lsp"),
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}_command").command
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if (name := args[0]) not in _COMMANDS and not ctx.resilient_parsing:
            if guess := nearest(name, _COMMANDS):
                message = say("No such command {name}. Did you mean '{guess}'?")
                ctx.fail(message.fill(name=repr(name), guess=guess))
            if name.endswith(SUFFIX):
                ctx.fail(say("Name a command first, as in: sublang check {file}", file=repr(name)))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(128 + signal.SIGINT)
        except BrokenPipeError:
            raise  # Click ends quietly.
        except OSError as error:
            if error.filename:
                raise cannot_write(error.filename, error) from None
            raise Refusal(say("cannot go on: {reason}", reason=cause_of(error))) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="sublang")
def main() -> None:
    """Write, check and compile scenarios for Captain Sonar. Unofficial."""
    # A run makes many small objects and hardly a cycle, so looking for those is mostly wasted.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # A cancelled CI job then cleans up as after Ctrl-C. Only the main thread may ask for that.
    with suppress(ValueError):
        signal.signal(signal.SIGTERM, signal.default_int_handler)

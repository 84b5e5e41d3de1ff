"""The command line: a thin module for each command, loaded only when it is run."""

import atexit
import gc
import signal
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from sublang.apps.cli.arguments import repaired_arguments
from sublang.apps.cli.console import Refusal, cannot_write, harmless, translate_for_stderr
from sublang.apps.cli.language import ASKED, VARIABLE
from sublang.apps.cli.streams import prepare_streams
from sublang.base.text.catalogues import language_of, languages, not_spoken
from sublang.base.text.messages import listing, say
from sublang.base.text.phrases import cause_of, nearest
from sublang.rules.model.vocabulary import SUFFIX

# In the order of a designer's day.
_COMMANDS = (
    *("new", "studio", "import", "generate"),
    *("check", "explain", "test", "fmt", "show", "analyze", "playtest", "play", "diff"),
    *("render", "publish", "compile", "schema", "referee", "lsp"),
)


class _Commands(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        prepare_streams()
        unasked = ASKED.set(None)
        try:
            return super().main(*args, **{**options, "windows_expand_args": False})
        except OSError as error:  # From --help or --version, which come before `invoke`.
            _refusal_for(error).show()
            raise SystemExit(Refusal.exit_code) from None
        finally:
            ASKED.reset(unasked)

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
        called, command, rest = super().resolve_command(ctx, args)
        return called, command, repaired_arguments(command, rest) if command else rest

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(128 + signal.SIGINT)
        except click.UsageError as error:
            if isinstance(error, click.NoSuchOption) and error.option_name == "--language":
                message = say("--language comes before the command: sublang --language fr check")
                raise Refusal(message) from None
            error.message = harmless(translate_for_stderr(error.message))  # type: ignore[misc]
            raise
        except BrokenPipeError:
            raise  # Click ends quietly.
        except OSError as error:
            raise _refusal_for(error) from None


def _refusal_for(error: OSError) -> Refusal:
    if error.filename:
        return cannot_write(error.filename, error)
    return Refusal(say("cannot go on: {reason}", reason=cause_of(error)))


def _set_language(ctx: click.Context, _: click.Parameter, tag: str | None) -> None:
    if tag and not ctx.resilient_parsing:
        if (language := language_of(tag)) is None:
            raise Refusal(not_spoken(tag))
        ASKED.set(language)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="sublang")
@click.option(
    "--language",
    metavar="TAG",
    envvar=VARIABLE,
    show_envvar=True,
    expose_value=False,
    callback=_set_language,
    help=f"Speak {listing(languages())}; by default the system's language, on a terminal only.",
)
def main() -> None:
    """Write, check and compile scenarios for Captain Sonar. Unofficial."""
    # A run makes many small objects and hardly a cycle, so looking for those is mostly wasted.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # A cancelled CI job then cleans up as after Ctrl-C. Only the main thread may ask for that.
    with suppress(ValueError):
        signal.signal(signal.SIGTERM, signal.default_int_handler)

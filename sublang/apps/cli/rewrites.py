"""The options and the saving of files that `fmt` and `check --fix` share."""

import errno
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import click

from sublang.apps.cli.console import Refusal, cannot_write, tell
from sublang.base.text.messages import say

if TYPE_CHECKING:
    from sublang.tools.commands.rewriting import Rewrite

force_exclude_option = click.option(
    "--force-exclude", is_flag=True, help="Skip what a pack excludes, even if it is named."
)
stdin_filename_option = click.option(
    "--stdin-filename",
    type=click.Path(readable=False),
    metavar="PATH",
    help="Where standard input counts as lying.",
)


class Saved(NamedTuple):
    paths: list[str]
    refused: list[str]


def is_filter(paths: Sequence[str]) -> bool:
    """Whether the source comes from standard input, and so goes back to standard output."""
    if "-" in paths and len(paths) > 1:
        message = say("standard input is rewritten to standard output, so - must be the only path")
        raise Refusal(message)
    return "-" in paths


def save_all(rewrites: Iterable["Rewrite"]) -> Saved:
    """Saves the files. One that may not be written is named and skipped; a full disk stops all."""
    saved = Saved([], [])
    for rewrite in rewrites:
        try:
            if rewrite.save():
                saved.paths.append(rewrite.path)
            else:
                message = say("{path} has changed meanwhile, and is left as it is now.")
                tell(message.fill(path=rewrite.path))
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EPERM):
                raise
            cannot_write(rewrite.path, error).show()
            saved.refused.append(rewrite.path)
    return saved

"""Repairs arguments that a shell or a hook hands over other than they were meant."""

import os
import sys

import click

from sublang.rules.model.vocabulary import SUFFIX


def repaired_arguments(command: click.Command, arguments: list[str]) -> list[str]:
    """The arguments, with `./` before a file that looks like an option, and wildcards expanded."""
    taking_no_path = {
        name
        for each in command.params
        if isinstance(each, click.Option)
        and not (each.is_flag or isinstance(each.type, click.Path))
        for name in each.opts
    }
    meant = []
    for before, argument in zip(["", *arguments], arguments, strict=False):
        if before in taking_no_path:
            meant.append(argument)
        elif argument.startswith("-"):
            # pre-commit has no way to put `--` before the names of files.
            is_source = argument.lower().endswith(SUFFIX) and os.path.lexists(argument)
            meant.append(os.path.join(os.curdir, argument) if is_source else argument)
        else:
            meant += _expand_wildcards(argument) if sys.platform == "win32" else [argument]
    return meant


def _expand_wildcards(path: str) -> list[str]:
    """The paths that a pattern matches, since Windows leaves `*` and `~` to the program.

    Click could expand them, but would do so in `--island *` too.
    """
    from glob import glob

    if os.path.lexists(path):
        return [path]
    path = os.path.expandvars(os.path.expanduser(path))
    return sorted(glob(path, recursive=True)) or [path]

"""A command's arguments, where a shell or a hook hands them over other than they were meant."""

import os
import sys

import click

from sublang.rules.model.vocabulary import SUFFIX


def as_meant(command: click.Command, arguments: list[str]) -> list[str]:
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
            meant += _expanded(argument) if sys.platform == "win32" else [argument]
    return meant


def _expanded(path: str) -> list[str]:
    """Windows leaves `*` and `~` to the program. Click would expand them in `--island *` too."""
    from glob import glob

    if os.path.lexists(path):
        return [path]
    path = os.path.expandvars(os.path.expanduser(path))
    return sorted(glob(path, recursive=True)) or [path]

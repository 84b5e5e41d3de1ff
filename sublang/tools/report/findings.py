"""The findings of one run of `check`, as every report format receives them."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sublang.base.diagnostics import Diagnostic, Location
from sublang.base.text.catalogues import ENGLISH, translate
from sublang.base.text.messages import Message, listing, say, say_count
from sublang.base.text.phrases import printable


def file_count(files: int) -> Message:
    return say_count("{n:,} file", "{n:,} files", files)


class Findings(NamedTuple):
    files: Sequence[str]  # All that were checked, the clean ones too.
    diagnostics: Sequence[Diagnostic]
    lines_of: Callable[[str], list[str]]
    colour: bool = False
    strict: bool = False
    root: str = os.curdir  # CI services want paths from the top of the repository.
    language: str = ENGLISH

    def summary(self) -> Message:
        counts = Counter(found.severity for found in self.diagnostics)
        tallies = (
            say_count("{n:,} error", "{n:,} errors", counts["error"]),
            say_count("{n:,} warning", "{n:,} warnings", counts["warning"]),
            say_count("{n:,} hint", "{n:,} hints", counts["hint"]),
        )
        found = listing((each for each in tallies if each.values["n"]), "and")
        message = say("Checked {files}: {found}.") if found else say("Checked {files}: all clear.")
        return message.fill(files=file_count(len(self.files)), found=found)

    def help_of(self, found: Diagnostic) -> list[str]:
        help = translate(say("help: {advice}", advice=found.help), self.language)
        return help.split("\n") if found.help else []

    def fails(self, found: Diagnostic) -> bool:
        return found.severity == "error" or (self.strict and found.severity == "warning")

    def from_root(self, path: str) -> str:
        try:
            return os.path.relpath(path, self.root).replace(os.sep, "/")
        except ValueError:  # On another drive.
            return path.replace(os.sep, "/")

    def place(self, location: Location) -> str:
        return f"{printable(self.from_root(location.path))}:{location.line}:{location.column}"

    def explanation(self, found: Diagnostic, *, related: bool = True) -> list[str]:
        """The message, further places and help, as lines that are safe to show."""
        places = [f"{self.place(at)}: {message}" for message, at in found.related if related]
        lines = "\n".join([found.message, *places, *self.help_of(found)]).split("\n")
        return list(map(printable, lines))

"""The optional parts of sublang, and how to install one that is missing."""

import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from sublang.apps.cli.console import Refusal
from sublang.base.text.messages import Message, joined, say


@contextmanager
def needing_extra(extra: str, purpose: Message) -> Iterator[None]:
    """Turns a failed import of another project's package into advice."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").startswith("sublang"):
            raise
        message = say("{purpose} needs sublang's '{extra}' extra. Install it with:", extra=extra)
        lines = [message.fill(purpose=purpose), _install_command(extra)]
        raise Refusal(joined(lines, "\n  ")) from None


def _packages_of(extra: str) -> Iterator[str]:
    from importlib.metadata import requires

    for package, _, marker in (line.partition(";") for line in requires("sublang") or ()):
        if f'"{extra}"' not in marker:
            continue
        # A registry's package of our name is not ours, so our other extras are spelled out.
        if others := re.fullmatch(r"sublang\[(.*)\]", package.strip()):
            for other in others[1].split(","):
                yield from _packages_of(other)
        else:
            yield package.strip()


def _install_command(extra: str) -> str:
    """The pip command for an extra's own packages, which works however sublang was installed."""
    packages = list(_packages_of(extra))
    command = [sys.executable, "-m", "pip", "install"]
    if sys.platform == "win32":  # Its shells take a bare < or > for a redirection.
        return " ".join([subprocess.list2cmdline(command), *(f'"{each}"' for each in packages)])
    return shlex.join([*command, *packages])

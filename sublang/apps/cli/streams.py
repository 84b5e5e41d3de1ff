"""The standard streams, made to behave alike on every system."""

import errno
import io
import os
import sys
from typing import Any

from sublang.base.text.messages import Message, say


class _ClosedStream(io.RawIOBase):
    """A stand-in for a standard stream that was closed at the start. Only using it is an error."""

    def __init__(self, complaint: Message | None) -> None:
        self.complaint = complaint

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if len(data) and self.complaint:
            raise OSError(errno.EBADF, self.complaint)
        return len(data)

    readinto = write


def prepare_streams() -> None:
    complaints = {
        "stdin": say("standard input is closed"),
        "stdout": say("standard output is closed"),
        "stderr": None,
    }
    for name, complaint in complaints.items():
        if getattr(sys, name) is None:
            closed: Any = _ClosedStream(complaint)
            setattr(sys, name, io.TextIOWrapper(closed, "utf-8", write_through=True))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Into a pipe Windows would write its old code page, which lacks most characters.
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")

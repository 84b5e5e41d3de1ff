"""What `fmt` and `--fix` share: a source's new text, saved just the way that the old one was."""

import errno
import os
from typing import NamedTuple

from sublang.base.diagnostics import SublangError, span
from sublang.base.text.messages import say
from sublang.compiler.language.layer import Layer
from sublang.compiler.project.loader import Loader
from sublang.compiler.project.saving import write_atomically
from sublang.compiler.syntax.decoding import UNREADABLE_FILE, Decoded, decode


class Rewrite(NamedTuple):
    path: str
    old: Decoded
    text: str

    def encode(self) -> bytes:
        """The new text in the file's old encoding.

        Raises SublangError unless the bytes would be read as this very text again.
        """
        data = self.old.encode(self.text)
        if decode(self.path, data).text != self.text:
            message = say("once changed, this file would be mistaken for another encoding")
            help = say("save it as UTF-8 first")
            raise SublangError([UNREADABLE_FILE.at(span(self.path), message, help)])
        return data

    def save(self) -> bool:
        """Writes the new text, and says whether it did. Raises OSError.

        A file that has changed since it was read is left alone.
        """
        try:
            if Loader().read(self.path).text != self.old.text:
                return False
        except SublangError:
            return False
        # A rename would get past the file's own write protection.
        if not os.access(self.path, os.W_OK):
            raise PermissionError(errno.EACCES, say("it is read-only"), self.path)
        write_atomically(self.path, self.encode())
        return True


def is_source(loader: Loader, layer: Layer) -> bool:
    """Whether a file has a source's header, or was handed over as text.

    A README or a script is no source, though a `*` swept it up or it is called .sonar.
    """
    return layer.header is not None or loader.identity(layer.path) in loader.sources

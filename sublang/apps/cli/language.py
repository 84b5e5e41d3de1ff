"""The language of a run: the one asked for, or else on a terminal the system's."""

import os
import sys
from contextvars import ContextVar
from typing import IO

from sublang.base.text.catalogues import ENGLISH, language_of

VARIABLE = "SUBLANG_LANGUAGE"
# Not in click's context, which has ended by the time that a refusal is shown.
ASKED: ContextVar[str | None] = ContextVar("asked", default=None)


def language_for(stream: IO[str]) -> str:
    """For text that people read. What is piped may be read by a program, so it stays English."""
    return ASKED.get() or (_of_the_system() if stream.isatty() else ENGLISH)


def language_for_programs() -> str:
    return ASKED.get() or ENGLISH


def _of_the_system() -> str:
    return next(filter(None, map(language_of, _preferences())), ENGLISH)


def _preferences() -> list[str]:
    """In the order of GNU gettext, and then the language of Windows' own menus."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    if locale and locale.partition(".")[0] in ("C", "POSIX"):
        return []
    if wishes := os.environ.get("LANGUAGE") or locale:
        return wishes.split(":")
    if sys.platform == "win32":
        import ctypes
        from locale import windows_locale

        return [windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []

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
    """The language of text for people. A program may read what is piped, so that stays English."""
    return ASKED.get() or (_system_language() if stream.isatty() else ENGLISH)


def language_for_programs() -> str:
    return ASKED.get() or ENGLISH


def _system_language() -> str:
    return next(filter(None, map(language_of, _preferred_tags())), ENGLISH)


def _preferred_tags() -> list[str]:
    """The user's language tags, in the order of GNU gettext, or else that of Windows' menus."""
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

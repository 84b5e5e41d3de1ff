"""A pack's `exclude`, read as git reads a .gitignore."""

import re
import warnings
from collections.abc import Iterable
from functools import cache

from pathspec import GitIgnoreSpec

from sublang.base import limits


def has_too_many_stars(pattern: str) -> bool:
    """Whether it is past the limit. Each run of stars can multiply the time of a match."""
    return len(re.findall(r"\*+", pattern)) > limits.PATTERN_STARS


def is_malformed(pattern: str) -> bool:
    """Whether pathspec cannot read it, or would take a class such as [:digit:] for letters."""
    try:
        _spec([pattern])
    except (ValueError, re.error):
        return True
    return bool(re.search(r"\[.*\[:[a-z]+:\]", pattern))


class Exclusions:
    """The paths that some patterns exclude. A pattern with a fault excludes nothing."""

    def __init__(self, patterns: Iterable[str]) -> None:
        sound = [each for each in patterns if not (has_too_many_stars(each) or is_malformed(each))]
        # A folder is asked for with no closing slash, or "drafts/**" would exclude drafts itself.
        for_folders = (re.sub(r"(?<=[^/! ])/ *$", "", each) for each in sound)
        self._excludes_folder = cache(_spec(for_folders).match_file)
        self._excludes_file = _spec(sound).match_file

    def cover(self, names: tuple[str, ...], *, is_folder: bool = False) -> bool:
        """Whether the path of these names is excluded. Nothing returns from an excluded folder."""
        folders = ("/".join(names[:depth]) for depth in range(1, len(names)))
        excludes = self._excludes_folder if is_folder else self._excludes_file
        return any(map(self._excludes_folder, folders)) or excludes("/".join(names))


def _spec(patterns: Iterable[str]) -> GitIgnoreSpec:
    with warnings.catch_warnings(action="ignore"):  # Python has plans for "[[" in a regex.
        return GitIgnoreSpec.from_lines(map(_respelled, patterns), backend="simple")


def _respelled(pattern: str) -> str:
    """The pattern with "./drafts", "***" and a closing "**/" spelled as pathspec needs them."""
    pattern = re.sub(r"\*{3,}", "**", re.sub(r"^(!?)\./", r"\1/", pattern))
    return f"{pattern}*/" if pattern.endswith("/**/") else pattern

"""In the browser's worker: a library is fetched when it is first imported, and no sooner."""

import importlib
import sys
from collections.abc import Callable
from importlib.abc import MetaPathFinder


class _Fetcher(MetaPathFinder):
    def __init__(self, fetch: Callable[[str], bool]) -> None:
        self.fetch = fetch

    def find_spec(self, name: str, *_: object) -> None:
        """Fetches the module's archive and returns None, so that the usual finders load it."""
        if "." not in name and self.fetch(name):
            importlib.invalidate_caches()


def fetch_on_import(fetch: Callable[[str], bool]) -> None:
    """Has each import call `fetch`, which unpacks a module's archive and tells if there was one."""
    sys.meta_path.insert(0, _Fetcher(fetch))

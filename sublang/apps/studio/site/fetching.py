"""In the browser's worker: a library is fetched when it is first imported, and no sooner."""

import importlib
import sys
from collections.abc import Callable
from importlib.abc import MetaPathFinder


class _Fetcher(MetaPathFinder):
    def __init__(self, fetch: Callable[[str], bool]) -> None:
        self.fetch = fetch

    def find_spec(self, name: str, *_: object) -> None:
        """Finds nothing itself: the usual finders then come upon what it has unpacked."""
        if "." not in name and self.fetch(name):
            importlib.invalidate_caches()


def fetch_on_import(fetch: Callable[[str], bool]) -> None:
    """`fetch` unpacks the archive that has a module, and tells whether there was one to get."""
    sys.meta_path.insert(0, _Fetcher(fetch))

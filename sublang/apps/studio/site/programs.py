"""The two programs that download for the site: pip, and Deno, which pip installs.

Each asks the registry that it is set up to use.
"""

import os
import subprocess
import sys
from pathlib import Path

from deno import find_deno_bin
from platformdirs import user_cache_path

from sublang.base.text.messages import joined, say

_LINES_TOLD = 6
_DENO_SETTINGS = {
    "DENO_NO_UPDATE_CHECK": "1",
    "DENO_TLS_CA_STORE": "system,mozilla",  # As pip does, for a firm's or a school's proxy.
    "NO_COLOR": "1",
    "RUST_BACKTRACE": "0",
}


class NoRuntime(Exception):
    """What runs in the browser could not be fetched or prepared. Has a message."""


def downloads() -> Path:
    return user_cache_path("sublang", appauthor=False, ensure_exists=True)


def run_pip(*arguments: str | Path) -> None:
    _run("pip", [sys.executable, "-m", "pip", *arguments], downloads(), {})


def run_deno(command: str, *arguments: str | Path, home: Path) -> None:
    """Runs Deno in the folder `home`, where it also keeps what it downloads."""
    home.mkdir(exist_ok=True)
    line = [find_deno_bin(), command, "--quiet", "--no-config", "--no-lock", *arguments]
    _run("Deno", line, home, _DENO_SETTINGS | {"DENO_DIR": str(home)})


def _run(name: str, line: list[str | Path], folder: Path, settings: dict[str, str]) -> None:
    result = subprocess.run(
        line,
        cwd=folder,
        env=os.environ | settings,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
    )
    if result.returncode:
        failed = say("{program} could not get the files that Play needs:", program=name)
        raise NoRuntime(joined([failed, *result.stderr.splitlines()[-_LINES_TOLD:]], "\n  "))

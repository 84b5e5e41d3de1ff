"""Where many files are shared between processes."""

import os
import sys

import pytest

from sublang.compiler.project import workers


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.parametrize(("platform", "forks"), [("linux", True), ("darwin", False)])
def test_macos_is_never_forked(monkeypatch, platform, forks):
    monkeypatch.setattr(workers, "cores", lambda: 2)
    monkeypatch.setattr(workers, "sys", type("System", (), {"platform": platform}))
    processes = set(workers.map_files(lambda _: os.getpid(), ["a"] * 200, parallel=True))
    assert (processes != {os.getpid()}) == forks

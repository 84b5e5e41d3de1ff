"""Generated text is up to date. Pictures differ between machines, so they need only exist."""

import runpy

import pytest
from support import ROOT

GENERATE = runpy.run_path(str(ROOT / "docs" / "generate.py"))


@pytest.mark.parametrize("generator", GENERATE["GENERATORS"], ids=lambda path: path.stem)
def test_nothing_is_stale(generator):
    for path, content in GENERATE["files_of"](generator).items():
        assert path.exists(), "run: make docs"
        if isinstance(content, str):
            assert path.read_text(encoding="utf-8") == content, "run: make docs"

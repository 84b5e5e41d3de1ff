"""An edit of a file that others build on, in both studios' handlers."""

import json

import pytest

from sublang.apps.studio import handlers
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.requests import Fields
from sublang.apps.studio.site import worker_handlers
from sublang.apps.studio.site.folder import Folder
from sublang.tools.edits.source import Declined

PARENT = """scenario parent
marker reef { glyph "r" }
marker gold { glyph "g" }
marker fog { glyph "f" }
map { size 5x5 }
"""
GRID = "map {\n  grid {\n    r . . . .\n    . . g . .\n  }\n  sector-size 5x2\n}\n"
CHILD = f'scenario child\nextends "parent.sonar"\n{GRID}'


@pytest.fixture(params=["local", "static"])
def asking(request, tmp_path, monkeypatch):
    """Asks a handler about the parent, among other files. Gives the answer or the refusal."""

    def asked(others, handler="examine", file="parent.sonar", **fields):
        fields = {"text": PARENT, **fields}
        if request.param == "static":
            monkeypatch.setattr(worker_handlers, "FOLDER", Folder(str(tmp_path / "all" / "own")))
            texts = json.dumps(others)
            return json.loads(worker_handlers.answer(handler, file, json.dumps(fields), texts)[1])
        for each, text in {**others, file: PARENT}.items():
            (path := tmp_path / "all" / "own" / each).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        try:
            return getattr(handlers, handler)(OpenFile(str(path)), Fields(fields))
        except Declined as declined:
            return {"reason": declined.reason, "detail": declined.detail.replace("\\", "/")}

    return asked


def lettering(marker, glyph, **more):
    about = {"block": "marker", "name": marker, "parameter": "glyph"}
    return {"kind": "set", **about, "words": [glyph], **more}


def harming(names):
    return {"reason": "breaks-others", "detail": names}


def test_a_letter_that_a_child_draws_with_is_changed_only_by_consent(asking):
    others = {"child.sonar": CHILD}
    assert asking(others, edit=lettering("reef", "k")) == harming("child.sonar")
    assert 'glyph "k"' in asking(others, edit=lettering("fog", "k"))["text"]
    halfway = asking(others, edit=lettering("reef", "k", break_others=True))["text"]
    assert asking(others, text=halfway, edit=lettering("gold", "r")) == harming("child.sonar")


def test_a_marker_that_a_descendant_uses_is_not_deleted(asking):
    others = {
        "middle.sonar": 'scenario middle\nextends "parent.sonar"\n',
        "more/last.sonar": f'scenario last\nextends "../middle.sonar"\n{GRID}',
        "stranger.sonar": CHILD.replace("parent", "more/parent"),
        "more/parent.sonar": PARENT,
    }
    reef = {"block": "marker", "name": "reef"}
    assert asking(others, "deletion", **reef) == harming("more/last.sonar")
    assert asking(others, edit={"kind": "delete", **reef}) == harming("more/last.sonar")


def test_painting_reaches_a_child_but_buries_none_of_its_markers(asking):
    others = {
        "b/child.sonar": 'scenario child\nextends "../a/parent.sonar"\nmap { mark gold B2 }\n'
    }

    def painted(*cell):
        edit = {"kind": "paint", "brush": "island", "cells": [[*cell]]}
        return asking(others, file="a/parent.sonar", edit=edit)

    assert "island C3" in painted(2, 2)["text"]
    assert painted(1, 1) == harming("../b/child.sonar")


@pytest.mark.parametrize("asking", ["static"], indirect=True)
def test_a_loose_file_is_the_parent_of_one_that_names_it_in_a_folder(asking):
    others = {"child.sonar": CHILD.replace('"parent', '"base/parent')}
    assert asking(others, edit=lettering("reef", "k")) == harming("child.sonar")

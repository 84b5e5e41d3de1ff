"""The local studio's drafts: one for each tab, in a folder that only the user can read."""

import os
import sys

import pytest

from sublang.apps.studio.drafts import Drafts, drafts_folder
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.requests import Fields
from sublang.tools.edits.source import Declined


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "state" / "drafts"


def started(folder, path="/seas/demo.sonar"):
    return Drafts(folder, OpenFile(path))


def keep(drafts, tab, text, is_unsaved=True):
    drafts.keep_draft(Fields({"tab": tab, "draft": {"text": text, "isUnsaved": is_unsaved}}))


def take(drafts, tab, *open_tabs):
    answer = drafts.take_draft(Fields({"tab": tab, "open": list(open_tabs)}))
    return answer["draft"] and answer["draft"]["text"], answer["left"]


def test_every_tabs_draft_outlives_a_crash_and_goes_to_one_new_tab(folder):
    before = started(folder)
    keep(before, "a", "older")
    os.utime(next(folder.iterdir()), (0, 0))
    keep(before, "b", "newer \ud83c")
    after = started(folder)
    assert take(after, "c") == ("newer \ud83c", 1)
    assert take(after, "d", "c") == ("older", 0)
    assert take(after, "e", "c", "d") == (None, 0)
    assert take(after, "c", "d") == ("newer \ud83c", 0)


def test_what_is_saved_leaves_the_disk_but_stays_with_its_tab(folder):
    drafts = started(folder)
    keep(drafts, "a", "work")
    keep(drafts, "a", "work", is_unsaved=False)
    assert list(folder.iterdir()) == []
    assert (take(drafts, "b"), take(drafts, "a")) == ((None, 0), ("work", 0))


def test_a_file_of_the_same_name_has_neither_this_draft_nor_this_picture(folder):
    keep(started(folder), "a", "work")
    started(folder).keep_picture(Fields({"picture": {"blob": "AA=="}}))
    twin = started(folder, "/lakes/demo.sonar")
    assert (take(twin, "a"), twin.kept_picture(Fields({}))) == ((None, 0), {"picture": None})
    assert started(folder).kept_picture(Fields({})) == {"picture": {"blob": "AA=="}}
    started(folder).keep_picture(Fields({}))
    assert [each.suffix for each in folder.iterdir()] == [".json"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have other folders")
def test_they_lie_in_the_state_folder_and_nobody_else_may_enter(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    (folder := tmp_path / "sublang" / "drafts").mkdir(0o755, parents=True)
    keep(started(drafts_folder()), "a", "work")
    assert (folder.stat().st_mode & 0o777, len(list(folder.iterdir()))) == (0o700, 1)


def test_a_damaged_draft_hides_no_other(folder):
    keep(started(folder), "a", "damaged")
    [damaged] = folder.iterdir()
    keep(started(folder), "b", "whole")
    damaged.write_text("[")
    assert take(started(folder), "c") == ("whole", 0)


def test_a_folder_that_cannot_be_written_is_told_and_a_reload_still_works(folder):
    folder.parent.touch()
    drafts = started(folder)
    with pytest.raises(Declined, match="cannot-keep"):
        keep(drafts, "a", "work")
    assert take(drafts, "a") == ("work", 0)


def test_a_tabs_name_is_no_path(folder):
    with pytest.raises(Declined, match="malformed"):
        keep(started(folder), "../a", "work")

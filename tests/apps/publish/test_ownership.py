import json
import os
import shutil
from hashlib import sha256
from pathlib import Path

import pytest
from apps.publish.published import contents, write_pack

import sublang
from sublang.apps.publish import ownership
from sublang.apps.publish.ownership import Destination


@pytest.fixture
def take(tmp_path):
    """Moves a site with these texts into the folder `site`."""

    def taken(files):
        shutil.rmtree(staged := tmp_path / "staged", ignore_errors=True)
        for name, text in files.items():
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            (staged / name).write_bytes(text.encode())
        Destination(str(tmp_path / "site")).take(staged)
        return tmp_path / "site"

    return taken


def test_only_its_own_unchanged_files_are_replaced_or_removed(take):
    site = take({"index.html": "one\n", "a/b/old": "", "c/edited": "", "d/old": ""})
    (site / "index.html").write_bytes(b"one\r\n")  # As git checks it out on Windows.
    for name in ("CNAME", "c/edited", "d/mine"):
        (site / name).write_text("mine")
    take({"index.html": "two"})
    left = contents(site)
    del left[".sublang-site.json"]
    mine = dict.fromkeys(("CNAME", "c/edited", "d/mine"), b"mine")
    assert left == {"index.html": b"two", "c": False, "d": False, **mine}


@pytest.mark.parametrize("name", ["index.html", "new.html", "folder", ".sublang-site.json"])
def test_a_file_in_the_way_stops_everything(take, name):
    site = take({"index.html": "one", "old": ""})
    (site / name).write_text("mine")
    before = contents(site)
    with pytest.raises(FileExistsError) as refusal:
        take({"index.html": "two", "new.html": "", "folder/page": ""})
    assert (refusal.value.filename, contents(site)) == (str(site / name), before)


def test_neither_a_link_nor_the_manifest_leads_out_of_the_folder(take, tmp_path):
    site = take({"index.html": ""})
    (outside := tmp_path / "outside").mkdir()
    (outside / "mine").write_text("mine")
    (site / "linked").symlink_to(outside)
    names = ("../outside/mine", str(outside / "mine"), "linked/mine", "", "\0")
    listed = [[name, sha256(b"mine").hexdigest()] for name in names]
    (site / ".sublang-site.json").write_text(json.dumps(listed))
    with pytest.raises(FileExistsError):
        take({"linked/page": ""})
    take({"page": ""})
    assert contents(outside) == {"mine": b"mine"}


def test_a_move_that_was_cut_short_leaves_files_that_are_still_its_own(take, monkeypatch):
    take({"a": "1", "b": "1"})

    def only_once(draft, target):
        os.replace(draft, target)
        raise PermissionError

    with monkeypatch.context() as patch, pytest.raises(PermissionError):
        patch.setattr(ownership, "put_in_place", only_once)
        take({"a": "2", "b": "2"})
    site = take({"a": "3", "b": "3"})
    assert (site / "a").read_text() == (site / "b").read_text() == "3"


def test_a_pack_with_an_error_changes_nothing(cli):
    write_pack("club", reef="", atoll="hull many")
    before = contents(".")
    result = cli("publish", "club", "-o", "site")
    assert (result.exit_code, "atoll.sonar:2" in result.stderr, contents(".")) == (1, True, before)


def test_a_site_inside_its_pack_is_no_part_of_it(cli):
    write_pack("club", reef="")
    for _ in range(2):
        result = cli("publish", "club", "-o", "club/docs", "--no-play")
        assert result.stderr == "Published 1 scenario into club/docs.\n"
    assert sublang.check("club") == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("club/reef.sonar -o site", "name the folder"),
        ("mine -o site", "no scenario"),
        ("club -o -", "name a folder"),
        ("club -o club/reef.sonar", "name a folder"),
        ("club -o club/reef.sonar/site", "cannot write"),
        ("club -o mine", "mine/index.html: sublang did not publish this"),
        ("club -o site --url example.org", "whole address"),
        ("club -o site --no-play --studio-first", "cannot come first"),
    ],
)
def test_a_refusal_comes_with_its_reason(cli, arguments, words):
    write_pack("club", reef="")
    Path("mine").mkdir()
    Path("mine/index.html").write_text("mine")
    before = contents(".")
    result = cli("publish", *arguments.split())
    assert (result.exit_code, words in result.stderr, contents(".")) == (2, True, before)

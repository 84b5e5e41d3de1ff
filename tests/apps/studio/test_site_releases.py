"""Today's static studio, on what each release has stored in a browser or shared as a link."""

import json

import pytest
from promises.archives import SINCE_THE_FIRST, commit_of, unpack
from promises.browser import restore, shown_files


@pytest.mark.parametrize("archive", SINCE_THE_FIRST, ids=commit_of)
def test_a_releases_stored_files_and_links_open_whole(archive, visit, site, tmp_path):
    then = json.loads((unpack(archive, tmp_path / "release") / "studio.json").read_bytes())
    assert any("picture" in file for file in then["files"]) and then["links"]
    studio = visit()
    restore(studio, site.address, then["stored"])
    assert studio["#language"].input_value() == then["language"]
    assert shown_files(studio) == then["files"]
    studio.close()

    for link in then["links"]:
        friend = visit(site.address + link["fragment"])
        assert friend.source == link["text"]
        assert shown_files(friend) == link["files"]
        friend.close()

"""A download is what the page shows, or the page says why not."""

import pytest
from playwright.sync_api import expect

from sublang.apps.studio import handlers
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.requests import Fields
from sublang.tools.edits.source import Declined

ONE_MODE = "scenario demo\nmap real-time { size 10x10 }\n"


def download(path, text, kind, **fields):
    return handlers.download(OpenFile(str(path)), Fields({"text": text, "kind": kind, **fields}))


@pytest.mark.parametrize("kind", ["svg", "png"])
def test_a_mode_with_no_map_has_no_picture(path, kind):
    with pytest.raises(Declined, match="no-map"):
        download(path, ONE_MODE, kind, mode="turn-by-turn")


@pytest.mark.parametrize("kind", ["pdf", "png"])
def test_missing_letters_are_named(path, kind):
    with pytest.raises(Declined, match="missing-letters") as declined:
        download(path, f'{ONE_MODE}title "Île \U00017000"', kind, careful=True)
    assert declined.value.detail == "'\U00017000'"


def test_the_page_warns_of_missing_letters_and_explains_what_it_cannot_give(open_studio):
    studio = open_studio(f'{ONE_MODE}title "Île \U00017000"\n')
    assert studio.download("pdf").path().read_bytes().startswith(b"%PDF")
    expect(studio["#notice"]).to_contain_text("empty boxes for '\U00017000'")
    studio["#notice button"].click()
    expect(studio["#notice"]).to_be_empty()

    studio.choose("mode", "turn-by-turn")
    studio["#download"].click()
    expect(studio["#downloads"]).to_contain_text("This mode has no map")
    assert [studio[f"#download-{kind}"].is_enabled() for kind in ("pdf", "png", "svg")] == [
        True,
        False,
        False,
    ]
    studio["#source"].fill(f"{ONE_MODE}hul 3\n")
    studio["#download-error"].click()
    expect(studio["#source"]).to_be_focused()
    assert studio["#source"].evaluate("e => e.value.slice(e.selectionStart)") == "hul 3\n"

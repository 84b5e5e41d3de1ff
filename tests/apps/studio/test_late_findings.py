"""The stealth that a pack requires is checked after all else, and "all clear" waits for it."""

from apps.studio.studio_page import Held
from playwright.sync_api import expect

OPEN_SEA = "scenario demo\nmap real-time { size 10x10 }\n"
ISLANDS = "scenario demo\nmap real-time {\nsize 10x10\nisland C3 H4 E6 B8 H8\n}\n"


def test_all_clear_waits_for_the_pack_whichever_mode_is_shown(open_studio, path):
    path.with_name("pack.sonar").write_text("pack demo\nrequire stealth 8 20\n")
    studio = open_studio(ISLANDS)
    expect(studio["#all-clear"]).to_be_visible()
    held = Held(studio, "stealth")
    studio.choose("mode", "turn-by-turn")
    studio["#source"].fill(OPEN_SEA)
    studio.settle()
    assert studio["#all-clear"].count() == 0
    expect(studio["#findings"]).to_contain_text("has not been checked yet")
    held.release()
    expect(studio["[data-check=stealth-out-of-range]"]).to_be_visible()

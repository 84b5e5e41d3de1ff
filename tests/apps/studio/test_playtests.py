"""Playtests in the studio's handlers, in its tab, and in the report's page."""

import json
import re
from pathlib import Path

import pytest
from apps.studio.studio_page import Held, local_only, static_only
from host.game.random_scenarios import random_mode
from playwright.sync_api import expect
from support import busy_events, model, scenario

from sublang.apps.studio import playtests
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.requests import Fields
from sublang.compiler.describe.rules import Description
from sublang.tools.edits.source import Declined
from sublang.tools.playtest import replays
from sublang.tools.playtest.plays import Game
from sublang.tools.playtest.results import Results
from sublang.tools.playtest.sections import Report
from sublang.tools.playtest.series import Series, Table, play, seated
from sublang.tools.playtest.tally import Tally

SMALL = scenario("rules classic", "hull 2", size="5x5")
# Its first move is from A1 to B1, from where the boat jumps to the gate, takes it and wins.
LEAP = scenario(
    "teams blue yellow",
    "map {\nsize 5x5\nmark dock A1\nisland A2\nmark gate D4\n}",
    "marker dock\nmarker gate\nstart dock\ntrack points\nvictory { have points 1 }",
    "event leap {\nwhen move\njump gate\nremove gate\ngain points 1\n}",
)
_TYPE = "(field, text) => { field.value = text; field.dispatchEvent(new Event('input')); }"


@pytest.fixture
def batch(tmp_path, monkeypatch):
    monkeypatch.setattr(playtests, "_BATCH_SECONDS", -1)
    asked = {"text": SMALL, "mode": "real-time", "skill": "novice", "language": "fr", "play": True}

    def ask(**fields):
        answer = playtests.playtest(OpenFile(str(tmp_path / "a.sonar")), Fields(asked | fields))
        return json.loads(json.dumps(answer))

    return ask


def test_batches_add_up_to_the_games_of_the_command(batch):
    answer = batch()
    for _ in range(2):
        answer = batch(tallies=answer["tallies"], rules=answer["rules"])
    at_once = play(
        model(SMALL).modes[0],
        Series("main", seated(model(SMALL).modes[0], "novice"), 0, 3),
        range(3),
        lambda: None,
    )
    assert answer["tallies"] == [vars(at_once.tally)]
    assert answer["played"] == "3 parties de novices" and "6 manches" in answer["assumptions"]


def test_a_whole_run_ends_as_the_commands_does(batch, cli, monkeypatch, tmp_path):
    monkeypatch.setattr(playtests, "DEFAULT_GAMES", 12)
    monkeypatch.setattr(playtests, "_BATCH_SECONDS", 0.02)
    text = (Path(__file__).parents[2] / "tools/playtest/unsound/first-wins.sonar").read_text()
    Path("a.sonar").write_text(text)
    Path("pack.sonar").write_text("pack demos\nrequire balance 30 70\n")
    asked = {"text": text, "mode": "turn-by-turn", "skill": "veteran", "language": "en"}
    answer, stages = batch(**asked), set()
    while answer["progress"] < 1:
        assert "has not ended" in json.dumps(answer["cards"][0])
        stages.add(bool(answer["stage"]))
        answer = batch(**asked, tallies=answer["tallies"])
    report = json.loads(cli("playtest", "a.sonar", "--games", 12, "--format", "json").stdout)
    (mode,) = report["scenarios"][0]["modes"]
    (headline,) = answer["cards"][0]["children"][1]["children"]
    assert headline.lower() == mode["headline"].lower() and True in stages  # The page has titles.
    assert mode["flaws"][1]["message"] in json.dumps(answer["cards"][0])
    key, title = answer["replays"][0]
    fields = Fields(asked | {"game": key, "tallies": answer["tallies"]})
    frames = playtests.replay(OpenFile(str(tmp_path / "a.sonar")), fields)["frames"]
    assert title == headline and frames[-1]["round"] == 3


def test_games_that_end_in_set_up_are_counted_on(batch):
    gift = "track gold { max 1 }\nevent gift {\nwhen start\nif team blue\ngain gold 1\n}"
    text = f"{SMALL}{gift}\nvictory {{ have gold 1 }}\n"
    first = batch(text=text)
    tallies = batch(text=text, tallies=first["tallies"], rules=first["rules"])["tallies"]
    assert sum(tally["rounds"].get("0", 0) for tally in tallies) == 2


def test_counts_of_other_rules_or_of_no_game_are_declined(batch):
    answer = batch()
    (tally,) = answer["tallies"]
    for fields, reason in (
        ({"text": SMALL.replace("hull 2", "hull 3"), "rules": answer["rules"]}, "out-of-date"),
        ({"text": SMALL + "hul 3"}, "mend-first"),
        ({"text": busy_events("move")}, "too-many-events"),
        ({"tallies": []}, "malformed"),
        ({"tallies": [tally | {"hits": {"25": 1}}]}, "malformed"),
        ({"tallies": [tally | {"rounds": {"-1": 1}}]}, "malformed"),
        ({"tallies": [tally | {"results": {"blue": "1"}}]}, "malformed"),
    ):
        with pytest.raises(Declined) as declined:
            batch(**fields)
        assert declined.value.reason == reason


@pytest.mark.parametrize("seed", range(6))
def test_a_replay_is_the_game_that_was_counted(seed):
    mode = random_mode(seed)
    series = Series("main", seated(mode, "novice"), 0, 1)
    report = Report(Results(model(SMALL), mode, {series: Tally()}), Description(mode))
    shown, table = (
        replays.replay(report, Game(series, 0), str, lambda: None),
        Table(mode, series, 0),
    )
    list(table.decisions(lambda: None))
    assert len(shown["frames"]) == len(table.match.log) + 1
    ends = [
        [boat.spot.bit_length() - 1, boat.damage] for boat in table.match.position.boats.values()
    ]
    assert [boat[:2] for boat in shown["frames"][-1]["boats"]] == ends
    assert not [each["words"] for each in shown["frames"] if re.search("None|{", each["words"])]


def test_the_tab_plays_stops_replays_and_goes_stale(open_studio):
    studio = open_studio(SMALL)
    studio.choose("tab", "playtest")
    studio["#start"].click()
    expect(studio["#played"]).not_to_have_text(studio["#played"].inner_text())
    studio["#stop"].click()
    expect(studio["#results"]).to_contain_text("6 rounds to a minute")
    studio["#game"].select_option("0")
    expect(studio["#chart .token"]).to_have_count(2)
    source = studio.source
    studio.click("C3")
    studio["#chart"].press("Space")
    assert studio.source == source

    studio.choose("mode", "turn-by-turn")
    expect(studio["#results"]).to_have_count(0)
    studio.choose("mode", "real-time")
    played = studio["#played"].inner_text()
    studio["#source"].evaluate(_TYPE, source + "hul 3")
    studio.settle()
    studio["#start"].click()
    expect(studio["#notice .problem"]).to_be_visible()
    expect(studio["#stale"]).to_be_visible()
    studio["#undo"].click()
    studio.settle()
    studio.page.reload()
    studio.settle()
    studio.choose("tab", "playtest")
    expect(studio["#played"]).to_have_text(played)
    expect(studio["#stale"]).to_have_count(0)

    held = Held(studio, "playtest")
    studio["#start"].click()
    held.wait()
    studio.choose("tab", "map")
    studio.click("C3")  # While a batch is still out.
    assert "C3" in studio.source
    held.release()
    studio.choose("tab", "playtest")
    expect(studio["#stale"]).to_be_visible()
    expect(studio["#start"]).to_be_visible()


@local_only
def test_the_chart_follows_a_replay_until_a_parent_changes(open_studio, path):
    (parent := path.with_name("parent.sonar")).write_text(LEAP)
    studio = open_studio('scenario variant\nextends "parent.sonar"\n')
    studio.choose("tab", "playtest")
    studio["#start"].click()
    studio["#game"].select_option("0")
    assert_the_leap_is_shown(studio.page, "#chart .marker")
    parent.write_text(LEAP + "hull 3\n")
    studio.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(studio["#stale"]).to_be_visible()
    expect(studio["#chart .marker"]).to_have_count(2)


def test_the_reports_chart_follows_its_replay(browser, cli):
    Path("demo.sonar").write_text(LEAP)
    assert cli("playtest", "--games", 1, "--mode", "real-time", "-o", "report.html").exit_code == 0
    with browser.new_page() as page:
        page.goto(Path("report.html").resolve().as_uri())
        assert_the_leap_is_shown(page, ".sea use[href]:not([fill])")


def assert_the_leap_is_shown(page, signs):
    expect(page.locator(".token")).to_have_count(2)
    expect(page.locator(signs)).to_have_count(2)
    expect(page.locator(".crews .crew-blue")).to_contain_text("Blue")
    page.get_by_label("Next step").click()
    expect(page.locator(signs)).to_have_count(1)
    expect(page.locator(".crews")).to_contain_text("points: 1")
    lines = page.locator('.wake:not([d=""])').evaluate_all(
        "lines => lines.map((line) => [line.getAttribute('d'), line.matches('.carried')])"
    )
    assert lines == [["M0.5,0.5L1.5,0.5", False], ["M1.5,0.5L3.5,3.5", True]]


@static_only
def test_another_file_has_not_these_results(open_studio, path):
    studio = open_studio(SMALL)
    studio.choose("tab", "playtest")
    studio["#start"].click()
    studio["#results"].wait_for()
    (other := path.with_name("other.sonar")).write_text("scenario other\nmap { size 5x5 }\n")
    studio.open(other)
    expect(studio["#bar"]).to_contain_text(other.name)
    expect(studio["#start"]).to_be_visible()
    assert studio["#results"].count() == 0


def test_the_report_replays_offline_and_keeps_text_as_text(browser, cli):
    title = "</script><!--<img src=x onerror=alert(1)> &amp;"
    lines = f'title "{title}"', f'team yellow {{ title "{title}" }}', "hull 2"
    Path("demo.sonar").write_text(scenario(*lines, size="5x5"))
    assert cli("playtest", "--games", 4, "--mode", "real-time", "-o", "report.html").exit_code == 0
    page, seen = browser.new_page(), []
    for event in ("request", "pageerror", "console"):
        page.on(event, lambda each: seen.append(getattr(each, "url", each)))
    page.goto(address := Path("report.html").resolve().as_uri())
    expect(page.locator("h1")).to_have_text(f"Playtest: {title}")
    expect(page.locator(".story")).to_contain_text(f"{title} dives on")
    page.locator(".believer").select_option("0")
    expect(page.locator(".crews")).to_contain_text("Possible cells: 25")
    page.get_by_label("Next step").click()
    expect(page.locator(".story li").first).to_contain_text("Round 1")
    expect(page.locator(".belief")).to_have_count(1)
    assert (seen, page.locator("img").count()) == ([address], 0)
    page.close()

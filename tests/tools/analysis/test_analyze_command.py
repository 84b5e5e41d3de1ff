import json
import subprocess
import sys
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click import unstyle
from hypothesis import given, settings
from hypothesis import strategies as st
from support import SCENARIOS, check_names, findings, marked, model, scenario
from tools.analysis.analysis_support import COVE, analyzed, drawn

from sublang.base.text import catalogues
from sublang.tools.analysis.analysis_json import analysis_as_json
from sublang.tools.analysis.picture import report_svg
from sublang.tools.analysis.report import analyze_modes, progress_steps
from sublang.tools.analysis.text import report_text

BAY = ["....#..", ".#.....", "...###.", "##.#...", "...#..."]
ISLES = scenario("map {", "size 10x10", "island C3 H4 E6 B8 H8", "}")


def test_the_json_has_each_mode_with_its_curve(cli):
    result = cli("analyze", SCENARIOS / "convoy.sonar", "--format", "json", "--routes", 300)
    modes = json.loads(result.stdout)["modes"]
    assert [mode["id"] for mode in modes] == ["real-time", "turn-by-turn"]
    for mode in modes:
        assert len(mode["candidates"]) == len(mode["candidate_intervals"]) == 31
        assert mode["stealth"] == mode["candidates"][10]
        assert mode["ignored_markers"] == ["harbour"]


def test_the_report_shows_traps_and_a_shared_map_once(cli):
    text = cli("analyze", "-", input=drawn(BAY)).stdout
    assert "Dead ends:    A5\n" in text
    assert "Chokepoints:  D2, E2, F2, G2, C3, G3, C4, G4 and 2 more\n" in text
    assert text.count("Where to hide") == text.count("The same map as real-time") == 1
    assert "\x1b" not in text and "ignore markers" not in text
    assert max(map(len, text.splitlines())) <= 80


def test_the_report_says_where_markers_would_matter(cli):
    source = drawn([">.....", *COVE], 'marker tide {\nglyph ">"\npush east\n}')
    words = " ".join(cli("analyze", "-", input=source).stdout.split())
    assert "These figures ignore markers. In play, boats are carried along by 'tide'." in words


def test_colour_adds_nothing_but_colour():
    game = model(drawn(BAY))
    reports = analyze_modes(game.modes, 50, 0)
    plain, coloured = (report_text(game, reports, colour=colour) for colour in (False, True))
    assert coloured != plain == unstyle(coloured)


def test_a_title_stays_text_in_the_picture_and_the_terminal(cli):
    source = drawn(BAY, 'title "<script>&amp; \u202eÎle"')
    assert cli("analyze", "-", "-o", "bay.svg", input=source).exit_code == 0
    picture = ElementTree.parse("bay.svg").getroot()
    assert "<script>&amp; <U+202E>Île" in picture.itertext()
    assert not picture.findall(".//{*}script")
    assert f"stealth {analyzed(source)['stealth']:.1f}" in picture.itertext()
    assert cli("analyze", "-", input=source).stdout.startswith("<script>&amp; <U+202E>Île\n")


@settings(max_examples=25)
@given(
    st.lists(st.text("...#", min_size=4, max_size=4), max_size=4),
    st.sampled_from(["1x1", "2x1", "4x1"]),
    st.integers(1, 3),
)
def test_any_small_map_gets_each_kind_of_report(rows, sectors, routes):
    game = model(drawn(["..#.", *rows], sectors=sectors))
    steps = []
    reports = analyze_modes(game.modes, routes, 0, lambda: steps.append(1))
    assert 0 < len(steps) <= progress_steps(game.modes, routes)
    assert "Weapons" in report_text(game, reports, colour=False)
    assert ElementTree.fromstring(report_svg(game, reports)).tag.endswith("svg")
    assert json.dumps(analysis_as_json("demo", reports, routes, 0), allow_nan=False)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["missing.sonar"], 2, "there is no file"),
        (["broken.sonar"], 1, "unknown-statement"),
        (["one.sonar", "--mode", "turn-by-turn"], 2, "no turn-by-turn map"),
        (["one.sonar", "--routes", "0"], 2, "--routes"),
        (["one.sonar", "-o", "one.png"], 2, ".svg, .json or .txt"),
        (["one.sonar", "-o", "one.sonar", "--format", "json"], 2, "would be a source file"),
    ],
)
def test_refusals(cli, arguments, status, words):
    Path("one.sonar").write_text(scenario("map real-time { size 5x5 }"))
    Path("broken.sonar").write_text(scenario("hul 3"))
    result = cli("analyze", *arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert words in result.stderr


def held(source, *lines):
    return findings(source, pack="\n".join(["pack demos", *lines]))


def test_a_pack_judges_the_figure_that_the_report_prints(cli):
    shown = cli("analyze", "-", input=ISLES).stdout.split("Stealth ")[1].split(":")[0]
    below = int(float(shown))
    assert held(ISLES, f"require stealth {below} {below + 1}") == []
    (low,) = held(ISLES, f"require stealth {below + 1} 70")
    assert (
        low.message == f"this map has a stealth of {shown}, and its pack requires {below + 1} to 70"
    )
    assert low.help.startswith("remove islands") and marked(ISLES, low).startswith("map")
    assert (Path(low.related[0].location.path).name, low.related[0].location.line) == (
        "pack.sonar",
        2,
    )
    (high,) = held(ISLES, f"require stealth 1 {below - 1}")
    assert high.help.startswith("add islands")


def test_a_modes_own_range_stands_in_for_the_general_one():
    source = scenario("map real-time { size 15x15 }", "map turn-by-turn { size 10x10 }")
    assert [found.line for found in held(source, "require stealth 100 200")] == [3]
    assert held(source, "require stealth 100 200", "require stealth turn-by-turn 30 50") == []
    assert [found.line for found in held(source, "require stealth real-time 30 50")] == [2]


def test_a_pool_fails_a_range_and_a_broken_map_gets_only_its_own_error():
    (found,) = held(drawn(["..", ".."]), "require stealth 1 70")
    assert "no room for ten moves" in found.message
    pack = "pack demos\nrequire stealth 1 2"
    assert check_names(drawn([".#", "#."]), pack=pack) == ["no-legal-move"]
    assert check_names(ISLES.replace("C3", "Z99"), pack=pack) == ["cell-off-map"]


def test_check_loads_the_analysis_only_for_a_pack_that_asks(tmp_path):
    (tmp_path / "demo.sonar").write_text(ISLES)
    probe = "import sys, sublang; sublang.check('.'); print('sublang.rules.stealth' in sys.modules)"
    for line, loaded in (("", b"False"), ("require stealth 1 70", b"True")):
        (tmp_path / "pack.sonar").write_text(f"pack demos\n{line}\n")
        assert (
            subprocess.check_output([sys.executable, "-c", probe], cwd=tmp_path).strip() == loaded
        )


@pytest.mark.parametrize(
    "demand", ["require stealth 60 70", "require languages fr", "ban kraken", "requier x"]
)
def test_a_map_that_its_pack_rejects_is_still_analyzed(cli, demand):
    Path("pack.sonar").write_text(f"pack demos\n{demand}\n")
    Path("bay.sonar").write_text(drawn(BAY))
    assert cli("check", "bay.sonar").exit_code == 1
    result = cli("analyze", "bay.sonar", "--format", "JSON", "--routes", 1)
    assert (result.exit_code, result.stderr) == (0, "")
    assert json.loads(result.stdout)["modes"][0]["stealth"] == analyzed(drawn(BAY))["stealth"]


def test_warnings_go_beside_the_report(cli):
    result = cli("analyze", "-", "--format", "json", input=drawn(["..#.."]))
    assert "disconnected-water" in result.stderr and json.loads(result.stdout)["modes"]


def test_the_report_claims_no_difference_where_there_is_none(cli):
    text = cli("analyze", "-", input=drawn(["." * 15])).stdout
    assert "they all hide alike" in text and "Worst starts" not in text
    assert "drone changes nothing on this map." in text  # It has one sector.
    assert " . no room for ten moves" in text  # F1 to J1.


def test_french_puts_fewer_than_two_cells_in_the_singular(cli):
    source = drawn(["." * 15], "system torpedo { radius 0 }")
    text = " ".join(cli("--language", "fr", "analyze", "-", input=source).stdout.split())
    assert " 1,0 case " in text and " 2,9 cases " in text  # A mine's: (13 * 3 + 2 * 2) / 15.
    assert " 1,0 cases" not in text


def test_a_start_zone_without_room_is_named(cli):
    source = drawn(
        ["p." + "#" * 3 + "." * 11], 'marker pond { glyph "p" }', "team blue { start pond }"
    )
    text = " ".join(cli("analyze", "-", input=source).stdout.split())
    assert "blue starts on pond: no room for ten moves." in text
    assert "The starts leave blue no room for ten moves." in text


@pytest.mark.parametrize("write", [partial(report_text, colour=False), report_svg])
def test_the_labels_of_charts_are_translated(write, monkeypatch):
    labels = ["island", "dead end", "chokepoint", "Traps"]
    shouting = catalogues.Catalogue({"": {each: [each.upper()] for each in labels}}, bool)
    monkeypatch.setattr(catalogues, "catalogue", lambda _: shouting)
    game = model(ISLES)
    written = write(game, analyze_modes(game.modes[:1], 10, 0), language="fr")
    assert [each for each in labels if each.upper() not in written] == []


@pytest.mark.parametrize("path", [".", "pack.sonar"])
def test_a_pack_is_analyzed_scenario_by_scenario(cli, path):
    Path("pack.sonar").write_text("pack demos\n")
    Path("house.sonar").write_text("ruleset house\n")
    for name in ("bay", "cove"):
        Path(f"{name}.sonar").write_text(f'scenario {name}\ntitle "{name}"\nmap {{ size 5x5 }}\n')
    together = json.loads(cli("analyze", path, "--format", "json").stdout)["scenarios"]
    alone = [cli("analyze", f"{name}.sonar", "--format", "json") for name in ("bay", "cove")]
    assert together == [json.loads(each.stdout) for each in alone]
    text = " ".join(cli("analyze", path).stdout.split())
    assert text.count("sublang playtest") == 1 and "fair" not in text and "per box" not in text

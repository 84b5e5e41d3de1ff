import re

import pytest
from support import SCENARIOS, compiled, scenario

SMALL = scenario(
    'title "<b>R&D</b> #x *y*"',
    "map {\n size 6x4\n sector-size 3x2\n island B1 F4\n mark hole D2\n mark wreck A3 D2\n}",
    "marker wreck { entry-damage 1 }",
    "surfacing {\n damage 1\n safe hole\n}",
    "equipment imposed kraken",
)


def shown(cli, text, *flags):
    result = cli("show", "-", *flags, input=text)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_the_map_with_its_legend(cli):
    assert shown(cli, SMALL).startswith("""\
<b>R&D</b> #x *y*

Map, real-time and turn-by-turn: 6x4, 4 sectors of 3x2

    A B C   D E F
  +-- 1 --+-- 2 --+
1 | . # . | . . . |
2 | . . . | o . . |
  +-- 3 --+-- 4 --+
3 | w . . | . . . |
4 | . . . | . . # |
  +-------+-------+

  .  water: 22 cells
  #  island: 2 cells
  o  Hole in the ice (hole): 1 cell
  w  wreck: 2 cells; 1 damage on entering; under another marker at D2

Yellow and Blue
  hull       sinks at 4 damage
  victory    sink every enemy
  surfacing  1 damage, except on hole
  equipment  kraken, imposed
""")


@pytest.mark.parametrize(
    ("flags", "gauge"),
    [([], "4 / 3"), (["--mode", "real-time"], "4"), (["--mode", "turn-by-turn"], "3")],
)
def test_gauges_follow_the_mode(cli, flags, gauge):
    text = shown(cli, SMALL, *flags)
    assert re.search(rf"kraken \* +{gauge} +yellow +strikes on any cell; 1 damage\n", text)
    assert "asgard" not in text


def test_a_mode_without_a_map_and_a_broken_file(cli):
    text = scenario("map real-time { size 5x5 }")
    assert cli("show", "-", "--mode", "turn-by-turn", input=text).exit_code == 2
    broken = cli("show", "-", input=scenario("hull many"))
    assert (broken.exit_code, broken.stdout) == (1, "")


@pytest.mark.parametrize("sector", ["8x8", "64x64", "1x1"])
def test_every_cell_of_the_largest_map_stands_under_its_label(cli, sector):
    source = scenario(f"map {{\n size 64x64\n sector-size {sector}\n island A1 Z9..AB10 BL64\n}}")
    source += "allow sector-without-water\n" * (sector == "1x1")
    lines = shown(cli, source).splitlines()
    seen = {}
    for line in lines:
        if re.fullmatch("[ A-Z]+", line):
            labels = {match.end() - 1: match[0] for match in re.finditer("[A-Z]+", line)}
        elif row := re.match(r" ?(\d+) \|", line):
            seen |= {label + row[1]: line[at] for at, label in labels.items()}
    islands = {cell["cell"] for cell in compiled(source)["modes"][0]["map"]["islands"]}
    assert len(seen) == 64 * 64
    assert {name for name, glyph in seen.items() if glyph != "."} == islands
    assert max(map(len, lines)) <= 100


def test_eight_crews_are_grouped_by_their_rules(cli):
    text = shown(cli, scenario("teams a b c d e f g h", "team c { hull 2 }"))
    assert "\na, b, d, e, f, g and h\n  hull       sinks at 4 damage\n" in text
    assert "\nc\n  hull       sinks at 2 damage\n" in text
    assert text.endswith("  systems    as for a\n")


def test_colour_adds_nothing_to_the_text(cli, monkeypatch):
    plain = shown(cli, SMALL)
    for module in ("show_command", "console"):
        monkeypatch.setattr(f"sublang.apps.cli.{module}.wants_colour", lambda stream: True)
    coloured = shown(cli, SMALL)
    assert "\x1b" not in plain and coloured != plain
    assert re.sub("\x1b\\[[0-9;]*m", "", coloured) == plain


def test_a_title_cannot_steer_the_terminal(cli):
    assert "a<U+202E>b" in shown(cli, scenario('title "a\u202eb"'))


def test_every_shipped_scenario(cli):
    paths = [path for path in SCENARIOS.glob("*.sonar") if path.name != "pack.sonar"]
    assert paths
    for path in paths:
        result = cli("show", path)
        assert result.exit_code == 0 and "None" not in result.stdout, path

"""Equipment and teams, against hand counts and plain enumerations."""

from itertools import permutations
from statistics import mean

from pytest import approx
from support import by_id, scenario
from tools.analysis import plain_tracker as plain
from tools.analysis.analysis_support import COVE, analyzed, drawn

from sublang.tools.analysis import weapons

WATER = plain.water_of(COVE)


def sector(cell):
    return cell[0] // 3, cell[1] // 2


def after_drone(cells):
    return min(
        mean(sum((sector(c) == asked) == (sector(boat) == asked) for c in cells) for boat in cells)
        for asked in map(sector, WATER)
    )


def after_sonar(cells):
    everywhere = [(x, y) for x in range(6) for y in range(4)]
    return mean(
        mean(
            sum((true(c) == true(boat)) != (false(c) == lie) for c in cells)
            for lie in set(map(false, everywhere)) - {false(boat)}
        )
        for boat in cells
        for true, false in permutations((lambda c: c[0], lambda c: c[1], sector), 2)
    )


def after_silence(route, cells):
    """Each candidate has the same route behind it."""
    (x, y), ends = route[-1], set(cells)
    for dx, dy in plain.HEADINGS:
        going = cells
        for length in range(1, 5):
            if (x + dx * length, y + dy * length) in route:
                break
            ends |= (going := plain.moved(WATER, going, dx, dy))
    return len(ends)


def test_weapons_in_open_water_match_a_count_by_hand():
    found = by_id(analyzed(scenario(size="5x5"))["weapons"])
    # A 3x3 square covers 13 cells over the 5 places of a row, and so 13 * 13 over all 25.
    assert found["mine"]["blast_cells"] == 169 / 25
    assert found["mine"]["aim_cells"] == 144 / 25
    assert (found["kraken"]["aim_cells"], found["kraken"]["blast_cells"]) == (25, 1)
    assert (found["kaos"]["blast_cells"], found["kaos"]["wave_length"]) == (9, 2)
    assert found["asgard"]["aim_cells"] == 8
    cells = plain.water_of(["....."] * 5)
    in_range = sum(1 <= abs(x - u) + abs(y - v) <= 4 for x, y in cells for u, v in cells)
    assert found["torpedo"]["aim_cells"] == in_range / 25
    assert found["torpedo"]["damage_per_box"] == approx(2 / 3, abs=1e-4)
    assert all(weapon["exact"] for weapon in found.values())


def test_a_designer_learns_that_a_wave_dies_in_a_maze(cli):
    stairs = ["..###", "#..##", "##..#", "###..", "####."]
    result = cli("analyze", "-", input=drawn(stairs, "equipment imposed kaos"))
    # Nine cells in a chain of eight links, and each link is one cell of wave from either end.
    assert f"The wave of kaos dies after only {16 / 9 / 4:.1f} cells" in result.stdout


def test_invented_systems_and_a_teams_own_version_are_measured():
    report = analyzed(
        drawn(
            ["*....", ".....", "..*.."],
            "define trap like archer {\nenabled yes\ndamage 3\ngauge 2\n}",
            "team blue {\nsystem torpedo { range 1 }\n}",
        )
    )
    trap = by_id(report["weapons"])["trap"]
    assert (trap["aim_cells"], trap["blast_cells"], trap["damage_per_box"]) == (2, 5, 1.5)
    yellow, blue = (each for each in report["weapons"] if each["id"] == "torpedo")
    assert (yellow["teams"], blue["teams"]) == (["yellow"], ["blue"])
    assert blue["aim_cells"] == approx(2 * 22 / 15, abs=1e-4)  # The grid has 22 links.
    assert report["ignored_markers"] == ["archer"]


def test_past_its_budget_a_weapon_is_sampled_and_says_so(monkeypatch):
    exact = by_id(analyzed(scenario())["weapons"])["torpedo"]
    monkeypatch.setattr(weapons, "_BUDGET", 2500)
    sampled = by_id(analyzed(scenario())["weapons"])["torpedo"]
    assert not sampled["exact"]
    assert sampled["aim_cells"] == approx(exact["aim_cells"], rel=0.1)


def test_clues_by_themselves_agree_with_a_plain_enumeration():
    clues = by_id(analyzed(drawn(COVE, sectors="3x2"))["clues"])
    assert clues["drone"]["alone"] == approx({"before": 20, "after": after_drone(WATER)}, abs=1e-4)
    assert clues["sonar"]["alone"] == approx({"before": 20, "after": after_sonar(WATER)}, abs=1e-4)
    reach = mean(after_silence((cell,), {cell}) for cell in WATER)
    assert clues["silence"]["alone"] == approx({"before": 1, "after": reach}, abs=1e-4)


def test_clues_after_ten_headings_agree_with_a_plain_enumeration():
    clues = by_id(analyzed(drawn(COVE, sectors="3x2"))["clues"])
    lasting = [each for each in plain.every_route(WATER, 10) if len(each[0]) == 11]
    for name, effect in (("drone", lambda _, c: after_drone(c)), ("silence", after_silence)):
        expected = plain.means(lasting, plain.moves_of, effect)[10]
        assert clues[name]["after_headings"]["after"] == approx(expected, rel=0.06)


def test_a_dash_keeps_to_its_least_and_greatest_length():
    source = drawn(["." * 10], "system silence {\nmin-range 2\nrange 3\n}")
    # In a row of ten, 8 cells can go two east and 7 three; as many can go west.
    assert by_id(analyzed(source)["clues"])["silence"]["alone"]["after"] == 3


def race(rows, *lines):
    markers = [f'marker {name} {{ glyph "{name[0]}" }}' for name in ("west", "east", "goal")]
    teams = ["team yellow { start west }", "team blue { start east }", "victory { reach goal }"]
    return analyzed(drawn(rows, *markers, *teams, *lines))


def test_a_start_zone_has_the_stealth_of_a_listener_who_knows_it():
    report = race(["ww....", "w#..#.", "ww..#e", "#g...."])
    yellow, blue = report["teams"]
    zone = {(0, 0), (1, 0), (0, 1), (0, 2), (1, 2)}
    assert yellow["stealth"] == approx(plain.curve(WATER, 10, zone=zone)[10], abs=1e-4)
    assert blue["stealth"] == 1
    assert yellow["goals"] == [{"marker": "goal", "fewest_moves": 1, "mean_moves": 3}]
    assert blue["goals"] == [{"marker": "goal", "fewest_moves": 5, "mean_moves": 5}]
    assert "yellow is 4 moves nearer to its goal than blue." in report["fairness"]


def test_fairness_compares_how_well_enemies_hide():
    even = race(["ww...ee", "ww.g.ee", "ww...ee", "ww...ee", "ww...ee"])["fairness"]
    assert "hide about equally well" in even and "about equally far" in even and "fair" not in even
    uneven = race(["wwww..e", "wwwwg..", "wwww...", "wwww...", "wwww..."])["fairness"]
    assert uneven.startswith("From its start, yellow hides better")


def test_teams_that_start_anywhere_get_no_word_on_fairness():
    report = analyzed(drawn(COVE))
    assert (report["teams"], report["fairness"], report["ignored_markers"]) == ([], None, [])


def test_a_boat_that_cannot_dash_stays_where_it_is():
    # Of four cells in a row, the two ends can dash three cells; none can dash four.
    for least in (3, 4):
        source = drawn(["...."], f"system silence {{ min-range {least} }}")
        assert by_id(analyzed(source)["clues"])["silence"]["alone"]["after"] == 1

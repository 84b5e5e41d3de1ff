"""The sheets say what the referee does, and all that a crew needs."""

import pytest
from support import SCENARIOS, by_id, compiled, model, scenario, team_of
from tools.render.test_kit import game, pages

from sublang import compile_file
from sublang.compiler.describe.changes import system_words
from sublang.compiler.language.table import BLOCKS
from sublang.rules.model.vocabulary import SPLASH_PARAMETERS
from sublang.tools.render import kit_data, kit_pdf

SEA = "map real-time {\nsize 5x5\nmark archer A1\nmark hole B1\n}"
BUILT_IN = {
    system.id: system
    for lines in ("", "system archer { enabled yes }")
    for system in model(scenario(SEA, lines)).modes[0].teams[0].systems
}
OTHER_VALUES = {
    "action": ("ask-sector", "ask-position"),
    "gauge": (1, 2),
    "uses": ("any", 1, 2),
    "min-range": (0, 1, 2),
    "range": (2, 3, "any"),
    "aim": ("path", "distance", "line", "around", "anywhere", "marker archer", "marker hole"),
    "glyph": ('"X"', '"Y"'),
    "targets": ("mine", "sonar"),
    "stops": ("mine", "torpedo"),
    "amount": (1, 2),
    **dict.fromkeys(("damage", "splash", "radius"), (0, 1, 2)),
}


def printed(system, parameter, value):
    """What its own crew's sheets have of it. The pictures and the briefing do not count."""
    lines = {"note": '"The same each time."', "enabled": "yes"}
    if parameter in SPLASH_PARAMETERS:  # They need a blast that has indirect hits.
        lines |= {"blast": "area", "radius": 1}
    body = "\n".join(f"{name} {word}" for name, word in (lines | {parameter: value}).items())
    source = scenario(SEA, f"system {system} {{\n{body}\n}}")
    crew = kit_data([model(source)])["games"][0]["crews"][0]
    name = BUILT_IN[system].title["en"]
    (card,) = (each for each in crew["standard"] + crew["cards"] if each["name"] == name)
    told = [card[part] for part in ("notes", "facts", "gauge", "uses")]
    return repr([told, card in crew["standard"], crew["picks"], crew["engineer"]["key"]])


@pytest.mark.parametrize("system", BUILT_IN)
def test_each_value_of_each_parameter_prints_differently(system):
    for parameter in system_words(BUILT_IN[system]):
        values = OTHER_VALUES.get(parameter) or BLOCKS["system"][parameter].choices
        assert len({printed(system, parameter, value) for value in values}) == len(values) > 1, (
            parameter
        )


def sheet(name, *lines, mode="real-time"):
    document = compiled(scenario(*lines))
    return pages(kit_pdf([document], mode, sheets=[name], teams=["yellow"]))


def test_a_document_with_its_rulesets_outdated_notes_prints_without_them():
    document = compiled(scenario("system asgard { aim path }", "system ulysses { sacrifice no }"))
    usual = by_id(team_of(compiled(scenario("")))["systems"])
    for system in team_of(document)["systems"]:
        system["notes"] = usual[system["id"]]["notes"]
    by_id(team_of(document)["systems"])["asgard"]["notes"][0]["fr"] = "Elle tourne."
    (cards,) = pages(kit_pdf([document], "real-time", sheets=["equipment"], teams=["yellow"]))
    assert "turns allowed" in cards
    assert "No cell is out of its reach" in cards
    assert [
        said for said in ("cannot turn", "never works again", "for good") if said in cards
    ] == []
    french = kit_data([document], "real-time", "fr")["games"][0]["crews"][0]["cards"]
    assert french[2]["notes"][-1] == "Elle tourne."


def test_archer_mines_of_one_crew_do_not_belong_to_all():
    crew = game(SEA, "team yellow { system archer { enabled yes } }")["crews"][0]
    assert crew["cards"][0]["notes"] == ["Hits a cell at once."]


def test_an_exact_range_is_nowhere_a_limit():
    found = game("system silence {\nmin-range 1\nrange 1\n}")
    assert found["crews"][0]["standard"][4]["facts"] == [("Range", "exactly 1 cell")]
    assert "up to 1 cell" not in repr(found)


def test_two_kinds_of_mine_get_two_letters():
    crew = game("define decoy like mine { role upgrade }", "equipment imposed decoy")["crews"][0]
    assert crew["letters"] == [("M", "Mine"), ("D", "decoy")]
    assert ("Letter on the map", "D") in crew["cards"][0]["facts"]


def test_the_captain_has_the_rules_and_the_enemys_systems():
    chart, table = sheet(
        "captain",
        'note "Whistle when you dive."',
        "marker lava { entry-damage 2 }",
        "map {\nsize 10x10\nmark lava C3\nmark hole J10\n}",
        "define railgun like asgard {\nrole standard\nenabled no\nrange 9\n}",
        "team blue {\nsystem railgun { enabled yes }",
        "victory {\nreach hole\nsink all\nafter 12 turns win\n}\n}",
        mode="turn-by-turn",
    )
    for said in (
        "Whistle when you dive.",
        "Ending a move here costs 2 damage.",
        "“Hole in the ice”. Or: Sink your boat. Or: Stay afloat until the clock ends.",
        "Ends after 12 rounds. Victory then goes to Blue",
        "played or missed a turn 1 2 3 4 5 6 7 8 9 10 11 12",
    ):
        assert said in chart
    assert "Range: 1 to 9 cells" in table.partition("The enemy railgun")[2]


def test_orders_too_long_for_the_chart_get_a_page():
    chart, orders, _ = sheet("captain", f'note "{"Keep very quiet. " * 150}"')
    assert "The orders are on the next page." in chart
    assert orders.count("quiet") == 150


@pytest.mark.parametrize(
    ("yellow", "blue", "ways", "clock"),
    [
        ("9 turns win", "9 turns win", [], "If more than one side is, it is a draw."),
        ("9 turns least-damage", "9 turns win", [], "goes to Blue, if still afloat."),
        (
            "9 turns draw",
            "9 turns least-damage",
            ["Or: Have the least damage when the clock ends."],
            "a tie is a draw.",
        ),
        ("9 turns win", "5 turns draw", [], "goes to Yellow, if still afloat."),
        (
            "5 turns win",
            "9 turns draw",
            ["Or: Stay afloat until the clock ends."],
            "It is then a draw.",
        ),
    ],
)
def test_the_clock_is_told_as_it_is_ruled(yellow, blue, ways, clock):
    lines = (
        f"team {id} {{\nvictory {{\nsink all\nafter {line}\n}}\n}}"
        for id, line in (("yellow", yellow), ("blue", blue))
    )
    orders = dict(game(*lines, mode="turn-by-turn")["crews"][0]["orders"])
    assert orders["To win"].splitlines()[1:] == ways
    assert orders["Clock"].endswith(clock)


def test_real_time_has_the_drill_even_without_an_engineer():
    assert "outlines one section" in sheet("engineer", "")[0]
    assert "outlines one section" in " ".join(sheet("captain", "engineer none"))
    assert "drill" not in sheet("engineer", "", mode="turn-by-turn")[0]


@pytest.mark.parametrize(
    ("line", "usual", "changed"),
    [
        ("movement { move-between-uses no }", "at most one system", "any systems, each once"),
        ("surfacing { free-turns 2 }", "3 turns in a row", "2 turns in a row"),
        ("movement { blocked-by mines }", "own route", "water. Keep off your own mines."),
        ("engineer none", "The Engineer crosses", "Erase your route."),
        ("swap no", "change your upgrade", "breakdowns. This ends your turn."),
    ],
)
def test_the_turn_follows_the_rules(line, usual, changed):
    before, after = (
        repr(game(each, mode="turn-by-turn")["crews"][0]["steps"]) for each in ("", line)
    )
    assert (usual in before, changed in before) == (True, False)
    assert (usual in after, changed in after) == (False, True)


@pytest.mark.parametrize(("turns", "waits"), [(0, False), (1, True), (2, True)])
def test_any_wait_after_surfacing_forbids_a_counter(turns, waits):
    crew = game(f"surfacing {{ free-turns {turns} }}", mode="turn-by-turn")["crews"][0]
    assert ("you cannot cancel an attack" in dict(crew["steps"])["Surfacing"]) == waits


def test_a_current_is_told_to_carry_only_once():
    lines = "marker drift { push east }", "map {\nsize 10x10\nmark drift C3 D3\n}"
    calm, drifting = (dict(game(*each)["crews"][0]["steps"])["A move"] for each in ([""], lines))
    assert "carries you" not in calm
    assert "neither carries you further nor costs damage" in drifting


def test_printed_mines_are_told_not_to_chain():
    markers = game(SEA, "system archer { enabled yes }")["markers"]
    assert ["A blast does not set it off" in each["rules"] for each in markers].count(True) == 1


def test_the_page_that_the_enemy_checks_has_no_log():
    def has_log(*lines):
        return "log" in sheet("captain", *lines)[-1].lower().split()

    assert has_log("")
    assert not has_log("engineer none")


@pytest.mark.parametrize(
    ("line", "is_timed"),
    [
        ("", False),
        ("victory {\nsink all\nafter 20 minutes draw\n}", True),
        ("event tide {\nwhen every 2 minutes\ndamage 1\n}", True),
    ],
)
def test_minutes_need_a_timer(line, is_timed):
    assert ("timer" in dict(game(line)["crews"][0]["steps"])["Before the game"]) == is_timed


def test_a_first_mate_with_tracks_and_rules_has_one_page():
    document = compile_file(SCENARIOS / "admirals-flag.sonar")
    assert len(pages(kit_pdf([document], "turn-by-turn", sheets=["mate"], teams=["yellow"]))) == 1

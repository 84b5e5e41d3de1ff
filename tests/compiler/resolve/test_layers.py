"""Later over earlier: rulesets, parents, the scenario, its teams."""

import pytest
from support import by_id, check_names, compiled, findings, scenario, systems_of, team_of

TURNS = "turn-by-turn"


def child(*lines):
    return scenario('extends "base.sonar"', *lines)


def parent(*lines):
    return scenario(*lines).replace("scenario demo", "scenario base")


def gauges(document, system):
    return [systems_of(document, mode=mode)[system]["gauge"] for mode in ("real-time", TURNS)]


def test_blocks_merge_parameter_by_parameter():
    document = compiled(
        child("system torpedo { damage 3 }"), base=parent("system torpedo { range 6 }")
    )
    torpedo = systems_of(document)["torpedo"]
    assert (torpedo["range"], torpedo["damage"], torpedo["splash"]) == (6, 3, 1)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("system mine { gauge 5 }", [5, 5]),
        ("system mine { gauge turn-by-turn 5 }", [3, 5]),
        ("system turn-by-turn mine { gauge 5 }", [3, 5]),
        ("system mine {\n gauge turn-by-turn 1\n gauge 5\n}", [5, 1]),
        ("system mine { gauge slow }", [6, 5]),
        ("system mine { gauge fast }\nspeeds { fast real-time 2 }", [2, 3]),
    ],
)
def test_a_mode_beats_a_plain_value_and_a_later_plain_value_beats_both(lines, expected):
    assert gauges(compiled(scenario(lines)), "mine") == expected


def test_team_blocks_apply_right_after_their_file():
    base = parent("team yellow {\n hull 2\n system mine { damage 3 }\n}")
    document = compiled(child("hull 6", "team blue { hull 5 }"), base=base)
    assert [team_of(document, name)["hull"] for name in ("yellow", "blue")] == [6, 5]
    assert [systems_of(document, name)["mine"]["damage"] for name in ("yellow", "blue")] == [3, 2]


def test_a_teams_title_is_not_the_scenarios():
    document = compiled(scenario('title "Reef"', 'team blue { title "Navy" }'))
    assert document["title"] == {"en": "Reef"}
    assert team_of(document, "blue")["title"] == {"en": "Navy"}


def test_lists_add_up_in_a_file_and_replace_inherited_ones():
    base = parent("system trident {\n targets mine\n targets drone\n}")
    assert systems_of(compiled(child(), base=base))["trident"]["targets"] == ["mine", "drone"]
    replaced = compiled(child("system trident { targets sonar }"), base=base)
    assert systems_of(replaced)["trident"]["targets"] == ["sonar"]


def test_none_empties():
    base = parent("map {\n size 5x5\n mark hole A1\n}", "surfacing { safe hole }", 'note "Hush."')
    lines = "surfacing { safe none }", "map turn-by-turn none", "note none", "engineer none"
    document = compiled(child(*lines, "movement { blocked-by none }"), base=base)
    (mode,) = document["modes"]
    assert mode["movement"]["blocked_by"] == document["notes"] == []
    assert team_of(document)["surfacing"]["safe_markers"] == []
    assert team_of(document)["engineer"] is None


def test_victory_is_replaced_whole_and_a_panel_by_its_direction():
    base = parent("victory {\n sink all\n after 9 turns draw\n}")
    lines = "victory { after 5 minutes win }", "victory turn-by-turn { sink all }"
    document = compiled(child(*lines, "engineer { panel east red red red }"), base=base)
    assert team_of(document)["victory"] == [
        {"kind": "after", "turns": None, "minutes": 5, "outcome": "win"}
    ]
    assert team_of(document, mode=TURNS)["victory"] == [{"kind": "sink", "teams": ["blue"]}]
    assert [len(panel["symbols"]) for panel in team_of(document)["engineer"]["panels"]] == [
        6,
        6,
        6,
        3,
    ]


def test_a_plain_text_drops_inherited_translations_and_a_qualified_one_adds():
    base = parent('title "Fog"', 'title fr "Brume"')
    assert compiled(child('title "Mist"'), base=base)["title"] == {"en": "Mist"}
    expected = {"en": "Fog", "fr": "Brume", "pt-BR": "Névoa"}
    assert compiled(child('title PT-br "Névoa"'), base=base)["title"] == expected


def test_a_text_always_has_the_documents_language():
    document = compiled(
        scenario("language it", 'briefing fr "Plongez."', "define dart like asgard { }")
    )
    assert document["title"] == {"it": "demo"}
    assert document["briefing"] == {"it": "Plongez.", "fr": "Plongez."}
    assert systems_of(document)["dart"]["title"] == {"it": "dart"}
    assert systems_of(document)["torpedo"]["title"]["it"] == "Torpedo"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            'note "a"\nnote "b"\nnote fr "A"\nnote fr "B"',
            [{"en": "a", "fr": "A"}, {"en": "b", "fr": "B"}],
        ),
        (
            'note "a"\nnote fr "A"\nnote "b"\nnote fr "B"',
            [{"en": "a", "fr": "A"}, {"en": "b", "fr": "B"}],
        ),
        ('note "a"\nnote "b"\nnote fr "B"', [{"en": "a"}, {"en": "b", "fr": "B"}]),
    ],
)
def test_notes_find_their_translations(lines, expected):
    assert compiled(scenario(lines))["notes"] == expected


def test_id_and_authors_are_not_inherited_but_data_merges():
    base = parent('author "Crew A"', 'data {\n level Hard\n music "Theme.ogg"\n}')
    document = compiled(child("data { level 1, 2 }"), base=base)
    assert (document["id"], document["authors"]) == ("demo", [])
    assert document["data"] == {"level": ["1", "2"], "music": ["Theme.ogg"]}


def test_the_last_rules_in_a_chain_are_in_force():
    base = parent("rules upgrade-one-de")
    assert compiled(child(), base=base)["rulesets"] == ["upgrade-one-de"]
    document = compiled(child("rules classic"), base=base)
    assert (document["rulesets"], team_of(document)["equipment"]["policy"]) == (["classic"], "none")


@pytest.mark.parametrize("extends", ["", "extends upgrade-one"])
def test_rulesets_layer_left_to_right_and_each_applies_once(extends):
    house = f'ruleset house\n{extends}\ntitle "House"\nsystem torpedo {{ range 5 }}'
    document = compiled(scenario('rules upgrade-one-de "house.sonar"'), house=house)
    assert document["rulesets"] == ["upgrade-one-de", "house"]
    assert document["title"] == {"en": "demo"}
    assert systems_of(document)["torpedo"]["range"] == 5
    assert systems_of(document)["trident"]["repeat"] == "once-per-victim"


def test_house_rules_alone_lie_on_the_default_and_a_whole_game_does_not():
    source = scenario('rules "house.sonar"')
    assert "torpedo" in systems_of(compiled(source, house="ruleset house\nhull 3"))
    gun = "define gun {\n role standard\n action strike\n gauge 2\n aim line\n damage 1\n}"
    assert list(systems_of(compiled(source, house=f"ruleset house\n{gun}"))) == ["gun"]


def test_like_copies_the_system_as_it_stands_in_this_file_less_its_texts():
    lines = "define patch like ulysse { sacrifice no }", "system ulysses { amount 2 }"
    patch = systems_of(compiled(scenario(*lines)))["patch"]
    assert (patch["amount"], patch["sacrifice"], patch["gauge"]) == (2, False, 6)
    assert (patch["title"], patch["notes"], patch["aliases"]) == ({"en": "patch"}, [], [])


def test_a_later_change_to_the_model_does_not_reach_its_copy():
    document = compiled(
        child("system asgard { range 2 }"), base=parent("define dart like asgard { }")
    )
    assert systems_of(document)["dart"]["range"] == 6


def test_like_drops_what_the_copy_has_no_use_for():
    systems = systems_of(
        compiled(
            scenario(
                "define far like asgard { aim anywhere }", "define hop like asgard { action dash }"
            )
        )
    )
    assert (systems["far"]["range"], systems["far"]["min_range"]) == (None, None)
    assert systems["hop"]["range"] == 6
    assert "damage" not in systems["hop"]


def test_a_list_of_systems_covers_those_made_like_its_members():
    document = compiled(scenario("rules upgrade-one-de", "define dart like asgard { }"))
    assert systems_of(document)["minos"]["stops"] == ["torpedo", "asgard", "dart"]


def test_a_teams_own_equipment_overrides_a_general_swap():
    source = scenario("swap yes", "team blue { equipment imposed kaos }")
    assert [
        team_of(compiled(source), name)["equipment"]["swap"] for name in ("yellow", "blue")
    ] == [True, False]


def test_allies_win_together():
    document = compiled(scenario("teams u96 b c d", "allies u96 b", "allies b c"))
    assert team_of(document, "u96")["allies"] == ["b", "c"]
    assert team_of(document, "u96")["victory"] == [{"kind": "sink", "teams": ["d"]}]
    assert team_of(document, "d")["victory"] == [{"kind": "sink", "teams": ["u96", "b", "c"]}]


def test_a_conflict_is_blamed_on_the_later_file():
    base = parent("map {\n size 5x5\n mark archer A1\n}", "equipment imposed kraken")
    (found,) = findings(child("system archer { enabled yes }"), base=base)
    assert (found.check, found.line) == ("equipment-with-scenario-system", 3)
    assert found.path.endswith("demo.sonar")
    assert found.related[0].location.path.endswith("base.sonar")


def test_what_a_ruleset_or_parent_hands_down_is_never_unused():
    tuning = "system kraken { damage 2 }\ndefine dart like asgard { }\nmarker reef { }"
    assert (
        check_names(
            scenario('rules "house.sonar"', "equipment none"), house=f"ruleset house\n{tuning}"
        )
        == []
    )
    assert check_names(child("equipment none"), base=parent(tuning)) == []


def test_a_child_that_closes_a_bay_is_blamed_and_its_parents_allow_does_not_cover_it():
    base = parent("map {\n size 10x10\n island B1 A2 I10\n}", "allow disconnected-water")
    assert check_names(child(), base=base) == []
    (found,) = findings(child("map { island J9 }"), base=base)
    assert (found.check, found.path.endswith("demo.sonar")) == ("disconnected-water", True)


def test_departures_are_what_differs_from_the_printed_rules():
    lines = (
        "hull 3",
        "system torpedo { range 6 }",
        "system drone { enabled no }",
        "equipment imposed kaos",
    )
    departures = team_of(compiled(scenario(*lines)))["departures"]
    assert [(d["system"], d["parameter"], d["before"], d["after"]) for d in departures] == [
        (None, "hull", ["4"], ["3"]),
        (None, "equipment", ["any"], ["imposed", "kaos"]),
        ("torpedo", "range", ["4"], ["6"]),
        ("drone", "enabled", ["yes"], ["no"]),
    ]
    for rules in ("classic", "upgrade-one", "upgrade-one-de"):
        modes = by_id(compiled(scenario(f"rules {rules}"))["modes"]).values()
        assert not any(team["departures"] for mode in modes for team in mode["teams"])


def test_a_list_in_another_order_is_no_departure():
    lines = "team yellow { equipment imposed minos }", "team blue { equipment choice asgard kaos }"
    departures = team_of(compiled(scenario(*lines)))["departures"]
    assert [departure["parameter"] for departure in departures] == ["equipment"]


def test_a_regional_language_falls_back_to_its_own_before_english():
    assert systems_of(compiled(scenario("language de-CH")))["drone"]["title"]["de-CH"] == "Drohne"


@pytest.mark.parametrize(
    ("line", "check"),
    [("map { island C2 }", "marker-not-placed"), ("rules classic", "unknown-system")],
)
def test_a_child_that_breaks_a_sound_parent_is_the_one_blamed(line, check):
    base = parent("map {\n size 5x5\n mark hole C2\n}", "start hole", "equipment imposed kraken")
    middle = child(line).replace("scenario demo", "scenario middle")
    for source, culprit in ((child(line), "demo"), (scenario('extends "middle.sonar"'), "middle")):
        (found,) = findings(source, base=base, middle=middle)
        assert (found.check, found.path.endswith(f"{culprit}.sonar")) == (check, True)
        assert found.related[0].location.path.endswith("base.sonar")


def test_a_copy_with_a_cross_keeps_no_hidden_splash():
    assert systems_of(compiled(scenario("system kaos { blast area }")))["kaos"]["splash"] == 0


def test_tuning_a_system_that_is_switched_on_is_a_departure_too():
    source = scenario(
        "map {\n size 5x5\n mark archer A1\n}", "system archer {\n enabled yes\n damage 3\n}"
    )
    departures = [d for d in team_of(compiled(source))["departures"] if d["system"]]
    assert [(d["parameter"], d["before"], d["after"]) for d in departures] == [
        ("enabled", ["no"], ["yes"]),
        ("damage", ["2"], ["3"]),
    ]

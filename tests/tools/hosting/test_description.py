"""`sublang.describe` gives a crew the sentences of its printed sheets."""

import json
import subprocess
import sys

import pytest
from support import SCENARIOS, compiled, scenario

import sublang
from sublang.tools.render import kit_data

SECRETS = scenario(
    'title "Two secrets"',
    'title fr "Deux secrets"',
    'team yellow {\nbriefing "Go north."\nbriefing fr "Cap au nord."\nnote "Trust nobody."\n}',
    'team blue {\nbriefing "Lie low."\nnote "Wait for dark."\n}',
)


def pairs(rows, first="label", second="text"):
    return [(row[first], row[second]) for row in rows]


def listed(rows):
    return [tuple(row) for row in rows]


def under(groups):
    return {tuple(row) for group in groups for row in group["rows"]}


def assert_cards_agree(systems, crew):
    ours = [(x["name"], x["notes"], pairs(x["facts"]), x["ready"]) for x in systems.values()]
    cards = [*crew["standard"], *crew["cards"]]
    assert sorted(ours) == sorted((x["name"], x["notes"], x["facts"], x["ready"]) for x in cards)
    assert [(x["letter"], x["name"]) for x in systems.values() if x["letter"]] == crew["letters"]


@pytest.mark.parametrize(
    ("name", "language"),
    [("convoy", "fr"), ("lighthouse", "de"), ("sunken-cargo", "en"), ("admirals-flag", "de")],
)
def test_the_sentences_are_those_of_the_kit(name, language):
    document = sublang.compile_file(SCENARIOS / f"{name}.sonar")
    games = kit_data([document], language=language)["games"]
    for mode, game in zip(document["modes"], games, strict=True):
        for crew in game["crews"]:
            said = sublang.describe(document, mode["id"], crew["id"], language)
            for key in ("title", "authors", "summary", "notes", "printed"):
                assert said[key] == game[key]
            assert (said["briefing"], said["private"]) == (game["story"], crew["private"])
            with_the_mate = [row for row in said["orders"] if row["id"] in ("hull", "equipment")]
            assert pairs(x for x in said["orders"] if x not in with_the_mate) == crew["orders"]
            assert set(pairs(with_the_mate)) <= under(game["orders"])
            assert pairs(said["procedure"]) == listed(crew["steps"])
            assert [[*row.values()] for row in said["announcements"]] == crew["calls"]
            assert {(*row.values(),) for row in said["departures"]} <= under(game["departures"])
            for ours, printed in zip(said["markers"].values(), game["markers"], strict=True):
                assert ours["name"] == printed["name"]
                assert all(sentence in printed["rules"] for sentence in ours["text"].split(". "))
            for other in game["crews"]:
                team = said["teams"][other["id"]]
                assert team["name"] == other["name"]
                assert pairs(team["events"].values(), "name") == other["events"]
                tracks = pairs(other["tracks"], "name", "about")
                assert pairs(team["tracks"].values(), "name") == tracks
                assert_cards_agree(team["systems"], other)
            if sheet := crew["engineer"]:
                key = [row[1:] for row in sheet["key"]]
                assert pairs(said["engineer"]["kinds"].values(), "name") == key
                assert said["engineer"]["rules"] == sheet["rules"]
            else:
                assert said["engineer"] is None


def test_a_crew_reads_its_own_secrets_alone_and_in_its_language():
    said = sublang.describe(compiled(SECRETS), None, "yellow", "fr-CA")
    assert (said["title"], said["private"]) == ("Deux secrets", ["Cap au nord.", "Trust nobody."])
    assert "Lie low" not in json.dumps(said) and "Wait for dark" not in json.dumps(said)
    assert said["directions"]["west"] == {"name": "Ouest", "initial": "O"}
    assert said["engineer"]["symbols"]["W1"] == "O1"


def test_every_value_is_plain():
    def types(value):
        inner = [*value, *value.values()] if isinstance(value, dict) else value
        return {type(value)}.union(*map(types, inner if isinstance(inner, list) else ()))

    document = sublang.compile_file(SCENARIOS / "sunken-cargo.sonar")
    said = sublang.describe(document, None, document["modes"][0]["teams"][0]["id"])
    assert types(said) <= {dict, list, str, bool, type(None)}


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (("fast", "yellow"), "mode"),
        ((None, "red"), "team"),
        ((None, ["yellow"]), "team"),
        ((None, "yellow", "tlh"), "'tlh'"),
        ((None, "yellow", None), "'None'"),
    ],
)
def test_a_bad_argument_is_named(arguments, named):
    with pytest.raises(ValueError, match=named):
        sublang.describe(compiled(SECRETS), *arguments)


def test_a_broken_document_is_refused():
    with pytest.raises(sublang.SublangError):
        sublang.describe(compiled(SECRETS) | {"modes": []}, None, "yellow")


def test_describing_loads_no_library_that_a_game_does_not():
    program = (
        "import json, sys, sublang; document = json.load(sys.stdin); sublang.Game(document);"
        "before = set(sys.modules); sublang.describe(document, None, 'yellow', 'de');"
        "new = {name.partition('.')[0] for name in set(sys.modules) - before};"
        "print(*new - sys.stdlib_module_names)"
    )
    document = json.dumps(compiled(SECRETS))
    assert subprocess.check_output([sys.executable, "-c", program], input=document, text=True) == (
        "sublang\n"
    )


def test_the_timetable_heeds_the_conditions_on_time():
    source = """scenario tide
map { size 10x10 }
event squall {
  when start
  when every 3 turns
  if after 4 turns
  unless after 13 turns
  reveal row
}
event gust {
  when every 5 turns
  when every 2 minutes
  reveal column
}
"""
    document = sublang.compile_file("tide.sonar", sources={"tide.sonar": source})

    def rounds(mode):
        timetable = sublang.describe(document, mode, "blue")["timetable"]
        return {each["id"]: each["rounds"] for each in timetable}

    assert rounds("turn-by-turn") == {
        "squall": [{"first": 6, "every": 3, "last": 12}],
        "gust": [{"first": 5, "every": 5, "last": None}],
    }
    assert rounds("real-time")["gust"] == [{"first": 12, "every": 12, "last": None}]

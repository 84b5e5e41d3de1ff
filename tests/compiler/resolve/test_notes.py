import pytest
from support import by_id, compiled, scenario, team_of

PARENT = scenario(
    'define gun like torpedo { note "Ready in three." }',
    'marker reef {\nnote "It costs one."\nentry-damage 1\n}',
    "map {\nsize 5x5\nmark reef B2\n}",
).replace("demo", "parent")


def notes(system, *lines, **where):
    team = team_of(compiled(scenario(*lines), parent=PARENT), **where)
    return by_id(team["systems"])[system]["notes"]


@pytest.mark.parametrize(
    ("system", "tuning"),
    [("kraken", "aim path\nrange 3"), ("asgard", "aim path"), ("ulysses", "sacrifice no")],
)
def test_a_change_drops_the_built_in_note(system, tuning):
    assert notes(system, "")
    assert notes(system, f"system {system} {{\n{tuning}\n}}") == []


@pytest.mark.parametrize("tuning", ["gauge 1", "uses 2", "aim anywhere", 'title "Squid"'])
def test_what_a_built_in_note_does_not_speak_of_keeps_it(tuning):
    assert notes("kraken", f"system kraken {{ {tuning} }}") == notes("kraken", "")


def test_only_the_crew_and_the_mode_with_the_change_lose_it():
    tuning = "team blue { system asgard { aim turn-by-turn path } }"
    assert notes("asgard", tuning, team="blue", mode="turn-by-turn") == []
    assert notes("asgard", tuning, team="blue") == notes("asgard", "")
    assert notes("asgard", tuning, mode="turn-by-turn") == notes("asgard", "")


def test_a_note_written_with_the_change_stays_without_the_old_translations():
    tuning = 'system asgard {\naim path\nnote fr "Elle tourne."\n}'
    assert [set(note.values()) for note in notes("asgard", tuning)] == [{"Elle tourne."}]
    one_file = 'system asgard { note "Fast." }', "team yellow { system asgard { range 2 } }"
    assert notes("asgard", *one_file) == [{"en": "Fast."}]


def test_a_parents_note_goes_with_any_change():
    child = 'extends "parent.sonar"'
    assert notes("gun", child) == [{"en": "Ready in three."}]
    assert notes("gun", child, "system gun { gauge 5 }") == []
    document = compiled(scenario(child, "marker reef { entry-damage 2 }"), parent=PARENT)
    assert document["modes"][0]["map"]["markers"][0]["notes"] == []

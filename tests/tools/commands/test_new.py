import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import check_names, compiled

import sublang
from sublang.apps.publish.edition import read_edition
from sublang.compiler.project.pipeline import Project
from sublang.tools.commands.naming import id_for
from sublang.tools.commands.starters import starter_scenario


def test_a_scenario_is_clean_and_formatted(cli):
    assert cli("new", "maps/Île de Ré").exit_code == 0
    assert sublang.check("maps") == []
    document = sublang.compile_file("maps/Île de Ré.sonar")
    assert (document["id"], document["title"]) == ("ile-de-re", {"en": "Île de Ré"})
    assert sublang.format_source(starter_scenario("x")) == starter_scenario("x")


def test_a_pack_compiles_with_every_suggestion_taken(cli):
    assert cli("new", "northern-waters", "--pack").exit_code == 0
    assert sublang.check("northern-waters") == []
    for path in Path("northern-waters").iterdir():
        text = path.read_text(encoding="utf-8")
        assert sublang.format_source(text) == text
        taken, count = re.subn(r"// (?!write )(?=[a-z])", "", text)
        assert count > 5
        path.write_text(taken, encoding="utf-8")
    assert [found for found in sublang.check("northern-waters") if found.severity != "hint"] == []
    assert len(sublang.compile_pack("northern-waters")) == 2


def test_a_pack_is_offered_its_workflow_and_gets_it_later(cli):
    assert "--workflow" in cli("new", "club", "--pack").stderr
    Path("club/first-dive.sonar").write_text("mine")
    for wrong in ("sublang", "a/b@c\nrun: x", ""):
        assert cli("new", "club", "--workflow", wrong).exit_code == 2
    assert cli("new", "club", "--pack", "--workflow", "someone/sublang@v1").exit_code == 0
    workflow = Path("club/.github/workflows/sublang.yml").read_text()
    assert workflow.count("uses: someone/sublang@v1\n") == 2
    assert Path("club/first-dive.sonar").read_text() == "mine"
    assert "--force" in cli("new", "club", "--workflow", "someone/sublang@v2").stderr


def test_a_workflow_adds_no_sample_to_a_folder_of_scenarios(cli):
    cli("new", "club/maps/reef")
    assert cli("new", "club", "--workflow", "someone/sublang@v1").exit_code == 0
    assert sorted(path.name for path in Path("club").iterdir()) == [".github", "maps"]


@pytest.mark.parametrize(
    ("language", "title"), [("fr", "Première plongée"), ("de", "Erster Tauchgang")]
)
def test_new_files_are_in_the_designers_language(cli, language, title):
    """Or the first page of the pack's site would be English."""
    cli("--language", language, "new", "club", "--pack")
    cli("--language", language, "new", "club/reef")
    assert sublang.check("club") == []
    edition, _ = read_edition(Project(), "club")
    assert (edition.info.language, edition.languages) == (language, [language])
    assert edition.members[0].scenario.title == {language: title}
    assert not any(" the " in path.read_text("utf-8") for path in Path("club").iterdir())


def test_nothing_is_replaced_unasked(cli):
    Path("first-dive.sonar").write_text("mine")
    for arguments in (["first-dive"], ["first-dive.sonar"], [".", "--pack"]):
        result = cli("new", *arguments)
        assert result.exit_code == 2 and "--force" in result.stderr
    assert {path.name: path.read_text() for path in Path().iterdir()} == {
        "first-dive.sonar": "mine"
    }
    assert cli("new", "first-dive", "--force").exit_code == 0
    assert sublang.check("first-dive.sonar") == []


@pytest.mark.parametrize("name", ["", "pack", "maps/", "..", ".sonar"])
def test_a_name_that_makes_no_scenario_file(cli, name):
    assert cli("new", name).exit_code == 2
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("Große Bucht", "grosse-bucht"),
        ("cœur_2", "coeur-2"),
        ("Carte n°2", "carte-n-2"),
        ("I\u0302le 🌊 à 5€", "ile-a-5"),
        ("Риф", "rif"),
        ("2024", "my-scenario-2024"),
        ("CON", "my-scenario-con"),
    ],
)
def test_ids(name, id):
    assert id_for(name) == id


@settings(max_examples=50)
@given(st.text() | st.sampled_from(['"""', "$id", "a" * 500, "\udcff"]))
def test_any_name_gives_a_clean_file(name):
    assert check_names(starter_scenario(name)) == []


@pytest.mark.parametrize(("language", "word"), [("fr", "sous-marins"), ("de", "U-Boote")])
def test_the_studio_starts_a_scenario_in_its_language(language, word):
    text = starter_scenario("Riff", language, in_studio=True)
    assert check_names(text) == []
    assert sublang.format_source(text) == text
    assert "sublang" not in text and "comment." not in text
    suggestion = r"// (?=(?:author|title|island|equipment|hull|system|note) )"
    taken, count = re.subn(suggestion, "", text)
    document = compiled(taken)
    assert count == 7
    assert document["title"] == {language: "Riff", "en": "The title in English"}
    assert word in document["briefing"][language]

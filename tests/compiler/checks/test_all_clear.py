"""What used to pass in silence, and advice that must lead somewhere."""

import json

import pytest
from support import check_names, compiled, findings, marked, scenario

import sublang
from sublang.base.diagnostics import fix_of
from sublang.compiler.project.batch import with_members
from sublang.compiler.project.pipeline import Project
from sublang.compiler.syntax.edits import certain_fix

LAGOON = "scenario lagoon\nmap { size 10x10 }\n"


def sea(*lines):
    return "\n".join(["map {", "size 10x10", *lines, "}"])


@pytest.mark.parametrize(
    ("lines", "check", "place"),
    [
        (sea("island C3 D4", "water C3"), "overruled-line", "C3"),
        (
            "marker up { push north }\nmarker down { push south }\n"
            + sea("mark up E4..E5", "mark down E5"),
            "overruled-line",
            "E5",
        ),
        (
            sea() + "\nmap real-time { size 15x15 }\nmap turn-by-turn { size 5x5 }",
            "overruled-line",
            "map",
        ),
        ("system mine {\nenabled no\ndamage 3\n}", "ineffective-override", "mine"),
        ("define decoy like mine { gauge 1 }", "look-alike", "decoy"),
        ('system drone { title "sonar" }', "look-alike", '"sonar"'),
        ('team blue { title "Yellow" }', "look-alike", '"Yellow"'),
        ('note " "', "empty-text", '" "'),
        ('title the "Reef"', "doubtful-language", "the"),
        ('title Red "October"', "doubtful-language", "Red"),
        ('author "a\u202eb"', "hidden-character", '"a\u202eb"'),
        ('data { key "\x1b[2J" 1 }', "hidden-character", '"\x1b[2J"'),
        ('title "e' + "\u0301" * 40 + '"', "hidden-character", '"e' + "\u0301" * 40 + '"'),
    ],
)
def test_a_line_that_misleads_gets_a_warning_and_still_compiles(lines, check, place):
    text = scenario(lines)
    (found,) = findings(text)
    assert (found.check, found.severity, marked(text, found)) == (check, "warning", place)
    assert compiled(text)["id"] == "demo"


@pytest.mark.parametrize(
    "lines",
    [
        'title FR "Récif\u202f!"',
        'title fa "می\u200cخواهم"',
        'briefing """\n  One\n\ttwo\n  """',
        'team blue { title "Yellow" }\nteam yellow { title "Blue" }',
        sea("island A1..C3", "water A1..C1"),
    ],
)
def test_its_innocent_neighbour_gets_none(lines):
    assert check_names(scenario(lines)) == []


def test_a_ban_sees_through_copies_of_copies():
    copies = "define a like minos\ndefine b like a\nequipment imposed b"
    (found,) = findings(scenario(copies), pack="pack demos\nban minos\n")
    assert found.message == "'b' is a copy of 'minos', which the pack bans"


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        ("system trident { targets silense }", "'silence' is no weapon or detector"),
        ("system minos { stops sonnar }", "'sonar' makes no attack"),
        ("start A1..B2", "'mark zone A1..B2'"),
        ("victory { reach J10 }", "'mark zone J10'"),
        ('example "x" {\nyellow use silence east -1\n}', "this number must be at least 0"),
    ],
)
def test_advice_names_the_real_cause(lines, advice):
    (found,) = findings(scenario(lines))
    assert advice in f"{found.message} {found.help}"


def test_one_undeclared_marker_is_one_error():
    (found,) = findings(scenario("start dock", "surfacing { safe dock }", sea("mark dock A1")))
    assert [found.line, *(each.location.line for each in found.related)] == [2, 3, 6]


def grid(*rows):
    return "\n".join(["map {", "sector-size 1x1", "grid {", *rows, "}", "}"])


@pytest.mark.parametrize(
    ("lines", "is_applied"),
    [
        (sea("island C2 # C5"), False),
        (sea("# C5 D6"), False),
        ("data {\nheat #2\n}", False),
        (sea("island C2 # the big one"), True),
        (sea("# C5 is kept free"), True),
        (grid("3 # . .", "2 . . .", "1 . . ."), False),
        (grid("1 . . .", "3 # . .", "2 . . ."), False),
        (grid("0 # . .", "1 . . .", "2 . . ."), False),
        (grid("1 . . .", "2 . . .", "4 # . ."), False),
        (grid("A B D", ". . #", ". . ."), False),
        (grid("A B D C", ". . # .", ". . . ."), False),
    ],
)
def test_a_fix_that_could_move_or_lose_a_cell_is_only_offered(lines, is_applied):
    (found,) = (each for each in findings(scenario(lines)) if each.severity == "error")
    assert fix_of(found)
    assert bool(certain_fix(found)) == is_applied


def kinds(*paths):
    return [(found.check, found.severity) for found in sublang.check(*paths)]


def test_a_packs_file_stands_for_the_pack(tmp_path, cli):
    (pack := tmp_path / "pack.sonar").write_text("pack demos\n")
    assert kinds(pack) == kinds(tmp_path) == [("empty-pack", "warning")]
    (tmp_path / "a.sonar").write_text(LAGOON + "hull 0\n")
    assert kinds(pack) == [("invalid-value", "error")]
    assert cli("check", str(pack)).exit_code == cli("test", str(pack)).exit_code == 1


def test_one_id_twice_matters_in_a_folder_that_could_be_compiled(tmp_path):
    for name in "ab":
        (tmp_path / name).mkdir()
        (tmp_path / name / "lagoon.sonar").write_text(LAGOON)
    assert kinds(tmp_path) == [("duplicate-scenario-id", "warning")]
    assert kinds(tmp_path / "a", tmp_path / "b") == []


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        (lambda file: file.unlink(), "is missing"),
        (lambda file: file.write_text("{"), "does not open"),
        (lambda file: file.write_text(json.dumps(compiled(scenario()))), "is not the scenario"),
        (lambda file: file.write_bytes(file.read_bytes() + b" "), "has changed"),
    ],
)
def test_an_index_is_held_against_its_files(tmp_path, cli, edit, complaint):
    (tmp_path / "lagoon.sonar").write_text(LAGOON)
    assert cli("compile", str(tmp_path), "-o", str(tmp_path / "out")).exit_code == 0
    index = tmp_path / "out" / "pack.json"
    assert kinds(index) == []
    edit(tmp_path / "out" / "lagoon.json")
    (found,) = sublang.check(index)
    assert f"'lagoon.json' {complaint}" in found.message
    assert marked(index.read_text(), found) == '"lagoon.json"'


def test_an_index_of_nothing_is_not_all_clear(tmp_path):
    (tmp_path / "lagoon.sonar").write_text(LAGOON)
    index = sublang.compile_pack(tmp_path)["pack.json"] | {"scenarios": []}
    (tmp_path / "pack.json").write_text(json.dumps(index))
    assert kinds(tmp_path / "pack.json") == [("empty-pack", "warning")]


def test_rulesets_alone_are_right_and_compile_says_why_it_has_no_work(tmp_path, cli):
    (tmp_path / "tough.sonar").write_text("ruleset tough\nhull 5\n")
    assert kinds(tmp_path) == []
    result = cli("compile", str(tmp_path), "-o", str(tmp_path / "out"))
    assert (result.exit_code, "only as part of a scenario" in result.stderr) == (2, True)


def test_a_member_named_beside_its_pack_in_another_case_is_checked_once(tmp_path, monkeypatch):
    monkeypatch.setattr("os.path.normcase", str.lower)  # As on Windows.
    files = [str(tmp_path / "pack.sonar"), str(tmp_path / "lagoon.sonar")]
    (tmp_path / "pack.sonar").write_text("pack demos\n")
    (tmp_path / "Lagoon.sonar").write_text(LAGOON)
    assert with_members(Project(), files) == files


@pytest.mark.parametrize("pattern", ['{"favourite": %s}', "[%s]", "// Mine.\n[%s]"])
def test_a_file_that_only_holds_a_scenario_is_not_replaced(tmp_path, cli, pattern):
    (tmp_path / "lagoon.sonar").write_text(LAGOON)
    text = pattern % json.dumps(compiled(LAGOON))
    (foreign := tmp_path / "lagoon.json").write_text(text)
    assert cli("compile", str(tmp_path), "-o", str(tmp_path)).exit_code == 2
    assert foreign.read_text() == text

"""`check --fix`."""

import random
from collections import Counter
from pathlib import Path

import pytest
from compiler.formatter.untidy import IN_DATA, IN_GRID, IN_TEXT, LINES, TIDY, damaged
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DEMO, compiled, findings, scenario

from sublang.compiler.project.pipeline import Project
from sublang.tools.commands.fixing import fixable, mend


def fixed(text):
    project = Project({DEMO: text})
    mended = mend(project, project.examine(DEMO))
    return mended.rewrite.text if mended else text


def errors(text):
    return Counter(found.check for found in findings(text) if found.severity == "error")


def grid(*rows):
    return "\n".join(["map {", "sector-size 1x1", "grid {", *rows, "}", "}"])


def cells(*lines):
    return "\n".join(["map {", "  size 10x10", *lines, "}"])


@pytest.mark.parametrize(
    ("slip", "mended"),
    [
        ("hull 3 # short", "hull 3 // short"),
        ("#### Rules. ####", "//### Rules. ####"),
        ("hull = 3", "hull 3"),
        ("hull:=3", "hull 3"),
        ("hull = = 3", "hull 3"),
        ("hul: 3", "hul 3"),
        ("title fr: « Le Lagon » # titre", 'title fr "Le Lagon" // titre'),
        ("title de „Die Lagune“", 'title de "Die Lagune"'),
        ("note “““\n  x\n  ”””", 'note """\n  x\n  """'),
        (cells("  island C2 D4 C2 C2"), cells("  island C2 D4")),
        (cells("  island C2 D4", "  island D4 C2"), cells("  island C2 D4")),
        (cells("  island C2", "  island: C2"), cells("  island C2")),
        (cells("  island C2", "  island C2 // reef"), cells("  island C2", "  // reef")),
        (cells("  island C2…C3 C2"), cells("  island C2..C3")),
        ("map {\ngrid { # north\n.\n}\n}", "map {\ngrid { // north\n.\n}\n}"),
        (grid(".#. # north", "…", "..."), grid(".#. // north", "...", "...")),
    ],
)
def test_a_slip_with_one_right_answer_is_mended(slip, mended):
    assert fixed(scenario(slip)) == scenario(mended)


@pytest.mark.parametrize(
    "mistake",
    [
        "equipment imposed krakken",
        grid("  A B D", "1 . # .", "3 . . ."),
        cells("island 2C"),
        cells("island E5 : F6"),
        cells("island E5: F6"),
        cells("island C2", "island C2 3D"),
        "data { colour #abc }",
        "speeds { fast 3 # quick }",
        "note Beware: reef #2",
        "==========",
        'briefing» """\n  x\n  """',
        "marker m {\nglyph =\n}",
        "map {\n# . .\n. # .\n# # #\n..#\n#..\n}",
    ],
)
def test_a_guess_is_never_applied_and_nothing_that_may_be_meant_is_lost(mistake):
    text = scenario(mistake)
    assert errors(text)
    assert fixed(text) == text.replace("island C2 3D", "island 3D")
    assert not fixable(findings(fixed(text)))


def slipped(line, index, chance):
    """One line of TIDY with slips in it."""
    if index in (*IN_GRID, *IN_TEXT) or index == IN_DATA or '"""' in line or line.strip() == "}":
        return line
    keyword, _, rest = line.strip().partition(" ")
    if keyword in ("island", "water", "mark") and chance():
        rest += f" {rest.split()[-1]}"
    if rest.count('"') == 2 and chance():
        rest = rest.replace('"', "“", 1).replace('"', "”", 1)
    gap = (": " if chance() else " = ") if chance() else " "
    return keyword + gap + rest + (" # why not" if chance() else "")


@settings(max_examples=30)
@given(st.integers())
def test_any_number_of_slips_comes_back_to_the_clean_scenario(seed):
    dice = random.Random(seed)
    lines = [slipped(line, i, lambda: dice.random() < 0.4) for i, line in enumerate(LINES)]
    text = fixed("\n".join(lines))
    assert [found.check for found in findings(text)] == [found.check for found in findings(TIDY)]
    assert compiled(text) == compiled(TIDY)
    assert text.count("// why not") == "\n".join(lines).count("# why not")


@settings(max_examples=120)
@given(damaged())
def test_fixes_converge_and_add_no_error(text):
    once = fixed(text)
    assert not fixable(findings(once))
    # Examples are only played once the game is clear, so a failing one is uncovered, not added.
    assert set(errors(once) - errors(text)) <= {"example-failed"}


def test_more_slips_than_are_shown_are_all_mended(cli):
    Path("a.sonar").write_text(scenario(*["# why"] * 300))
    assert cli("check", "--fix").stderr == "Fixed 300 slips in 1 file.\n"
    assert Path("a.sonar").read_text() == scenario(*["// why"] * 300)


def test_only_what_was_asked_for_is_written(cli):
    files = {
        "pack.sonar": 'pack demos # ours\nexclude "drafts/**"\n',
        "base.sonar": "scenario base\nmap { size 10x10 }\nhull = 3\n",
        "child.sonar": 'scenario child\nextends: "base.sonar"\n',
        "drafts/wip.sonar": "scenario: wip\n",
        "README.md": "# Our maps\n",
    }
    Path("drafts").mkdir()
    for name, text in files.items():
        Path(name).write_text(text)
    result = cli(
        "check", "--fix", "--force-exclude", "child.sonar", "README.md", "drafts/wip.sonar"
    )
    assert result.exit_code == 1
    assert [name for name in files if Path(name).read_text() != files[name]] == ["child.sonar"]
    assert "--fix can mend" not in cli("check", "child.sonar").stdout
    assert cli("check", "--fix").exit_code == 0
    assert Path("drafts/wip.sonar").read_text() == files["drafts/wip.sonar"]


def test_check_alone_changes_not_a_byte(cli):
    path = Path("a.sonar")
    path.write_bytes(data := scenario("hull = 3 # short").encode())
    stamp = path.stat().st_mtime_ns
    result = cli("check")
    assert result.stdout.endswith("Checked 1 file: 2 errors. --fix can mend 2.\n")
    assert (result.exit_code, path.read_bytes(), path.stat().st_mtime_ns) == (1, data, stamp)


@pytest.mark.parametrize(
    ("typed", "printed", "status"),
    [("hull = 3", "hull 3", 0), ("hull 3", "hull 3", 0), ("hull = x", "hull = x", 1)],
)
def test_standard_input_comes_back_on_standard_output(cli, typed, printed, status):
    result = cli("check", "--fix", "-", input=scenario(typed))
    assert (result.stdout, result.exit_code) == (scenario(printed), status)
    assert "Checked 1 file" in result.stderr
    assert not list(Path().iterdir())

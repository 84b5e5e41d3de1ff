"""What a form's edit must not leave behind, and what it may cost."""

import pytest
from support import DEMO, check_names, compiled, scenario

from sublang.apps.studio.edit_requests import edited
from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.requests import Fields
from sublang.apps.studio.view import view
from sublang.tools.commands.formatting import format_text
from sublang.tools.edits.source import Declined, Source

GRID = format_text("scenario demo\n\nmap {\ngrid {\n" + "..r.R.....\n..........\n" * 5 + "}\n}\n")
REEF = '\nmarker reef {\n  glyph "r"\n  entry-damage 1\n}\n'


def changed(text, path=DEMO, **edit):
    result = edited(Source(str(path), text), Fields(edit), "en").text
    assert format_text(result) == result
    return result


def lettered(text, name, words, **more):
    return changed(
        text, kind="set", block="marker", name=name, parameter="glyph", words=words, **more
    )


@pytest.fixture
def states(monkeypatch):
    """Every state of the text that is made; each has to be read and resolved again."""
    made, start = [], Source.__init__
    monkeypatch.setattr(Source, "__init__", lambda *given: made.append(start(*given)))
    return made


def many_markers(count, *languages):
    lines = "".join(f'  {key} {tag}"x"\n' for key in ("title", "note") for tag in ("", *languages))
    return GRID + REEF + "".join(f"\nmarker m{n} {{\n{lines}}}\n" for n in range(count))


def test_a_language_is_removed_in_one_go(states):
    assert changed(many_markers(8, "de "), kind="remove-language", tag="de") == many_markers(8)
    assert len(states) == 2


def test_translations_of_inherited_texts_go_with_their_blocks(states):
    plain, text = GRID + REEF, GRID + REEF
    for name in ("mine", "drone"):
        for key in ("title", "note"):
            edit = {"block": "system", "name": name, "parameter": key, "index": 0, "tag": "es"}
            text = changed(text, kind="text", words="¡Sí!", **edit)
    states.clear()
    assert changed(text, kind="remove-language", tag="es") == plain
    assert len(states) == 2


def test_texts_that_lack_nothing_cost_nothing_in_a_pack(tmp_path, states):
    (tmp_path / "pack.sonar").write_text("pack seas\nrequire languages en de\n")
    costs = []
    for count in (1, 6):
        states.clear()
        changed(many_markers(count, "de "), tmp_path / "demo.sonar", kind="new-track", title="Air")
        costs.append(len(states))
    assert costs[0] == costs[1]


@pytest.mark.parametrize("title", ['"""', '""" }', 'Say """'])
@pytest.mark.parametrize(
    "edit",
    [
        {"kind": "create"},
        {"kind": "team", "action": "add"},
        {"kind": "text", "block": "scenario", "name": "", "parameter": "note", "tag": "en"},
    ],
)
def test_words_that_would_end_a_text_are_never_read_as_source(edit, title):
    with pytest.raises(Declined, match="three quotation marks"):
        changed(scenario(), title=title, words=title, index=0, **edit)


def test_a_copy_of_a_mine_gets_a_letter_of_its_own():
    text = changed(GRID + REEF, kind="create", title="Magnet", like="mine")
    assert "look-alike" not in check_names(text)
    assert "glyph" not in changed(scenario(), kind="create", title="Dart", like="torpedo")


def test_a_marker_keeps_its_cells_under_another_letter():
    text = lettered(GRID + REEF, "reef", ["+"])
    assert text == (GRID + REEF).replace(". r . R", ". + . +").replace('"r"', '"+"')
    with pytest.raises(Declined, match="other than x"):
        lettered(text, "reef", ["x"])
    with pytest.raises(Declined, match="conflict"):
        lettered(text, "reef", ["o"])  # A hole in the ice has it.


def test_a_built_in_marker_gets_its_letter_back():
    icy = GRID.replace(". r . R", ". o . o") + "\nstart hole\n"
    text = lettered(icy, "hole", ["L"])
    assert ". L . L" in text
    assert lettered(text, "hole", None) == icy


def test_an_inherited_marker_keeps_its_cells_under_another_letter(tmp_path):
    (tmp_path / "base.sonar").write_text(GRID + REEF)
    child = 'scenario child\nextends "base.sonar"\n'
    path = tmp_path / "child.sonar"
    mode = Source(str(path), lettered(child, "reef", ["k"], path=path)).resolved.scenario.modes[0]
    assert [(each.glyph, each.cells.bit_count()) for each in mode.map.markers] == [("k", 10)]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("\nallow disconnected-water\n", ""),
        (
            "\nallow disconnected-water unused-definition\n\nmarker idle\n",
            "\nallow unused-definition\n\nmarker idle\n",
        ),
    ],
)
def test_an_allow_that_has_lost_its_purpose_goes_with_a_click(before, after):
    text = GRID + REEF + before
    (found,) = (f for f in view(OpenFile(DEMO), text)["findings"] if f["check"] == "unused-allow")
    fix = {"check": found["check"], "title": found["fix"], "line": found["place"][0]}
    assert changed(text, kind="fix", **fix) == GRID + REEF + after


def test_teams_change_places():
    def moved(text, name, way):
        return changed(text, kind="team", action="move", name=name, way=way)

    text = moved(GRID + REEF + "\nteams yellow blue red // three\n", "red", "earlier")
    assert text.endswith("teams yellow red blue // three\n")
    teams = compiled(moved(text, "yellow", "later"))["modes"][0]["teams"]
    assert [team["id"] for team in teams] == ["red", "yellow", "blue"]
    with pytest.raises(Declined, match="out-of-date"):
        moved(text, "yellow", "earlier")

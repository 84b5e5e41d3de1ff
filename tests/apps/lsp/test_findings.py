from pathlib import Path

import pytest
from lsprotocol import types
from support import SCENARIOS, scenario

import sublang
from sublang.compiler.language.builtin import RULESET_FOLDER

pytestmark = pytest.mark.asyncio(loop_scope="session")

BASE = "scenario base\nmap { size 10x10 }\n"
CHILD = scenario('extends "la base.sonar"', "map { island J10 }")


async def test_unsaved_text_is_checked_and_the_file_on_disk_is_not(editor, demo):
    demo.write_text("nonsense")
    text = scenario("equipment imposed krakken")
    [found] = await editor.findings(demo, text)
    assert (found.code, found.severity) == ("unknown-system", types.DiagnosticSeverity.Error)
    assert found.message == "there is no equipment called 'krakken'\ndid you mean 'kraken'?"
    assert editor.covered(text, found.range) == "krakken"
    assert await editor.findings(demo, scenario("equipment imposed kraken")) == []


async def test_closing_a_file_clears_its_findings(editor, demo):
    assert await editor.findings(demo, "")
    editor.close(demo)
    await editor.settles_on(demo)


async def test_a_repeat_points_at_both_places(editor, demo):
    [found] = await editor.findings(demo, scenario("hull 2", "hull 3"))
    [first] = found.related_information
    assert (found.range.start.line, first.location.range.start.line) == (3, 2)
    assert first.location.uri == demo.as_uri()


async def test_a_parent_changed_in_the_editor(editor, demo, folder):
    base = folder / "la base.sonar"
    base.write_text(BASE)
    assert await editor.findings(demo, CHILD) == []
    editor.send(base, BASE.replace("10x10", "5x5"))
    await editor.settles_on(demo, "cell-off-map")
    editor.close(base)
    await editor.settles_on(demo)


async def test_a_parent_created_changed_and_deleted_on_disk(editor, demo, folder):
    base = folder / "la base.sonar"
    assert [found.code for found in await editor.findings(demo, CHILD)] == ["missing-file"]
    base.write_text(BASE)
    await editor.settles_on(demo)
    base.write_text(BASE.replace("10x10", "10x5"))
    await editor.settles_on(demo, "cell-off-map")
    base.unlink()
    await editor.settles_on(demo, "missing-file")


async def test_a_parent_that_is_open_under_a_link(editor, demo, folder, tmp_path):
    (folder / "la base.sonar").write_text(BASE)
    (tmp_path / "link").symlink_to(folder)
    await editor.findings(demo, CHILD)
    editor.send(tmp_path / "link" / "la base.sonar", BASE.replace("10x10", "5x5"))
    await editor.settles_on(demo, "cell-off-map")


@pytest.mark.parametrize(
    ("culprit", "anchor"),
    [
        ("grand.sonar", '"base.sonar"'),
        ("base.sonar", '"base.sonar"'),
        ("deep.sonar", '"house.sonar"'),
        ("house.sonar", '"house.sonar"'),
        ("pack.sonar", "demo"),
    ],
)
async def test_a_mistake_in_another_file_shows_where_it_comes_in(
    editor, demo, folder, culprit, anchor
):
    files = {
        "grand.sonar": "scenario grand\nmap { size 10x10 }\n",
        "base.sonar": 'scenario base\nextends "grand.sonar"\n',
        "deep.sonar": "ruleset deep\nhull 3\n",
        "house.sonar": 'ruleset house\nextends "deep.sonar"\n',
        "pack.sonar": "pack all\n\n",
    }
    files[culprit] += 'author "é😀", oops\n'
    for name, source in files.items():
        (folder / name).write_text(source, encoding="utf-16")
    text = scenario('extends "base.sonar"', 'rules upgrade-one "house.sonar"')
    [found] = await editor.findings(demo, text)
    assert editor.covered(text, found.range) == anchor
    assert found.message.startswith(f"in {culprit}, line 3: text needs quotes")
    place = found.related_information[0].location
    assert place.uri == (folder / culprit).as_uri()
    assert editor.covered(files[culprit], place.range) == "oops"


async def test_an_unreadable_parent_is_named(editor, demo, folder):
    (folder / "la base.sonar").write_bytes(b"\0\1\2\0\0\0\xff")
    [found] = await editor.findings(demo, CHILD)
    assert found.code == "unreadable-file"
    assert editor.covered(CHILD, found.range) == '"la base.sonar"'


async def test_a_pack_and_a_twin_that_appear_on_disk(editor, demo, folder):
    assert await editor.findings(demo, scenario()) == []
    (folder / "pack.sonar").write_text("pack all\n")
    (folder / "twin.sonar").write_text(scenario())
    await editor.settles_on(demo, "duplicate-scenario-id")
    [still] = await editor.findings(demo, scenario("hull 2"))
    assert still.related_information[0].location.uri == (folder / "twin.sonar").as_uri()
    assert await editor.findings(demo, scenario().replace("demo", "other")) == []


async def test_a_slip_in_a_packs_order_has_its_fix(editor, demo, folder):
    demo.write_text(scenario())
    [fix] = await editor.fixes(folder / "pack.sonar", "pack all\norder ‸demmo\n")
    assert fix.title == "Change to 'demo'"


async def test_untitled_documents_are_kept_apart(editor):
    assert await editor.findings("untitled:Untitled-1", scenario()) == []
    [found] = await editor.findings("untitled:Untitled-2", scenario("hull 0"))
    assert found.code == "invalid-value"
    assert await editor.findings("untitled:Untitled-1", scenario("hull 2")) == []
    [target] = await editor.definitions("untitled:Untitled-1", scenario("teams a b", "allies ‸a"))
    assert target.uri == "untitled:Untitled-1"


async def test_shipped_files_are_clean(editor):
    for path in [*SCENARIOS.glob("*.sonar"), *Path(RULESET_FOLDER).glob("*.sonar")]:
        assert await editor.findings(path, path.read_text(encoding="utf-8")) == [], path


async def test_a_flood_of_findings_is_capped(editor, demo):
    found = await editor.findings(demo, scenario(*["nonsense"] * 500))
    assert len(found) == 101
    assert found[-1].message.startswith("400 more findings")


async def test_a_file_past_the_limit_is_refused_and_the_server_goes_on(editor, demo):
    huge = scenario("// " + "x" * (1 << 20))
    assert [found.code for found in await editor.findings(demo, huge)] == ["limit-exceeded"]
    assert await editor.formatted(demo, huge) == huge
    assert await editor.findings(demo, scenario()) == []


async def test_a_guess_is_offered_and_a_certain_fix_preferred(editor, demo):
    text = scenario("equipment imposed krakken", "hull 2 # é😀")
    [guess] = await editor.fixes(demo, text.replace("equipment", "‸equipment"))
    [certain] = await editor.fixes(demo, text.replace("hull", "‸hull"))
    assert (guess.is_preferred, certain.is_preferred) == (False, True)
    edits = [*guess.edit.changes[demo.as_uri()], *certain.edit.changes[demo.as_uri()]]
    assert editor.applied(text, edits) == scenario("equipment imposed kraken", "hull 2 // é😀")
    assert await editor.fixes(demo, "‸" + text) == []


async def test_fix_all_leaves_guesses_alone(editor, demo):
    text = scenario("# one", "equipment imposed krakken", "title “Île”").replace("\n", "\r\n")
    [action] = await editor.fixes(demo, text, only=["source.fixAll"])
    mended = scenario("// one", "equipment imposed krakken", 'title "Île"').replace("\n", "\r\n")
    assert editor.applied(text, action.edit.changes[demo.as_uri()]) == mended
    assert await editor.fixes(demo, mended, only=["source.fixAll"]) == []


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
async def test_formatting_keeps_line_ends(editor, demo, end):
    text = end.join(["scenario   demo", "map {", "size 10x10 // 😀\u2028é", "}", 'title   "😀"'])
    lines = ["scenario demo", "map {", "  size 10x10 // 😀\u2028é", "}", 'title "😀"', ""]
    formatted = await editor.formatted(demo, text)
    assert formatted == sublang.format_source(text)
    assert [line for line in formatted.split(end) if line] == lines[:-1]


async def test_a_file_with_a_syntax_error_is_not_formatted(editor, demo):
    text = 'scenario   demo\ntitle "open\n'
    assert await editor.formatted(demo, text) == text


async def test_the_stealth_that_a_pack_requires_follows_the_quick_findings(editor, demo, folder):
    (folder / "pack.sonar").write_text("pack all\nrequire stealth 1 2\n")
    assert await editor.findings(demo, scenario()) == []
    await editor.settles_on(demo, "stealth-out-of-range")

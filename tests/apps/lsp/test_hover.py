import os

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from pygls.uris import to_fs_path
from support import scenario

from sublang.tools.queries.markup import Markup

served = pytest.mark.asyncio(loop_scope="session")

GRID = """map {
  sector-size 2x2
  grid {
      A B C D
    1 . . # .
    2 . . . .
    3 . . . .
    4 . o . .
  }
}"""


async def shown(editor, path, *lines):
    hover = await editor.hover(path, scenario(*lines))
    return hover and hover.contents.value


def rendered(markdown):
    """The kinds of inline element that a Markdown reader finds, and the text that it shows."""
    blocks = MarkdownIt("commonmark").enable(["strikethrough", "table"]).parse(markdown)
    inline = [child for block in blocks for child in block.children or ()]
    return {each.type for each in (*blocks, *inline)}, "".join(each.content for each in inline)


@served
async def test_a_parameter_shows_its_help_its_value_and_the_layer(editor, demo, folder):
    (folder / "base.sonar").write_text(scenario("system torpedo { range 7 }"))
    text = await shown(editor, demo, 'extends "base.sonar"', "system torpedo { ra‸nge 5 }")
    assert text.split("\n\n") == [
        "`range N|any`",
        "The most cells it travels.",
        "- `range 5` from this file, line 3, "
        "in place of `7` from the scenario `base.sonar`, line 3",
    ]


@served
@pytest.mark.parametrize(
    ("tuning", "is_shown"),
    [("gauge 2", True), ("aim path", False), ("aim turn-by-turn path", False)],
)
async def test_a_note_is_shown_only_while_it_is_true(editor, demo, tuning, is_shown):
    text = await shown(editor, demo, f"system asg‸ard {{ {tuning} }}")
    assert ("cannot turn" in text) == is_shown


@served
async def test_a_half_typed_parameter_shows_what_is_inherited(editor, demo):
    text = await shown(editor, demo, "system silence {", "  gauge‸", "}")
    assert text.split("\n")[-2:] == [
        "- real-time: `gauge 6` from the built-in ruleset classic",
        "- turn-by-turn: `gauge 5` from the built-in ruleset classic",
    ]


@served
async def test_values_are_told_apart_by_mode_and_team(editor, demo):
    text = await shown(editor, demo, "hu‸ll 3", "team blue { hull turn-by-turn 1 }")
    everyone, blue = text.split("\n")[-2:]
    assert everyone.startswith("- `hull 3` from this file, line 3")
    assert blue.startswith("- team blue in turn-by-turn: `hull 1` from this file, line 4")


@served
async def test_the_lines_of_a_list_add_up(editor, demo):
    text = await shown(editor, demo, "surfacing {", "sa‸fe hole", "safe archer", "}")
    assert "`safe hole archer` from this file" in text


@served
async def test_a_system_shows_each_layer_that_has_a_say(editor, demo):
    text = await shown(editor, demo, "system asgard { range 9 }", "equipment imposed as‸gard")
    own, upgrade, classic, default = text.split("\n")[-4:]
    assert text.startswith("`system asgard`: Asgard torpedo")
    assert own == "- from this file: `range 9`"
    assert "`gauge fast` (3 boxes) for turn-by-turn" in upgrade
    assert "`action strike`" in classic
    assert "`uses any`" in default
    assert "amount" not in text


@served
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("1 . . #", "1 . . ‸#", "`C1`: sector 2, island"),
        ("4 . o", "4 . ‸o", "`B4`: sector 3, water, marked hole"),
        ("3 . . . .", "3...‸.", "`D3`: sector 4, water"),
        ("2 . . . .", "2 . .‸ . .", None),
        ("2 . . . .", "‸2 . . . .", None),
        ("A B", "A ‸B", None),
        ("  }", "  }\n  water c‸1", "`C1`: sector 2, water"),
        ("  }", "  }\n  island A1..‸D1", "`A1..D1`: sectors 1 and 2, 4 cells with 4 islands"),
        ("  }", "  }\n  island E‸1", "`E1`: off the map, which is 4x4"),
    ],
)
async def test_a_cell_shows_its_name_and_sector(editor, demo, old, new, expected):
    assert await shown(editor, demo, GRID.replace(old, new)) == expected


@served
async def test_a_cell_that_differs_by_mode(editor, demo):
    text = await shown(editor, demo, GRID.replace("#", "‸#"), "map turn-by-turn { water C1 }")
    assert text == "`C1`\n\n- real-time: sector 2, island\n- turn-by-turn: sector 2, water"


@served
@pytest.mark.parametrize(
    ("old", "new", "start"),
    [
        ("at F1", "at F‸1", "`F1`: sector 2, water"),
        ("blue move", "bl‸ue move", "`team blue`: Blue"),
        ("move", "mo‸ve", "`TEAM move DIRECTION"),
        ("drone", "dr‸one", "`system drone`: Drone"),
        ("W3", "W‸3", "`symbol W3`: green, west panel"),
        ("refused island", "refused isl‸and", "The cell is an island."),
        ("E1", "E‸1", "`E1`: sector 1, island"),
    ],
)
async def test_the_words_of_an_example(editor, demo, old, new, start):
    lines = " map { island E1 }\ngiven blue at F1\nblue move west charge drone break W3"
    example = f'example "Aground" {{\n{lines}\nexpect refused island\n}}'
    assert (await shown(editor, demo, example.replace(old, new))).startswith(start)


@served
async def test_checks_are_explained_and_comments_are_not(editor, demo):
    assert "only one way in" in await shown(editor, demo, "allow dead‸-end")
    assert await shown(editor, demo, "hull 2 // hu‸ll") is None


@served
async def test_a_designers_text_stays_text(editor, demo):
    title = "<script>x</script> [a](command:x) ![b](y) **c** `d` &amp; $(bug)"
    lines = ["define net‸ like kaos {", f'title "{title}"', 'note """', "# One", "---", '"""', "}"]
    kinds, text = rendered(await shown(editor, demo, *lines))
    assert title in text
    assert "# One ---" in text
    assert not {kind for kind in kinds if kind.startswith(("html", "link", "image", "head", "str"))}


@given(st.lists(st.sampled_from([*"\\`*_[]()<>&~|#!-+=.:1a \n", "&lt;", "    ", "```"])))
def test_any_words_come_through_markdown_unchanged(pieces):
    markup, words = Markup(is_markdown=True), "".join(pieces) + "a"
    paragraph = {"paragraph_open", "inline", "paragraph_close"}
    assert rendered(markup.text(words)) == ({*paragraph, "text"}, " ".join(words.split()))
    assert rendered(markup.code(words)) == ({*paragraph, "code_inline"}, " ".join(words.split()))


@served
@pytest.mark.parametrize(
    ("line", "file", "defining_line", "word"),
    [
        ('rules "ho‸use.sonar"', "house.sonar", "ruleset house", "house"),
        ("rules cla‸ssic", "classic.sonar", "ruleset classic", "classic"),
        ("equipment imposed ‸net", "house.sonar", "define net like kaos", "net"),
        ("equipment imposed ulysse‸", "upgrade-one.sonar", "define ulysses {", "ulysses"),
        ("define x like TOR‸PEDO", "classic.sonar", "define torpedo {", "torpedo"),
        ("system arc‸her { enabled no }", "classic.sonar", "define archer {", "archer"),
        ("start arc‸her", "classic.sonar", "marker archer {", "archer"),
        ("map { mark wr‸eck A1 }", "base.sonar", "marker wreck", "wreck"),
        ("team u‸96 { hull 1 }", "base.sonar", "teams u47 u96", "u96"),
        ("hu‸ll 2", "base.sonar", "hull 3", "hull"),
    ],
)
async def test_definitions_across_files(editor, demo, folder, line, file, defining_line, word):
    (folder / "house.sonar").write_text("ruleset house\ndefine net like kaos\n")
    base = scenario('rules "house.sonar"', "marker wreck", "teams u47 u96", "hull 3")
    (folder / "base.sonar").write_text(base)
    [target] = await editor.definitions(demo, scenario('extends "base.sonar"', line))
    with open(to_fs_path(target.uri), encoding="utf-8") as opened:
        source = opened.read()
    assert os.path.basename(opened.name) == file
    assert source.split("\n")[target.range.start.line] == defining_line
    assert editor.covered(source, target.range) == word


@served
@pytest.mark.parametrize("line", ['extends "go‸ne.sonar"', "system no‸body { }", 'title "mi‸ne"'])
async def test_what_has_no_definition(editor, demo, line):
    assert await editor.definitions(demo, scenario(line)) == []


@served
async def test_the_outline(editor, demo):
    team = "team blue {\n  hull 2\n  system kaos { gauge 2 }\n}"
    text = scenario(GRID, "marker wreck", team, 'example "Île 😀" {\n  mode real-time')
    symbols = await editor.symbols(demo, text)
    assert [(each.name, [child.name for child in each.children]) for each in symbols] == [
        ("scenario demo", []),
        ("map", ["grid"]),
        ("marker wreck", []),
        ("team blue", ["system kaos"]),
        ("example Île 😀", []),
    ]
    assert editor.covered(text, symbols[3].range) == team
    assert editor.covered(text, symbols[4].range).endswith("mode real-time")

"""One mistake, one message, with the caret on the very word. ⟦ ⟧ mark where it must stand."""

import pytest
from support import check_names, findings, marked, scenario

ROWS = "\n".join([". . . . ."] * 3)


def grid(*rows):
    return "map {\n  grid {\n" + "\n".join(rows) + f"\n{ROWS}\n  }}\n}}"


def cells(line):
    return f"map {{\n  size 10x10\n  {line}\n}}"


MISTAKES = [
    ("hash-comment", "⟦#⟧ the reef"),
    ("hash-comment", 'title "Reef"⟦#⟧ the name'),
    ("hash-comment", "data { colour ⟦#ff0000⟧ }"),
    ("hash-comment", grid("⟦#⟧ north coast", ". . . . .", ". . . . .")),
    ("hash-comment", grid(". . # . . ⟦#⟧ the reef", ". . . . .")),
    ("stray-separator", "hull ⟦=⟧ 3"),
    ("stray-separator", "hull⟦=⟧3"),
    ("stray-separator", "hull⟦:⟧ 3"),
    ("stray-separator", 'title fr⟦:⟧ "Récif"'),
    ("stray-separator", "map⟦:⟧ {\n  size 5x5\n}"),
    ("curly-quotes", "title ⟦“Reef”⟧"),
    ("curly-quotes", "title ⟦„Riff“⟧"),
    ("curly-quotes", "title ⟦»Riff«⟧"),
    ("curly-quotes", "title ⟦« Le « vieux » récif »⟧"),
    ("curly-quotes", 'title ⟦"Reef”⟧'),
    ("curly-quotes", 'briefing ⟦“““⟧\n  Dive.\n  """'),
    ("quote-in-text", 'title "The ⟦"⟧Deep" End"'),
    ("unclosed-text", 'title ⟦"Reef⟧'),
    ("unclosed-text", 'briefing ⟦"""⟧\n  Dive.\nhull 3'),
    ("unclosed-text", 'briefing ⟦"""⟧\nDive.\nAnd surface.'),
    ("unclosed-text", 'briefing ⟦"""⟧\n  Dive.\nnote """\n  Quietly.\n  """'),
    ("invalid-syntax", 'briefing """\n  Dive.⟦"""⟧\nhull 3'),
    ("invalid-syntax", 'briefing """⟦D⟧ive.\n  Quietly.\n  """'),
    ("invalid-syntax", 'briefing """⟦D⟧ive."""'),
    ("invalid-syntax", "data { site https:⟦//⟧example.org }"),
    ("invalid-syntax", "map\n⟦{⟧\n  size 5x5\n}"),
    ("invalid-syntax", "⟦map⟧\n  size 5x5\n}"),
    ("invalid-syntax", "⟦system torpedo⟧\n  range 5\n}"),
    ("invalid-syntax", "map {\n  size 5x5 ⟦}⟧"),
    ("invalid-syntax", "map ⟦{⟧ size 5x5\n  island A1\n}"),
    ("invalid-syntax", "hull 3\n⟦}⟧"),
    ("invalid-syntax", '⟦"⟧Reef"'),
    ("invalid-syntax", "map {\n  ⟦grid⟧\n" + "    .....\n" * 5 + "  }\n}"),
    ("invalid-syntax", "map {\n  ⟦..#..⟧\n  #....\n  #####\n  x....\n}"),
    ("invalid-syntax", "map {\n  ⟦A B C⟧\n1 . . #\n2 . . .\n}"),
    ("invalid-syntax", "map {\n  ⟦gird⟧ {\n    #....\n    .....\n  }\n}"),
    ("invalid-syntax", "map { grid ⟦{⟧\n" + "  #....\n" * 5 + "}\n}"),
    ("invalid-syntax", "team blue { victory ⟦{⟧\n  sink all\n}\n}"),
    ("unclosed-text", 'briefing ⟦"They wait⟧\nin the lagoon.\nFind them."'),
    ("unknown-glyph", grid("1 . . . . . ⟦1⟧", "2 . . . . . 2")),
    ("unknown-glyph", grid("⟦1 2 3 4 5⟧", "A . . . . .")),
    ("unknown-system", "system ⟦harpoon⟧ { range 8 }\nequipment imposed harpoon"),
    ("invalid-value", "team blue { victory { sink ⟦blue⟧ } }"),
    ("duplicate-statement", "victory {\n sink all\n after 9 turns win\n ⟦after⟧ 9 turns draw\n}"),
    ("duplicate-statement", "movement {\n blocked-by none\n ⟦blocked-by⟧ route\n}"),
    ("unused-mode-value", "victory real-time {\n sink all\n after ⟦20 turns draw⟧\n}"),
    ("unused-mode-value", "surfacing real-time { free-turns ⟦2⟧ }"),
    ("harmless-weapon", "system torpedo {\n damage ⟦0⟧\n splash 0\n}"),
    ("ineffective-override", "system kaos { splash ⟦1⟧ }"),
    ("unclosed-block", "⟦map⟧ {\n  size 5x5\nhull 3\nsystem mine {\n  gauge 4\n}"),
    ("unclosed-block", "⟦map⟧ {\nsize 5x5\nhull 3"),
    ("unclosed-block", "map {\n  ⟦grid⟧ {\n" + "    .....\n" * 5 + "}\nhull 3"),
    ("unclosed-block", "map {\n  ⟦grid⟧ {\n" + "    .....\n" * 5 + "  island A1\n}"),
    ("ellipsis", grid(".⟦…⟧#", ". . . . .")),
    ("ellipsis", cells("island ⟦E5…F6⟧")),
    ("ellipsis", cells("island ⟦E5 … F6⟧")),
    ("unknown-glyph", grid(". . ⟦I⟧ . .", ". . I . .")),
    ("unknown-glyph", grid(". . ⟦🏝️⟧ . .", ". . . . .")),
    ("unknown-glyph", grid("..⟦👨‍👩‍👧⟧..", ". . . . .")),
    ("unknown-glyph", grid("..⟦\u200b⟧...", ". . . . .")),
    ("unknown-glyph", grid(". ⟦-⟧ . . .", ". - . . .")),
    ("ragged-grid", grid(". . . . . ⟦#⟧", ". . . . .")),
    ("ragged-grid", grid(". . . . .", ". . . ⟦#⟧")),
    ("ragged-grid", "map { ⟦grid⟧ { } }"),
    ("grid-label-mismatch", grid("A B ⟦D⟧ E F", "1 . . . . .", "2 . . . . .")),
    ("grid-label-mismatch", grid("⟦A B C D⟧", "1 . . . . .", "2 . . . . .")),
    ("grid-label-mismatch", grid("⟦0⟧ . . . . .", "1 . . . . .")),
    ("invalid-value", cells("island ⟦2C⟧")),
    ("invalid-value", cells("island ⟦C 2⟧")),
    ("invalid-value", cells("island ⟦E5-F6⟧")),
    ("invalid-value", cells("⟦island⟧")),
    ("invalid-value", "map { size ⟦15⟧ }"),
    ("invalid-value", "map { size ⟦0x5⟧ }"),
    ("invalid-value", "map {\n  size ⟦15y15⟧\n  island O15\n}"),
    ("invalid-value", "hull ⟦0⟧"),
    ("invalid-value", "hull ⟦-1⟧"),
    ("invalid-value", "hull ⟦2.5⟧"),
    ("invalid-value", "hull ⟦٣⟧"),
    ("invalid-value", "hull 3 ⟦4⟧"),
    ("invalid-value", 'hull ⟦"3"⟧'),
    ("invalid-value", "swap ⟦oui⟧"),
    ("invalid-value", "title ⟦The Reef⟧"),
    ("invalid-value", 'title ⟦french⟧ "Récif"'),
    ("invalid-value", "equipment ⟦kraken⟧"),
    ("invalid-value", "equipment imposed kraken ⟦kaos⟧"),
    ("invalid-value", "equipment imposed ⟦\u212araken⟧"),
    ("invalid-value", "⟦hull⟧ { damage 3 }"),
    ("invalid-value", "⟦system⟧ torpedo"),
    ("invalid-value", "teams ⟦équipe⟧ blue"),
    ("invalid-value", "teams ⟦real-time⟧ a b"),
    ("invalid-value", "surfacing { safe hole ⟦none⟧ }"),
    ("invalid-value", 'marker reef { glyph ⟦"x"⟧ }'),
    ("invalid-value", 'extends ⟦"maps\\base.sonar"⟧'),
    ("invalid-value", 'extends ⟦"/maps/base.sonar"⟧'),
    ("invalid-value", 'extends ⟦"base.txt"⟧'),
    ("invalid-value", "system real-time mine { gauge ⟦turn-by-turn⟧ 1 }"),
    ("unknown-statement", "⟦mapp⟧ {\n  size 5x5\n}"),
    ("unknown-statement", "⟦island⟧ C2"),
    ("unknown-statement", cells("⟦islands3⟧")),
    ("unknown-statement", cells("⟦ſize⟧ 5x5")),
    ("unknown-statement", "⟦defne⟧ dart like asgard { }\nequipment imposed dart"),
    ("unknown-parameter", "define gun {\n  ⟦acton⟧ strike\n  gauge 3\n}"),
    ("unknown-system", "equipment imposed ⟦krakken⟧"),
    ("unknown-system", "equipment choice kraken ⟦asgart⟧"),
    ("unknown-system", "define dart like ⟦torpdo⟧ { range 2 }\nequipment imposed dart"),
    ("unknown-system", "rules classic\nequipment imposed ⟦kraken⟧"),
    ("unknown-mode", "system mine { gauge ⟦turnbyturn⟧ 1 }"),
    ("unknown-mode", "system ⟦realtime⟧ mine { gauge 1 }"),
    ("unknown-marker", "start ⟦dock⟧"),
    ("unknown-team", "victory { sink ⟦red⟧ }"),
    ("unknown-team", "teams a b c\nallies a ⟦d⟧"),
    ("unknown-ruleset", "rules ⟦upgrade⟧\nsystem kraken { damage 2 }"),
    ("missing-file", 'extends ⟦"gone.sonar"⟧\nequipment imposed harpoon'),
    ("duplicate-statement", "system mine { gauge 4 }\nsystem ⟦mine⟧ { damage 3 }"),
    ("duplicate-statement", "system ulysses { amount 2 }\nsystem ⟦ulysse⟧ { amount 3 }"),
    ("duplicate-statement", 'title "Reef"\ntitle en ⟦"The Reef"⟧'),
    ("duplicate-statement", "⟦scenario⟧ other"),
    ("duplicate-definition", "teams red ⟦red⟧"),
    ("duplicate-definition", "system kraken { alias ⟦mine⟧ }"),
    ("duplicate-glyph", 'marker reef { glyph ⟦"O"⟧ }\nallow unused-definition'),
    ("reserved-name", "define ⟦attacks⟧ like kraken { }"),
    ("like-cycle", "define dart like ⟦dart⟧ { }"),
    ("cell-off-map", cells("island ⟦K1⟧")),
    ("cell-off-map", cells("island ⟦A0⟧")),
    ("cell-off-map", cells("island ⟦C3..C11⟧")),
    ("missing-map", "⟦map⟧ real-time { island C3 }"),
    ("marker-on-island", cells("island C3\n  mark hole ⟦C3⟧") + "\nstart hole"),
    ("inapplicable-parameter", "system kraken { ⟦range⟧ 5 }"),
    ("invalid-target", "system trident { targets mine ⟦silence⟧ }"),
    ("invalid-target", "system minos { stops ⟦drone⟧ }"),
    ("missing-parameter", "system drone { action ⟦strike⟧ }"),
    ("not-an-upgrade", "equipment imposed ⟦torpedo⟧"),
    ("not-an-upgrade", "equipment imposed ⟦archer⟧"),
    ("swap-with-imposed", "equipment imposed kraken\nswap ⟦yes⟧"),
    ("team-count", "teams ⟦a b c d e f g h i⟧"),
    ("marker-not-placed", "system archer { enabled ⟦yes⟧ }"),
    ("marker-not-placed", "surfacing { safe ⟦hole⟧ }"),
    ("no-way-to-win", "⟦victory⟧ { }"),
    ("no-way-to-win", "⟦victory⟧ { sink blue }"),
    ("invalid-circuit", "engineer { panel ⟦west red green⟧ }"),
    ("disconnected-water", grid("⟦.⟧ # . . .", "# . . . .")),
    ("duplicate-cell", cells("island ⟦E5⟧ E5..F6")),
    ("ineffective-override", "system kraken { splash ⟦1⟧ }"),
    ("ineffective-override", "equipment imposed kaos\nsystem ⟦kraken⟧ { damage 2 }"),
]


@pytest.mark.parametrize(("check", "source"), MISTAKES)
def test_one_message_at_the_very_place(check, source):
    starts_a_map = any(word in source for word in ("⟦map", "map⟦"))
    whole = f"scenario demo\n{source}\n" if starts_a_map else scenario(source)
    text = whole.replace("⟦", "").replace("⟧", "")
    found = findings(text)
    assert [each.check for each in found] == [check]
    before, _, rest = whole.partition("⟦")
    assert (found[0].line, found[0].column) == (
        before.count("\n") + 1,
        len(before.split("\n")[-1]) + 1,
    )
    assert marked(text, found[0]) == rest.partition("⟧")[0]


@pytest.mark.parametrize(
    ("source", "help"),
    [
        ("equipment imposed krakken", "did you mean 'kraken'?"),
        (cells("island 2C"), "did you mean 'C2'?"),
        ('titre "Récif"', "did you mean 'title'?"),
        ('title "Récif" fr', "a mode or a language comes right after the keyword: title fr ..."),
        ("swap nein", "did you mean 'no'?"),
        ("island C2", "it goes inside 'map { }'"),
        ("map { size 12x12 }", "'sector-size' could be 4x4, 6x6, 3x3 or 2x2"),
    ],
)
def test_help_names_the_likely_remedy(source, help):
    assert [found.help for found in findings(scenario(source))] == [help]


@pytest.mark.parametrize(
    ("line", "help"),
    [
        ("trigger C2", "it takes title, "),
        ("expect blue at C2", "it goes inside 'example { }'"),
    ],
)
def test_a_line_is_sent_to_an_example_only_if_it_can_stand_there(line, help):
    (found,) = findings(scenario("event swim {", "when move", line, "damage 1", "}"))
    assert found.help.startswith(help)


def test_a_good_line_between_two_bad_ones_still_counts():
    text = scenario('title "Reef', "define dart like asgard { }", "} }", "equipment imposed dart")
    assert {found.line for found in findings(text)} == {3, 5}


def test_syntax_errors_do_not_hide_other_findings():
    text = scenario(
        "hull = 0", cells("island Z1 2C B1 A2"), 'title "x', "equipment imposed krakken"
    )
    assert check_names(text) == [
        *("stray-separator", "invalid-value", "cell-off-map", "invalid-value"),
        *("unclosed-text", "unknown-system"),
    ]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (cells("island C3 Z9\n  mark hole C3"), ["cell-off-map", "marker-on-island"]),
        (cells("island C3\n  watr C3\n  mark hole C3"), ["unknown-statement"]),
        ("map {\n size 12x12\n island 2C\n}", ["uneven-sectors", "invalid-value"]),
        ("map {\n size 12x12\n sector-size 4\n}", ["invalid-value"]),
        ("system drone {\n gauge 0\n damage 2\n}", ["invalid-value", "inapplicable-parameter"]),
        ("system drone {\n action strik\n damage 2\n}", ["invalid-value"]),
        ("define gun {\n action strike\n gauge 0\n}", ["missing-parameter", "invalid-value"]),
    ],
)
def test_only_what_depends_on_a_broken_line_stays_quiet(source, expected):
    assert check_names(scenario(source)) == expected


@pytest.mark.parametrize(
    ("mistake", "is_played"),
    [("# why", True), ("hull = 3", True), ('titel "x"', True), ("hul 3", False), ("oops", False)],
)
def test_examples_are_played_unless_a_mistake_could_change_the_game(mistake, is_played):
    source = scenario(mistake, 'example "x" { expect yellow damage 1 }')
    assert ("example-failed" in check_names(source)) == is_played


def test_a_marker_that_only_an_example_places_is_used():
    example = 'example "x" {\n map { mark reef C2 }\n expect winner none\n}'
    assert check_names(scenario("marker reef { entry-damage 1 }", example)) == []


def test_a_wrong_system_does_not_hide_the_map():
    text = scenario(cells("island B1 A2"), "system torpdo { rnage 3 }")
    assert check_names(text) == ["disconnected-water", "unknown-system", "unknown-parameter"]


@pytest.mark.parametrize(
    "text", ["", "\n\n", "// soon\n", "scenaro demo\nmap { size 5x5 }", "5 5\n#..I.\n--I--\n"]
)
def test_a_file_without_a_header_gets_one_message(text):
    assert check_names(text) == ["missing-header"]


@pytest.mark.parametrize("name", ["pack", "CON", "lpt1"])
def test_an_id_must_do_as_a_file_name(name):
    assert check_names(f"scenario {name}\nmap {{ size 5x5 }}") == ["reserved-name"]


def test_a_repeat_shows_both_places():
    (found,) = findings(scenario("hull 3", "hull 5"))
    assert (found.line, [related.location.line for related in found.related]) == (4, [3])

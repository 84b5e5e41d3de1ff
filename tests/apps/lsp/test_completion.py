import pytest
from support import scenario

from sublang.compiler.language.table import BLOCKS

pytestmark = pytest.mark.asyncio(loop_scope="session")

MODES = "real-time turn-by-turn"
UPGRADES = "kraken kaos asgard trident minos ulysses"
OF_EVERY_SYSTEM = "title note alias role enabled action gauge blocked-by uses costs only-on allow"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("equipment ‸", f"any choice imposed none {MODES}"),
        ("equipment real-time ‸", "any choice imposed none"),
        ("EQUIPMENT Imposed kr‸", UPGRADES),
        ("equipment imposed kraken ‸", ""),
        ("equipment choice kraken, kaos, ‸", "asgard trident minos ulysses optional"),
        ("define harpoon like asgard\nequipment imposed ‸", f"{UPGRADES} harpoon"),
        ("rules classic\nequipment imposed ‸", ""),
        ("rules ‸", "classic family upgrade-one upgrade-one-de"),
        ("define ‸", ""),
        ("define harpoon ‸", "like"),
        ("system drone { ‸", OF_EVERY_SYSTEM),
        ("system drone { ga‸ }", OF_EVERY_SYSTEM),
        ("system ulysse {\n  ‸\n}", f"{OF_EVERY_SYSTEM} amount sacrifice"),
        ("system torpedo {\n  gauge turn-by-turn ‸", "fast slow"),
        ("system real-time torpedo { gauge ‸ }", "fast slow"),
        ("marker wreck\nsystem torpedo { aim marker ‸ }", "hole archer wreck"),
        ("data { ‸ }", ""),
        ("team blue { system minos { stops kaos ‸", "mine torpedo archer kraken asgard"),
        ("start ‸", f"hole archer any {MODES}"),
        ("engineer ‸", f"none {MODES}"),
        ("engineer { panel west ‸ }", "red green yellow radiation"),
        ("teams u96 u47 u48\nallies u96 ‸", "u47 u48"),
        ("victory { after 3 ‸ }", "turns minutes"),
        ("victory { reach hole ‸ }", "surfaced"),
        ("map {\n  size 5x5\n  mark ‸\n}", "hole archer"),
        ("map {\n  grid {\n    ..‸\n  }\n}", ""),
        ('title "é😀 ‸"', ""),
        ('title "é😀 ‸', ""),
        ('briefing """\n  ‸\n"""', ""),
        ("hull 3 // ‸", ""),
        ("nonsense ‸", ""),
        ("nonsense {\n  ‸\n}", ""),
    ],
)
async def test_what_is_offered(editor, demo, typed, offered):
    assert set(await editor.completions(demo, scenario(typed))) == set(offered.split())


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("‸", "mode map given expect after dice allow yellow blue"),
        ("mode ‸", MODES),
        ("map { mark ‸ }", "hole archer"),
        ("given ‸", "yellow blue"),
        ("expect ‸", "yellow blue blast winner refused map"),
        ("given blue ‸", "at carries charge damage breakdown laid route hacked disabled has"),
        ("given blue carries ‸", f"{UPGRADES} none"),
        ("given blue laid ‸", "mine kaos none"),
        ("given blue charge mine ‸", "full"),
        ("expect winner ‸", "yellow blue draw none"),
        ("blue ‸", "move surface trigger use"),
        ("blue move ‸", "north east south west"),
        ("blue move north charge mine ‸", "break"),
        ("blue use torpedo Z40 ‸", "countered-by"),
        ("blue use torpedo C2 countered-by ‸", "yellow blue"),
        ("blue use sonar row 3 ‸", "row column sector on countered-by"),
        ("nobody move ‸", ""),
    ],
)
async def test_what_is_offered_in_an_example(editor, demo, typed, offered):
    text = scenario('example "Île 😀" {', "  given yellow at A1", f"  {typed}", "}")
    assert set(await editor.completions(demo, text)) == set(offered.split())


async def test_keywords_follow_the_kind_of_file(editor, demo, folder):
    pack = folder / "pack.sonar"
    assert list(await editor.completions(demo, "// new\nsc‸")) == ["scenario", "ruleset"]
    assert list(await editor.completions(pack, "‸")) == ["pack"]
    assert list(await editor.completions(demo, "scenario a\n‸")) == list(BLOCKS["scenario"])
    assert "map" not in await editor.completions(demo, "ruleset a\n‸")
    assert "severity" in await editor.completions(pack, "pack a\n‸")


async def test_a_pack_is_offered_its_scenarios_and_the_checks(editor, folder):
    pack = folder / "pack.sonar"
    (folder / "one.sonar").write_text(scenario())
    assert set(await editor.completions(pack, "pack a\norder ‸")) == {"demo", "none"}
    assert "kraken" in await editor.completions(pack, "pack a\nban ‸")
    checks = await editor.completions(pack, "pack a\nseverity ‸")
    assert "dead-end" in checks
    assert "unknown-system" not in checks


async def test_names_come_from_parents_and_rulesets(editor, demo, folder):
    (folder / "house.sonar").write_text('ruleset house\ndefine net like kaos { title "Net" }\n')
    (folder / "base.sonar").write_text(scenario('rules "house.sonar"'))
    offered = await editor.completions(demo, scenario('extends "base.sonar"', "system ‸"))
    assert offered["net"].detail == "Net"


async def test_a_hyphenated_word_is_replaced_whole(editor, demo):
    offered = await editor.completions(demo, scenario("system torpedo { min-r‸ }"))
    text = editor.applied(scenario("system torpedo { min-r }"), [offered["min-range"].text_edit])
    assert text == scenario("system torpedo { min-range }")
    assert "`min-range 1` from the built-in ruleset classic" in (
        offered["min-range"].documentation.value
    )


async def test_files_are_offered_between_quotes(editor, demo, folder):
    (folder / "règles").mkdir()
    for name in ("démo.sonar", "base.sonar", "pack.sonar", "notes.txt", "règles/à nous.sonar"):
        (folder / name).touch()
    assert set(await editor.completions(demo, scenario('extends "‸"'))) == {"base.sonar", "règles/"}
    offered = await editor.completions(demo, scenario('rules "règles/à‸'))
    text = editor.applied(scenario('rules "règles/à'), [offered["à nous.sonar"].text_edit])
    assert text == scenario('rules "règles/à nous.sonar')
    assert await editor.completions(demo, scenario('extends "nowhere/‸"')) == {}


async def test_every_request_is_answered_while_a_file_is_typed(editor, demo):
    whole = scenario(
        'title fr "Île 😀" // é',
        'note """\n  a\n  """',
        "map {\n grid {\n  A B\n 1 . o\n }\n}",
        "team blue { system kaos { gauge 2 } }",
        'example "x" {\n  given blue at A1\n}',
    )
    for length in range(len(whole) + 1):
        text = whole[:length] + "‸"
        for item in (await editor.completions(demo, text)).values():
            assert editor.offset(whole, item.text_edit.range.end) == length
        await editor.hover(demo, text)
        await editor.definitions(demo, text)
        for symbol in await editor.symbols(demo, text):
            assert editor.covered(text, symbol.range).startswith(symbol.name.split()[0])

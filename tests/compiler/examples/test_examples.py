"""Example blocks as a designer meets them: mistakes, failures and `sublang test`."""

import json
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from support import ROOT, SCENARIOS, check_names, compiled, findings, marked, scenario

import sublang
from sublang.rules.model.geometry import Board, Cell
from sublang.rules.referee.blasts import Minefield, set_off
from sublang.tools.commands.reference import builtin_systems

MAP = "map {\n  size 10x10\n  island C3\n}"


def example(lines, *rules):
    """Lines are parted by `;`. An expectation that always holds is added."""
    body = [*lines.split("; "), "expect winner none"]
    return scenario(MAP, *rules, 'example "It works" {', *body, "}")


MISTAKES = [
    ("unknown-team", "given ⟦red⟧ at A1"),
    ("unknown-team", "⟦red⟧ move north"),
    ("unknown-team", "expect winner ⟦red⟧"),
    ("unknown-team", "yellow trigger A1 countered-by ⟦red⟧"),
    ("unknown-team", "yellow use drone sector 1 on ⟦red⟧"),
    ("unknown-system", "yellow use ⟦torpdo⟧ A1"),
    ("unknown-system", "given yellow carries ⟦krakken⟧"),
    ("unknown-statement", "⟦givn⟧ yellow at A1"),
    ("unknown-statement", "⟦hull⟧ 3"),
    ("unknown-mode", "mode ⟦slow⟧"),
    ("unknown-marker", "map { mark ⟦reef⟧ A1 }"),
    ("cell-off-map", "given yellow at ⟦K1⟧"),
    ("cell-off-map", "yellow use kraken ⟦A11⟧"),
    ("cell-off-map", "expect blast ⟦A1..K2⟧"),
    ("cell-off-map", "map { size 5x5 }; given yellow at ⟦F1⟧"),
    ("cell-off-map", "map { island ⟦K1⟧ }; given yellow at K1"),
    ("uneven-sectors", "map { size ⟦7x7⟧ }"),
    ("invalid-example", "⟦map⟧ none"),
    ("invalid-example", "given yellow at ⟦C3⟧"),
    ("invalid-example", "map { island D4 }; given yellow at ⟦D4⟧"),
    ("invalid-example", "given yellow laid mine A1 ⟦C3⟧"),
    ("invalid-example", "given yellow route ⟦C3⟧"),
    ("invalid-example", "expect blast ⟦C3⟧"),
    ("invalid-example", "given yellow carries ⟦mine⟧"),
    ("invalid-example", "given yellow charge ⟦archer⟧ 1"),
    ("invalid-example", "given yellow laid ⟦torpedo⟧ A1"),
    ("invalid-example", "given yellow disabled ⟦kraken⟧"),
    ("invalid-example", "given yellow hacked ⟦silence⟧"),
    ("invalid-example", "given yellow breakdown ⟦W7⟧"),
    ("invalid-example", "yellow use drone sector ⟦5⟧"),
    ("invalid-example", "yellow use sonar row ⟦0⟧ column A"),
    ("invalid-example", "yellow use sonar row 1 column ⟦K⟧"),
    ("invalid-example", "yellow use ⟦minos⟧"),
    ("invalid-example", "⟦move⟧ north"),
    ("invalid-example", "yellow ⟦at⟧ A1"),
    ("invalid-example", "⟦expect⟧ refused"),
    ("invalid-example", "yellow surface; given yellow at A1; ⟦expect⟧ refused"),
    ("invalid-example", "⟦given yellow damage 5⟧; given yellow at A1"),
    ("invalid-example", "⟦given yellow charge mine 4⟧; given yellow charge drone 4"),
    ("invalid-example", "given yellow charge kaos 6; ⟦given yellow carries kraken⟧"),
    ("invalid-example", "⟦given yellow breakdown W1 W2 W3 E3⟧"),
    ("invalid-example", "⟦given yellow breakdown W1 W2 W3 W4 W5 W6⟧"),
    ("invalid-example", "⟦given yellow breakdown W5 W6 N6 S5 E4 E6⟧"),
    ("invalid-example", "given yellow laid mine A1; ⟦given yellow laid kaos A1⟧"),
    ("invalid-example", "given yellow laid mine A1; ⟦given yellow at A1⟧; given blue at A1"),
    ("invalid-example", "given yellow route A1; ⟦given yellow laid mine A1⟧"),
    ("invalid-example", "given yellow carries kraken; ⟦given yellow laid kaos A1⟧"),
    ("invalid-value", "yellow move ⟦up⟧"),
    ("invalid-value", "yellow move north charge mine ⟦charge drone⟧"),
    ("invalid-value", "yellow use drone ⟦4⟧"),
    ("invalid-value", "yellow use sonar column ⟦3⟧ row 1"),
    ("invalid-value", "given yellow at ⟦A1..B2⟧"),
    ("invalid-value", "given yellow ⟦report⟧ miss"),
    ("invalid-value", "yellow surface; expect refused ⟦because⟧"),
    ("invalid-value", "⟦yellow⟧ surface { }"),
    ("limit-exceeded", f"given yellow damage ⟦{'9' * 5000}⟧"),
    ("duplicate-statement", "given yellow at A1; ⟦given yellow at A2⟧"),
    ("duplicate-statement", "given yellow charge kraken 1; ⟦given yellow charge asgard 1⟧"),
    ("duplicate-statement", "given yellow route A1; ⟦given yellow route none⟧"),
    ("duplicate-statement", "mode real-time; ⟦mode⟧ real-time"),
    ("example-failed", "⟦expect yellow damage 1⟧; expect blue damage 1"),
    ("example-failed", "⟦yellow move north⟧"),
    ("example-failed", "⟦yellow move north⟧; yellow move south; expect refused"),
    ("example-failed", "yellow move north; ⟦expect refused island⟧"),
    ("example-failed", "yellow surface; ⟦expect refused⟧"),
    ("example-failed", "given blue damage 4; ⟦expect winner blue⟧"),
    ("example-failed", "given yellow laid mine A1 A2; ⟦expect yellow laid mine A1⟧"),
    ("example-failed", "given yellow laid mine A1; ⟦expect yellow laid none⟧"),
]
UNDER_OTHER_RULES = [
    ("equipment imposed kraken", "given yellow carries ⟦asgard⟧"),
    ("equipment imposed kraken", "given yellow carries ⟦none⟧"),
    ("engineer none", "yellow move north break ⟦N1⟧"),
    ("map turn-by-turn none", "mode ⟦turn-by-turn⟧"),
    ("teams yellow blue green", "yellow use ⟦drone⟧ sector 1"),
]


@pytest.mark.parametrize(
    ("check", "lines", "rules"),
    [(*row, "") for row in MISTAKES]
    + [("invalid-example", lines, rules) for rules, lines in UNDER_OTHER_RULES],
    ids=lambda value: value[:50],
)
def test_one_message_at_the_very_place(check, lines, rules):
    source = example(lines, rules)
    text = source.replace("⟦", "").replace("⟧", "")
    (found,) = findings(text)
    before, _, rest = source.partition("⟦")
    assert (found.check, found.line) == (check, before.count("\n") + 1)
    assert marked(text, found) == rest.partition("⟧")[0]


@pytest.mark.parametrize(
    "lines",
    [
        "GIVEN Yellow AT a1; Yellow Move East Break e1 Charge MINE; expect yellow breakdown E1",
        "given yellow laid mine A1; given yellow laid mine B1; expect yellow laid mine B1, A1",
        "given yellow route B2..D4; expect yellow route B2..D2 B3 D3; expect yellow route B4..D4",
        "given yellow at A1; yellow move east; expect yellow route A1 B1",
        "given yellow at B1; given yellow route A1 B1; expect yellow route A1",
        "given yellow charge ulysse full; given yellow carries ulysse; expect yellow charge kaos 6",
        "given blue at A1; given yellow charge drone 4; yellow use drone on blue sector 1",
        "yellow move north; expect yellow damage 0; expect refused",
        "map { water C3 }; given yellow at C3",
        "map {; grid {; . #; . .; }; sector-size 1x1; }; given yellow at B2",
    ],
)
def test_what_a_designer_may_write(lines):
    assert findings(example(lines)) == []
    assert len(compiled(example(lines))["examples"]) == 1


KAOS = """map {; size 15x15; island I5 I15; }; given yellow at A1; given yellow carries kaos
given yellow laid kaos I10; given blue at D10; given blue laid mine C10; yellow trigger I10
yellow move south; expect blue damage 1""".replace("\n", "; ")


def test_a_failure_tells_how_it_came_about():
    text = example(KAOS)
    (found,) = findings(text)
    assert found.message == "expected blue damage 1, but it is 2"
    assert marked(text, found.related[0].location) == "yellow trigger I10"
    help = found.help.split("\n")
    assert help[:4] == [
        "yellow's kaos at I10 goes off",
        "yellow's kaos at I10 sets off blue's mine at C10",
        "blue at D10 takes 1 from yellow's kaos at I10 (direct)",
        "blue at D10 takes 1 from blue's mine at C10 (indirect)",
    ]
    assert " 5 . . . . . . . . # . . . . . ." in help
    assert " 9 . + + + . . . . * . . . . . ." in help
    assert "10 * * X B * * * * X * * * * * *" in help


def test_a_long_chain_has_the_right_answer_and_a_short_account():
    lines = "map {; size 64x64; sector-size 8x8; }; given yellow laid kaos A1..BL63"
    lines += "; given blue at BL64; yellow trigger A1; expect yellow laid none"
    (found,) = findings(example(lines + "; expect blue damage 0", "hull 9999"))
    assert found.message.endswith("but it is 63")  # One wave from each mine of its column.
    assert "and 4,026 more explosions" in found.help
    assert found.help.count("\n") < 40
    assert "64  *" in found.help


def test_a_chain_one_mine_at_a_time():
    board = Board(64, 64)
    mine = builtin_systems()["mine"]["real-time"]._replace(splash_on_mine="detonate")
    chain = set_off(board, "yellow", mine, Cell(0, 0), [Minefield("yellow", mine, board.water)])
    assert (len(chain.explosions), chain.left) == (4096, ())
    assert chain.damage_at(board.bit(Cell(9, 9))) == 2 + 8


MINOS = """given yellow carries kraken; given yellow charge kraken full; given blue carries minos
given blue charge minos full; yellow use kraken A1 countered-by blue""".replace("\n", "; ")


def test_the_editions_differ_on_minos_against_kraken():
    assert findings(example(MINOS, "rules upgrade-one")) == []
    (found,) = findings(example(MINOS, "rules upgrade-one-de"))
    assert "nothing aboard that stops kraken" in found.message


def test_the_referee_names_no_system():
    upgrades = [name for name, modes in builtin_systems().items() if modes["real-time"].speed]
    code = " ".join(
        p.read_text(encoding="utf-8") for p in ROOT.glob("sublang/rules/referee/**/*.py")
    )
    assert [name for name in (*upgrades, "torpedo", "silence", "archer") if name in code] == []


def test_allow_holds_for_its_example_alone():
    quiet = 'example "a" { allow example-without-expect }'
    (found,) = findings(scenario(quiet, 'example "b" { }'))
    assert (found.check, found.line) == ("example-without-expect", 4)
    assert check_names(example("allow example-without-expect")) == ["unused-allow"]
    assert check_names(example("map {; island A1 A1; allow duplicate-cell; }")) == []


@pytest.mark.parametrize(
    ("statement", "check"),
    [
        ("hull zero", "invalid-value"),
        ("equipment imposed krakken", "unknown-system"),
        ("victory { after 3 turns draw }", "no-way-to-win"),
        ("hull 2\nhull 3", "duplicate-statement"),
    ],
)
def test_no_example_is_played_beside_an_error_in_the_game(statement, check):
    assert set(check_names(example("expect yellow damage 1", statement))) == {check}


@pytest.mark.parametrize(
    ("statement", "check"),
    [
        ("title Lagoon", "invalid-value"),
        ('example "open { yellow move north }', "unclosed-text"),
        ('example real-time "x" {\nyellow move north\n}', "invalid-value"),
    ],
)
def test_an_error_beside_the_game_hides_no_failing_example(statement, check):
    found = check_names(example("expect yellow damage 1", statement))
    assert set(found) == {check, "example-failed"}


def test_examples_are_not_inherited():
    base = example("given yellow damage 3")
    child = 'scenario child\nextends "base.sonar"\nhull 2\n'
    assert compiled(child, base=base)["examples"] == []


def test_a_rulesets_examples_run_when_it_is_checked():
    rules = 'ruleset house\nextends classic\nhull 2\nexample "x" {\n%s\ngiven blue damage 2\n%s\n}'
    assert check_names(rules % ("map { size 5x5 }", "expect winner yellow")) == []
    failing = rules % ("map { size 5x5 }", "expect winner none")
    assert check_names(failing) == ["example-failed"]
    assert check_names(rules % ("", "expect winner yellow")) == ["invalid-example"]
    assert check_names(scenario('rules "house.sonar"'), house=failing) == []


def test_the_limit_on_steps():
    assert check_names(example("; ".join(["yellow surface"] * 1000))) == []
    assert check_names(example("; ".join(["yellow surface"] * 1001))) == ["limit-exceeded"]


def test_an_example_as_data():
    lines = "mode turn-by-turn; given blue charge mine full; given blue at A1; blue use mine B2"
    assert compiled(example(lines))["examples"] == json.loads("""[{
        "title": {"en": "It works"}, "mode": "turn-by-turn", "map": null, "script": [
        {"kind": "given", "fact": {"kind": "charge", "team": "blue", "system": "mine", "marks": 2}},
        {"kind": "given", "fact": {"kind": "at", "team": "blue", "cell": "A1", "x": 0, "y": 0}},
        {"kind": "lay", "team": "blue", "system": "mine", "countered_by": null,
         "cell": "B2", "x": 1, "y": 1},
        {"kind": "expect", "expectation": {"kind": "winner", "team": null, "draw": false}}]}]""")


def test_a_failing_example_stops_the_compiler():
    with pytest.raises(sublang.SublangError, match="example-failed"):
        compiled(example("expect blue damage 1"))


def test_the_command_prints_a_line_for_each(cli):
    blocks = [
        'example "Calm \x1b[31m" { expect winner none }',
        'example "Wrong" { expect winner blue }',
        'example "Typo" { expect winner bleu }',
    ]
    Path("a.sonar").write_text(scenario(*blocks), encoding="utf-8")
    Path("b.sonar").write_text(scenario("hull 0", blocks[1]), encoding="utf-8")
    result = cli("test")
    assert result.stdout.split("\n") == [
        "ok      a.sonar:3  Calm <U+001B>[31m",
        "FAILED  a.sonar:4  Wrong",
        "FAILED  a.sonar:5  Typo",
        "skipped b.sonar:4  Wrong",
        "4 examples in 2 files: 1 passed, 2 failed and 1 skipped.",
        "",
    ]
    assert "expected winner blue, but it is none" in result.stderr
    assert result.exit_code == 1


def test_the_commands_exit_status(cli):
    assert cli("test").exit_code == 2
    assert cli("test", SCENARIOS / "training.sonar").exit_code == 0
    result = cli("test", "-", input=scenario())
    assert (result.exit_code, result.stdout) == (0, "0 examples in 1 file.\n")


def test_a_file_without_examples_does_not_load_the_referee():
    program = f"""import sys, sublang
assert sublang.check("a.sonar", sources={{"a.sonar": {scenario()!r}}}) == []
assert not [name for name in sys.modules if "referee" in name or name.endswith("example_lines")]"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_garbled_examples_get_a_message_or_compile():
    rng = random.Random(1)
    source = (SCENARIOS / "conformance" / "allies.sonar").read_text(encoding="utf-8")
    head, *blocks = re.split(r"(?m)^(?=example)", source)
    blocks += re.findall(r"(?ms)^example.*?^}\n", (SCENARIOS / "training.sonar").read_text("utf-8"))
    words = [*" ".join(blocks).split(), "none", "0", "{", "}", '"x"', "\n", "map", "mode", "swap"]
    outcomes = Counter()
    for _ in range(200):
        parts = rng.choice(blocks).split(" ")
        parts[rng.randrange(len(parts))] = rng.choice(["", rng.choice(words)])
        try:
            outcomes[len(compiled(head + " ".join(parts))["examples"])] += 1
        except sublang.SublangError as error:
            outcomes[error.diagnostics[0].check] += 1
    assert {1, "example-failed", "invalid-value"} <= set(outcomes)
    assert 0 not in outcomes, "an example was dropped without a word"


def test_every_line_of_an_examples_own_map_counts():
    own_map = "map {", "island E5", "island D4", "mark hole A1", "mark hole B2", "}"
    source = scenario(MAP, 'example "Two of each" {', *own_map, "expect map hole A1 B2", "}")
    islands = compiled(source)["examples"][0]["map"]["islands"]
    assert [each["cell"] for each in islands] == ["C3", "D4", "E5"]

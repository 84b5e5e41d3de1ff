"""Ideas that designers asked for. Each needs no note, and its example fails without its rule."""

import pytest
from support import findings, scenario

SHOT = "given yellow at A5\ngiven yellow charge torpedo full\nyellow use torpedo D5"

# The rule, what stays without it, and the example. The marker `spot` lies on B1 and H8.
IDEAS = {
    "volcano": (
        "event erupt {\nwhen every 10 turns\nif on spot\ndamage 1\n}",
        "marker spot",
        "given blue at B1\nafter 29 turns\nexpect blue damage 2\nexpect yellow damage 0",
    ),
    "port": (
        "event mend {\nwhen surface\nif on spot\nrepair 1\n}",
        "marker spot",
        "given blue at B1\ngiven blue damage 2\nblue surface\nexpect blue damage 1",
    ),
    "salvage": (
        "event haul {\nwhen surface\nif on spot\nremove spot\ngain crates 1\n}",
        "marker spot\ntrack crates",
        "given blue at B1\nblue surface\nblue surface\nexpect blue has crates 1",
    ),
    "flag": (
        "event take {\nwhen enter spot\nremove spot\ngain flag 1\n}\n"
        "event drop {\nwhen hit\nif have flag 1\nlose flag all\nplace spot\n}",
        "marker spot\ntrack flag { max 1 }",
        f"given blue at D5\ngiven blue has flag 1\n{SHOT}\ngiven yellow at C5\nyellow move east\n"
        "expect blue has flag 0\nexpect yellow has flag 1",
    ),
    "gates": (
        "event gate {\nwhen enter spot\njump spot\n}",
        "marker spot",
        "given blue at A1\nblue move east\nexpect blue at H8",
    ),
    "fog": (
        "marker spot { hides-from drone }",
        "",
        "given blue at B1\ngiven yellow charge drone full\nyellow use drone sector 1\n"
        "expect blue report no",
    ),
    "breaker": (
        "event jolt {\nwhen hit torpedo\nbreak red\nbreak green\n}",
        "marker spot\nsystem torpedo {\ndamage 0\nsplash 0\n}",
        f"given blue at D5\n{SHOT}\nexpect blue damage 0\nexpect blue breakdown W1 W3",
    ),
    "flare": (
        "event glare {\nwhen hit torpedo\nreveal row\n}",
        "marker spot\nsystem torpedo {\ndamage 0\nsplash 0\nradius 2\n}",
        f"given blue at F7\n{SHOT}\nexpect blue reveals row 7",
    ),
    "air": (
        "event choke {\nwhen every 1 turns\nlose air 1\nunless have air 1\ndamage 1\n}",
        "marker spot\ntrack air { start 9 }\nevent breathe {\nwhen surface\ngain air all\n}",
        "after 5 turns\nyellow surface\nafter 12 turns\nexpect winner yellow",
    ),
    "second mission": (
        "event scars {\nwhen start\nif team blue\ndamage 2\n}",
        "marker spot",
        "after 0 turns\nexpect blue damage 2\nexpect yellow damage 0",
    ),
    "hill": (
        "event hold {\nwhen every 1 turns\nif on spot\ngain points 1\n}",
        "marker spot\ntrack points\nvictory {\nsink all\nhave points 5\n}",
        "given blue at B1\nafter 5 turns\nexpect winner blue",
    ),
}


def errors(*rules, lines):
    sea = "map turn-by-turn {\nsize 10x10\nmark spot B1 H8\n}"
    source = scenario(sea, *rules, f'example "x" {{\n{lines}\n}}')
    return [found.check for found in findings(source) if found.severity == "error"]


@pytest.mark.parametrize("idea", IDEAS)
def test_an_idea_plays_by_its_rule(idea):
    rule, rest, lines = IDEAS[idea]
    assert errors(rule, rest, lines=lines) == []
    assert "example-failed" in errors(rest or "marker spot", lines=lines)

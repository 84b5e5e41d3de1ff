"""An example gives every roll and card, and is told where it does not."""

import pytest
from support import compiled, findings, scenario

from sublang.compiler.document.loading import load_scenario
from sublang.compiler.document.scenario import scenario_document

RULES = [
    "deck weather {", "when every 2 turns", "when every 1 minutes", "}",
    "event squall {", "when drawn weather", "if roll 4", "damage 1", "}",
    "event calm {", "when drawn weather", "repair 1", "}",
]  # fmt: skip


def example(*lines, rules=RULES):
    return scenario(*rules, 'example "Weather" {', "mode turn-by-turn", *lines, "}")


def errors(source):
    return [each for each in findings(source) if each.severity == "error"]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["after 2 turns"], "a card of 'weather' is drawn here, but none is given"),
        (["after 2 turns draw squall"], "yellow rolls a die here, but no roll is given"),
        (["dice 4", "after 2 turns draw squall"], "blue rolls a die here, but no roll is given"),
        (["after 4 turns draw calm calm"], "'calm' is not among the cards that 'weather' has left"),
        (["after 3 turns draw calm squall"], "'squall' is not drawn in this time"),
        (["after 2 turns draw storm"], "'storm' is no card of a deck in this mode"),
        (["dice 6", "after 1 turns", "dice 1"], "an earlier roll of 6 has not been made yet"),
        (["dice 7"], "a die shows 1 to 6"),
    ],
)
def test_chance_that_is_not_as_given_is_one_error_on_its_line(lines, message):
    source = example(*lines, "expect winner none")
    (found,) = errors(source)
    assert found.message == message
    assert source.splitlines()[found.location.line - 1].strip() == lines[-1]


def test_rolls_go_to_the_boats_in_order_and_a_deck_is_shuffled_when_it_is_empty():
    lines = ["dice 4", "dice 3 1 6", "after 8 turns draw calm squall squall calm"]
    source = example(*lines[:2], "after 6 turns draw calm squall squall", "expect blue damage 1")
    assert errors(source) == []
    assert errors(example(*lines, "expect yellow damage 0", "expect blue damage 0")) == []


def test_a_long_wait_skips_no_round_that_rolls():
    rules = ["event leak {", "happens-to sea", "when every 1 turns", "if roll 6", "}"]
    (found,) = errors(example("dice 1 1 1 1", "after 5 turns", "expect winner none", rules=rules))
    assert found.message == "the sea rolls a die here, but no roll is given"


def test_dice_cards_and_maps_come_back_from_the_json():
    lines = "dice 4 3", "after 2 turns draw squall", "expect map hole none"
    document = compiled(example(*lines))
    assert document["examples"][0]["script"] == [
        {"kind": "dice", "rolls": [4, 3]},
        {"kind": "after", "turns": 2, "minutes": None, "cards": ["squall"]},
        {"kind": "expect", "expectation": {"kind": "map", "marker": "hole", "cells": []}},
    ]
    assert scenario_document(load_scenario(document)) == document

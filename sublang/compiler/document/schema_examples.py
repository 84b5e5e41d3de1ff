"""The schema's definitions for an example."""

from typing import get_args

from sublang.compiler.document.examples import STEP_FIELDS
from sublang.compiler.document.schema_mode import CELL_FIELDS
from sublang.compiler.document.shapes import (
    BOOLEAN,
    CELLS,
    LABEL,
    NAME,
    NAMES,
    SECTOR_ID,
    SYMBOL_ID,
    TEXT,
    Field,
    array,
    enum,
    if_used,
    integer,
    nullable,
    pattern,
    record,
    ref,
    union,
    variant,
    variants,
)
from sublang.rules.model.examples import BOAT_FACTS, GAME_FACTS
from sublang.rules.model.scenario import Json
from sublang.rules.model.steps import ANSWER_KINDS, REASONS, REPORTS, RevealKind
from sublang.rules.model.vocabulary import DIE_SIDES

_TIME = {"type": "integer", "minimum": 0}  # The record of a game may pass any limit.
STEP_SHAPES: dict[str, Field] = {
    **CELL_FIELDS,
    "team": (NAME, "The id of the team that takes the step."),
    "system": (NAME, "The id of the system that is used. The team may lack it, and be refused."),
    "countered_by": (nullable(NAME), "The id of the team that uses a counter against it, if any."),
    "direction": (ref("Direction"), "The heading."),
    "distance": (integer(), "The number of cells."),
    "charged_system": (nullable(NAME), "The id of the system whose gauge gets a mark, if any."),
    "symbol": (nullable(SYMBOL_ID), "The breakdown that is marked, if any."),
    "swap": (BOOLEAN, "Whether the crew asks to change its equipment."),
    "swap_to": (nullable(NAME), "The id of the new upgrade; null for none, or for no swap."),
    "enemy": (NAME, "The id of the team that it is used on."),
    "sector": (SECTOR_ID, "The id of the sector that is asked about."),
    "answers": (array(ref("Answer")), "What the enemy says; nothing if it is hidden."),
    "target": (nullable(NAME), "The id of the system that is hacked or given up, if any."),
}
_STEPS = variants("Step", "A step", {k: ("team", *f) for k, f in STEP_FIELDS.items()}, STEP_SHAPES)


def _fact(kind: str, description: str, /, **fields: Field) -> dict[str, Json]:
    team = {} if kind in GAME_FACTS else {"team": (NAME, "The id of the team.")}
    return {f"{kind.title()}Fact": variant(kind, description, **team, **fields)}


_FACTS = {
    **_fact("at", "Where a boat is.", **CELL_FIELDS),
    **_fact(
        "carries",
        "The upgrade that a boat has aboard.",
        system=(nullable(NAME), "Its id; null for none."),
    ),
    **_fact(
        "charge",
        "The state of a gauge.",
        system=(NAME, "The id of a system that is charged on it."),
        marks=(integer(), "The boxes that are marked."),
    ),
    **_fact("damage", "A boat's damage.", damage=(integer(), "How much it has.")),
    **_fact(
        "breakdown",
        "The state of an Engineer's sheet.",
        symbol_ids=(array(SYMBOL_ID), "All the symbols that are marked."),
    ),
    **_fact(
        "laid",
        "A team's mines on the map.",
        system=(nullable(NAME), "The id of their kind; null, with no cells, for every kind."),
        cells=(CELLS, "All the cells that they lie on."),
    ),
    **_fact(
        "route",
        "Where a boat has been since it last surfaced.",
        cells=(CELLS, "All those cells. Ignore the boat's own cell, if it is among them."),
    ),
    **_fact(
        "hacked",
        "The hacks that a boat has suffered.",
        system_ids=(NAMES, "All of its own systems that have been hacked."),
    ),
    **_fact(
        "disabled",
        "What a boat has given up for repairs.",
        system_ids=(NAMES, "All of its systems that no longer work."),
    ),
    **_fact(
        "has",
        "The state of a track.",
        track=(NAME, "Its id."),
        value=(integer(), "How much the boat has."),
    ),
    **_fact(
        "reveals",
        "One thing that a crew has announced of its position, in the last step or wait.",
        reveals=(nullable(enum(get_args(RevealKind))), "What it named; null for nothing at all."),
        label=(
            nullable(LABEL),
            "The cell's name, the row's or column's label, or the sector's id.",
        ),
    ),
    **_fact(
        "report",
        "What a crew must announce after the last step.",
        report=(nullable(enum(r for r in REPORTS if r != "none")), "Null for nothing."),
        sector=(nullable(SECTOR_ID), "The sector's id where the report is sector, else null."),
    ),
    **_fact("blast", "What the last step hit.", cells=(CELLS, "All the water that was hit.")),
    **_fact(
        "map",
        "Where a marker lies now.",
        marker=(NAME, "Its id; the map may lack it."),
        cells=(CELLS, "All of its cells."),
    ),
    **_fact(
        "winner",
        "How the game stands.",
        team=(nullable(NAME), "The id of one of the winners; null if there is none."),
        draw=(BOOLEAN, "Whether the game has ended without a winner."),
    ),
    **_fact(
        "refused",
        "The last step was against the rules, and changed nothing.",
        reason=(nullable(ref("RefusalReason")), "Why; null if any reason will do."),
    ),
}

EXAMPLE_DEFINITIONS: dict[str, Json] = {
    "Example": record(
        "A test case for an engine. sublang's own referee passes it.",
        title=(TEXT, "What it shows."),
        mode=(ref("ModeId"), "The mode whose rules it is played by."),
        map=(nullable(ref("SeaMap")), "The whole map that it is played on; null for the mode's."),
        script=(array(ref("ExampleLine")), "Its lines, to be taken in order."),
    ),
    "ExampleLine": union(
        "A given, an expectation, a wait, dice or a step, by kind.",
        ["Given", "Expect", "Wait", "Dice", *_STEPS],
    ),
    "Wait": variant(
        "after",
        "Time passes, until so long after the start. It has one of the two numbers.",
        turns=(nullable(_TIME), "The turns that each team has then had."),
        minutes=(nullable(_TIME), "The minutes of play."),
        cards=(if_used(NAMES, []), "The ids of the events that are drawn on the way, in order."),
    ),
    "Dice": variant(
        "dice", "Gives the next rolls.", rolls=(array(integer(1, DIE_SIDES)), "What each shows.")
    ),
    "Given": variant(
        "given", "Sets a part of the position.", fact=(ref("Fact"), "What is made true.")
    ),
    "Expect": variant(
        "expect",
        "Tests the position, or the outcome of the last step.",
        expectation=(ref("Expectation"), "What must be true."),
    ),
    **_STEPS,
    "Answer": record(
        "One thing that a crew says of its position.",
        kind=(enum(ANSWER_KINDS), "What it names."),
        label=(pattern("([A-Z]{1,2}|[1-9][0-9]*)"), "The row's or column's label, or sector's id."),
    ),
    "Fact": union("A part of a boat's state, by kind.", [f"{k.title()}Fact" for k in BOAT_FACTS]),
    "Expectation": union("A part of a boat's state or of an outcome, by kind.", _FACTS),
    **_FACTS,
    "RefusalReason": {"description": "Why a step is against the rules.", **enum(REASONS)},
}

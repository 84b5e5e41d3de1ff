"""The schema's definitions for an example."""

from sublang.document.examples import STEP_FIELDS
from sublang.document.schema_map import MAP_DEFINITIONS
from sublang.document.shapes import (
    BOOLEAN,
    CELLS,
    NAME,
    NAMES,
    SYMBOL_ID,
    TEXT,
    Field,
    array,
    const,
    enum,
    integer,
    nullable,
    pattern,
    record,
    ref,
    union,
)
from sublang.model.examples import BOAT_FACTS
from sublang.model.scenario import Json
from sublang.model.steps import ANSWER_KINDS, REASONS, REPORTS

_CELL: dict[str, Field] = {
    name: (shape, shape["description"])
    for name, shape in MAP_DEFINITIONS["Cell"]["properties"].items()
}
_SECTOR = pattern("[1-9][0-9]*")
_KIND = "Which kind of line this is."
_TEAM = (NAME, "The id of the team.")

_STEP_FIELDS: dict[str, Field] = {
    **_CELL,
    "system": (NAME, "The id of the system that is used. The team may lack it, and be refused."),
    "countered_by": (nullable(NAME), "The id of the team that uses a counter against it, if any."),
    "direction": (ref("Direction"), "The heading."),
    "distance": (integer(), "The number of cells."),
    "charged_system": (nullable(NAME), "The id of the system whose gauge gets a mark, if any."),
    "symbol": (nullable(SYMBOL_ID), "The breakdown that is marked, if any."),
    "swap": (BOOLEAN, "Whether the crew asks to change its equipment."),
    "swap_to": (nullable(NAME), "The id of the new upgrade; null for none, or for no swap."),
    "enemy": (NAME, "The id of the team that it is used on."),
    "sector": (_SECTOR, "The id of the sector that is asked about."),
    "answers": (array(ref("Answer")), "The two things that the enemy says."),
    "target": (nullable(NAME), "The id of the system that is hacked or given up, if any."),
}
_STEPS = {
    f"{kind.title().replace('-', '')}Step": record(
        f"A step: {kind}.",
        kind=(const(kind), _KIND),
        team=(NAME, "The id of the team that takes the step."),
        **{name: _STEP_FIELDS[name] for name in names},
    )
    for kind, names in STEP_FIELDS.items()
}


def _fact(kind: str, description: str, /, **fields: Field) -> tuple[str, Json]:
    return f"{kind.title()}Fact", record(description, kind=(const(kind), _KIND), **fields)


_FACTS = dict(
    [
        _fact("at", "Where a boat is.", team=_TEAM, **_CELL),
        _fact(
            "carries",
            "The upgrade that a boat has aboard.",
            team=_TEAM,
            system=(nullable(NAME), "Its id; null for none."),
        ),
        _fact(
            "charge",
            "The state of a gauge.",
            team=_TEAM,
            system=(NAME, "The id of a system that is charged on it."),
            marks=(integer(), "The boxes that are marked."),
        ),
        _fact("damage", "A boat's damage.", team=_TEAM, damage=(integer(), "How much it has.")),
        _fact(
            "breakdown",
            "The state of an Engineer's sheet.",
            team=_TEAM,
            symbol_ids=(array(SYMBOL_ID), "All the symbols that are marked."),
        ),
        _fact(
            "laid",
            "A team's mines on the map.",
            team=_TEAM,
            system=(nullable(NAME), "The id of their kind; null, with no cells, for every kind."),
            cells=(CELLS, "All the cells that they lie on."),
        ),
        _fact(
            "route",
            "Where a boat has been since it last surfaced.",
            team=_TEAM,
            cells=(CELLS, "All those cells. Ignore the boat's own cell, if it is among them."),
        ),
        _fact(
            "hacked",
            "The hacks that a boat has suffered.",
            team=_TEAM,
            system_ids=(NAMES, "All of its own systems that have been hacked."),
        ),
        _fact(
            "disabled",
            "What a boat has given up for repairs.",
            team=_TEAM,
            system_ids=(NAMES, "All of its systems that no longer work."),
        ),
        _fact(
            "report",
            "What a crew must announce after the last step.",
            team=_TEAM,
            report=(nullable(enum(r for r in REPORTS if r != "none")), "Null for nothing."),
            sector=(nullable(_SECTOR), "The sector's id where the report is sector, else null."),
        ),
        _fact("blast", "What the last step hit.", cells=(CELLS, "All the water that was hit.")),
        _fact(
            "winner",
            "How the game stands.",
            team=(nullable(NAME), "The id of one of the winners; null if there is none."),
            draw=(BOOLEAN, "Whether the game has ended without a winner."),
        ),
        _fact(
            "refused",
            "The last step was against the rules, and changed nothing.",
            reason=(nullable(ref("RefusalReason")), "Why; null if any reason will do."),
        ),
    ]
)

EXAMPLE_DEFINITIONS: dict[str, Json] = {
    "Example": record(
        "A test case for an engine. sublang's own referee passes it.",
        title=(TEXT, "What it shows."),
        mode=(ref("ModeId"), "The mode whose rules it is played by."),
        map=(nullable(ref("SeaMap")), "The whole map that it is played on; null for the mode's."),
        script=(array(ref("ExampleLine")), "Its lines, to be taken in order."),
    ),
    "ExampleLine": union(
        "A given, an expectation or a step, by kind.", ["Given", "Expect", *_STEPS]
    ),
    "Given": record(
        "Sets a part of the position.",
        kind=(const("given"), _KIND),
        fact=(ref("Fact"), "What is made true."),
    ),
    "Expect": record(
        "Tests the position, or the outcome of the last step.",
        kind=(const("expect"), _KIND),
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

"""The lines of an example as tagged data, and back."""

from collections.abc import Iterable
from typing import Any

from sublang.base.text.labels import column_index
from sublang.compiler.document.cells import cell_document, cell_of, cells_document
from sublang.rules.model.examples import GAME_FACTS, ExampleLine, Fact
from sublang.rules.model.geometry import Board, Cell
from sublang.rules.model.scenario import Json
from sublang.rules.model.steps import Answer, Dice, Step, StepKind, Wait
from sublang.rules.model.vocabulary import ACTIONS, traits

# Each step's fields, besides `kind` and `team`. The schema is built from these tables too.
STEP_FIELDS: dict[StepKind, tuple[str, ...]] = {
    "move": ("direction", "charged_system", "symbol"),
    "surface": ("swap", "swap_to"),
    "trigger": ("cell", "x", "y", "countered_by"),
}
STEP_FIELDS |= {
    action: ("system", "countered_by", *fields)
    for action in ACTIONS
    if (fields := traits(action).step_fields) is not None
}
_RENAMED = {"charged_system": "charge", "swap_to": "system"}
_SUBJECT_FIELDS = {"charge": "system", "laid": "system", "has": "track", "map": "marker"}
_VALUE_FIELDS = {
    "charge": "marks",
    "damage": "damage",
    "breakdown": "symbol_ids",
    "hacked": "system_ids",
    "disabled": "system_ids",
    "refused": "reason",
}


def line_document(line: ExampleLine, board: Board) -> Json:
    if isinstance(line, Wait):
        cards = {"cards": list(line.cards)} if line.cards else {}
        return {"kind": line.kind, "turns": line.turns, "minutes": line.minutes, **cards}
    if isinstance(line, Dice):
        return {"kind": line.kind, "rolls": list(line.rolls)}
    if isinstance(line, Step):
        return field_documents(line._asdict(), ("kind", "team", *STEP_FIELDS[line.kind]))
    fact = {"kind": line.kind} | ({"team": line.team} if line.team else {}) | _values(line, board)
    return {"kind": line.verb, "fact" if line.verb == "given" else "expectation": fact}


def field_documents(values: Json, names: Iterable[str]) -> Json:
    """The named fields of a step, a choice or an announcement, as JSON."""
    values = values | (cell_document(values["cell"]) if values["cell"] else {})
    written = {name: values[_RENAMED.get(name, name)] for name in names}
    if "sector" in written:
        written["sector"] = str(values["sector"])
    if "answers" in written:
        written["answers"] = [
            {"kind": each.kind, "label": each.label} for each in values["answers"]
        ]
    return written


def _values(fact: Fact, board: Board) -> Json:
    value: Any = fact.value
    match fact.kind:
        case "at":
            return cell_document(value)
        case "carries":
            return {"system": None if value == "none" else value}
        case "laid":
            return {"system": fact.system, "cells": cells_document(board, value)}
        case "route" | "blast":
            return {"cells": cells_document(board, value)}
        case "map":
            return {"marker": fact.system, "cells": cells_document(board, value)}
        case "report":
            report, _, sector = value.partition(" ")
            return {"report": None if report == "none" else report, "sector": sector or None}
        case "reveals":
            kind, _, label = value.partition(" ")
            return {"reveals": kind if label else None, "label": label or None}
        case "has":
            return {"track": fact.system, "value": value}
        case "winner":
            return {"team": None if value in ("draw", "none") else value, "draw": value == "draw"}
    named = {"system": fact.system} if fact.system else {}
    written = sorted(value) if isinstance(value, frozenset) else value
    return named | {_VALUE_FIELDS[fact.kind]: written}


def line_of(line: Json, board: Board) -> ExampleLine:
    verb = line["kind"]
    if verb == "after":
        return Wait(line["turns"], line["minutes"], cards=tuple(line.get("cards", ())))
    if verb == "dice":
        return Dice(tuple(line["rolls"]))
    if verb not in STEP_FIELDS:
        fact = line["fact" if verb == "given" else "expectation"]
        kind = fact["kind"]
        team = None if kind in GAME_FACTS else fact["team"]
        subject = fact[_SUBJECT_FIELDS[kind]] if kind in _SUBJECT_FIELDS else None
        return Fact(verb, kind, team, subject, _value_of(fact, board))
    return Step(verb, line["team"], **fields_of(line, STEP_FIELDS[verb]))


def fields_of(written: Json, names: Iterable[str]) -> Json:
    """The named fields read from JSON: the inverse of `field_documents`."""
    fields = {_RENAMED.get(name, name): written[name] for name in names}
    if "cell" in fields:
        fields["cell"] = Cell(fields.pop("x"), fields.pop("y"))
    if "sector" in fields:
        fields["sector"] = _number(written["sector"])
    if "answers" in fields:
        said = written["answers"]
        fields["answers"] = tuple(Answer(each["kind"], _number(each["label"])) for each in said)
    return fields


def _number(label: str) -> int:
    """The number of a row, column or sector, from its label.

    Nine digits are more than any map needs, and `int` would refuse thousands of them.
    """
    return int(label[:9]) if label[0].isdigit() else column_index(label) + 1


def _value_of(fact: Json, board: Board) -> Any:
    match fact["kind"]:
        case "at":
            return cell_of(fact)
        case "carries":
            return fact["system"] or "none"
        case "laid" | "route" | "blast" | "map":
            return board.bits(map(cell_of, fact["cells"]))
        case "report":
            return " ".join(filter(None, (fact["report"] or "none", fact["sector"])))
        case "reveals":
            return " ".join(filter(None, (fact["reveals"] or "none", fact["label"])))
        case "has":
            return fact["value"]
        case "winner":
            return "draw" if fact["draw"] else fact["team"] or "none"
    value = fact[_VALUE_FIELDS[fact["kind"]]]
    return frozenset(value) if isinstance(value, list) else value

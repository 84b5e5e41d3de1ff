"""The lines of an example as tagged data, and back."""

from typing import Any

from sublang.document.cells import cell_document, cell_of, cells_document
from sublang.model.examples import GAME_FACTS, Fact
from sublang.model.geometry import Board, Cell
from sublang.model.scenario import Json
from sublang.model.steps import Answer, Step, StepKind
from sublang.model.vocabulary import ACTIONS, traits
from sublang.text.labels import column_index, column_label

# Besides `kind` and `team`. The schema is built from these tables too.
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
_VALUE_FIELDS = {
    "charge": "marks",
    "damage": "damage",
    "breakdown": "symbol_ids",
    "hacked": "system_ids",
    "disabled": "system_ids",
    "refused": "reason",
}


def line_document(line: Step | Fact, board: Board) -> Json:
    if isinstance(line, Step):
        return _step(line)
    fact = {"kind": line.kind} | ({"team": line.team} if line.team else {}) | _values(line, board)
    return {"kind": line.verb, "fact" if line.verb == "given" else "expectation": fact}


def _step(step: Step) -> Json:
    values: Json = step._asdict() | (cell_document(step.cell) if step.cell else {})
    values |= {name: values[field] for name, field in _RENAMED.items()}
    values["sector"] = str(step.sector)
    values["answers"] = [
        {"kind": kind, "label": column_label(number - 1) if kind == "column" else str(number)}
        for kind, number in step.answers
    ]
    return {name: values[name] for name in ("kind", "team", *STEP_FIELDS[step.kind])}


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
        case "report":
            report, _, sector = value.partition(" ")
            return {"report": None if report == "none" else report, "sector": sector or None}
        case "winner":
            return {"team": None if value in ("draw", "none") else value, "draw": value == "draw"}
    named = {"system": fact.system} if fact.system else {}
    written = sorted(value) if isinstance(value, frozenset) else value
    return named | {_VALUE_FIELDS[fact.kind]: written}


def line_of(line: Json, board: Board) -> Step | Fact:
    verb = line["kind"]
    if verb not in STEP_FIELDS:
        fact = line["fact" if verb == "given" else "expectation"]
        kind = fact["kind"]
        team = None if kind in GAME_FACTS else fact["team"]
        system = fact["system"] if kind in ("charge", "laid") else None
        return Fact(verb, kind, team, system, _value_of(fact, board))
    fields = {_RENAMED.get(name, name): line[name] for name in STEP_FIELDS[verb]}
    if "cell" in fields:
        fields["cell"] = Cell(fields.pop("x"), fields.pop("y"))
    if "sector" in fields:
        fields["sector"] = _number(line["sector"])
    answers = (Answer(each["kind"], _number(each["label"])) for each in fields.pop("answers", ()))
    return Step(verb, line["team"], answers=tuple(answers), **fields)


def _number(label: str) -> int:
    """No map has a sector of nine digits, and Python reads no number of thousands."""
    return int(label[:9]) if label[0].isdigit() else column_index(label) + 1


def _value_of(fact: Json, board: Board) -> Any:
    match fact["kind"]:
        case "at":
            return cell_of(fact)
        case "carries":
            return fact["system"] or "none"
        case "laid" | "route" | "blast":
            return board.bits(map(cell_of, fact["cells"]))
        case "report":
            return " ".join(filter(None, (fact["report"] or "none", fact["sector"])))
        case "winner":
            return "draw" if fact["draw"] else fact["team"] or "none"
    value = fact[_VALUE_FIELDS[fact["kind"]]]
    return frozenset(value) if isinstance(value, list) else value

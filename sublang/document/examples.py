"""The lines of an example as tagged data."""

from typing import Any

from sublang.document.cells import Json, cell_document, cells_document
from sublang.model.examples import Fact
from sublang.model.geometry import Board
from sublang.model.steps import Step
from sublang.text.labels import column_label

_USED = ("system", "countered_by")
_MARKED = ("charged_system", "symbol")

# Besides `kind` and `team`. The schema is built from these tables too.
STEP_FIELDS = {
    "move": ("direction", *_MARKED),
    "surface": ("swap", "swap_to"),
    "trigger": ("cell", "x", "y", "countered_by"),
    "strike": (*_USED, "cell", "x", "y"),
    "lay": (*_USED, "cell", "x", "y"),
    "ask-sector": (*_USED, "enemy", "sector"),
    "ask-position": (*_USED, "enemy", "answers"),
    "dash": (*_USED, "direction", "distance", *_MARKED),
    "hack": (*_USED, "enemy", "target"),
    "repair": (*_USED, "target"),
}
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
    values |= {"charged_system": step.charge, "swap_to": step.system, "sector": str(step.sector)}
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
    return named | {
        _VALUE_FIELDS[fact.kind]: sorted(value) if isinstance(value, frozenset) else value
    }

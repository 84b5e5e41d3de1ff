"""The one way from a compiled document of any release to the model.

Unknown fields are ignored, and those that an older release did not write take their defaults.
"""

import json
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from sublang.base import limits
from sublang.base.diagnostics import Diagnostic, SublangError, declare, span
from sublang.base.text.messages import Message, listing, say
from sublang.base.text.phrases import quote
from sublang.compiler.document.contradictions import (
    Contradiction,
    contradictions_in_example,
    contradictions_in_modes,
)
from sublang.compiler.document.pack import PACK_FORMAT
from sublang.compiler.document.positions import Positions, Steps
from sublang.compiler.document.scenario import FORMAT_VERSION, SCENARIO_FORMAT
from sublang.compiler.document.to_model import example_of, index_of, scenario_of
from sublang.compiler.resolve.notes import outdates_builtin_note, without_builtin_notes
from sublang.rules.model.scenario import Json, PackIndex, Scenario, Team

if TYPE_CHECKING:
    from jsonschema import ValidationError

INVALID_DOCUMENT = declare(
    "invalid-document",
    "error",
    say("A compiled .json file does not fit the schema, or contradicts itself."),
    why=say(
        "Frontends rely on every field being there, with its type. Compile the file again from "
        "its source instead of editing it."
    ),
    bad='{"format": "sublang.pack", "format_version": 1}',
    good="// Compile it again from a source such as this.\nscenario demo\nmap { size 10x10 }",
)
RECOMPILE = say("compile it again with 'sublang compile'")

_UPDATE = say("update sublang")
_KINDS = {SCENARIO_FORMAT: "scenario", PACK_FORMAT: "pack"}
_TYPES = {"object": say("an object"), "array": say("a list"), "string": say("a string")}
_TYPES |= {"integer": say("a whole number"), "boolean": say("true or false")}
_MOST_FINDINGS = 2 * limits.DIAGNOSTICS_PER_FILE


class Loaded(NamedTuple):
    model: Scenario | PackIndex
    warnings: list[Diagnostic]  # One for each example that had to be left out.


def load_document(document: object) -> Loaded:
    """The model of a parsed document that has no file. Raises SublangError."""
    return load_text("<document>", json.dumps(document))


def load_scenario(document: object) -> Scenario:
    """The scenario of a parsed document. Raises SublangError, for a pack's index too."""
    if isinstance(model := load_document(document).model, Scenario):
        return model
    message = say("this is a pack, and a scenario is needed")
    raise SublangError([INVALID_DOCUMENT.at(span("<document>"), message)])


def load_text(path: str, text: str) -> Loaded:
    """The model of a document's JSON text. Raises SublangError, with each finding at its value."""
    positions = Positions(path, text)
    try:
        document = json.loads(text, parse_float=json_number)
        if not (errors := _misfits(document, positions)):
            return _load(document, positions)
    except json.JSONDecodeError as error:
        reason = error.msg.removesuffix(" at").lower()
        message = say("this is not valid JSON: {reason}", reason=reason)
        errors = [INVALID_DOCUMENT.at(positions.at(error.pos), message, RECOMPILE)]
    except (RecursionError, ValueError):
        message = say("this JSON is nested too deeply, or has a number that is too long")
        errors = [INVALID_DOCUMENT.at(span(path), message, RECOMPILE)]
    raise SublangError(errors)


def json_number(digits: str) -> float:
    """A JSON number with a fraction, as an int if it is whole: to JSON Schema, 10.0 is."""
    return int(number) if (number := float(digits)).is_integer() else number


def _load(document: Json, positions: Positions) -> Loaded:
    if document["format"] == PACK_FORMAT:
        return Loaded(index_of(document), [])
    scenario = scenario_of(document)
    for found in contradictions_in_modes(document, scenario):
        raise SublangError([_finding(found, positions)])
    examples, warnings = [], []
    for index, example in enumerate(document["examples"]):
        if flaw := next(contradictions_in_example(("examples", index), example, scenario), None):
            # The first release opened such a file, so it stays open.
            warnings.append(replace(_finding(flaw, positions), severity="warning"))
        else:
            examples.append(example_of(example, scenario))
    modes = (m._replace(teams=tuple(map(_without_outdated_notes, m.teams))) for m in scenario.modes)
    return Loaded(scenario._replace(modes=tuple(modes), examples=tuple(examples)), warnings)


def _without_outdated_notes(team: Team) -> Team:
    """The team, less the built-in notes that the first release left in a changed system."""
    changed = {each.system for each in team.departures if outdates_builtin_note(each.parameter)}
    systems = (
        system._replace(notes=without_builtin_notes(system)) if system.id in changed else system
        for system in team.systems
    )
    return team._replace(systems=tuple(systems))


def _misfits(document: Any, positions: Positions) -> list[Diagnostic]:
    """The errors of a document whose format, version or shape does not fit the schema."""
    from sublang.compiler.document.validation import schema_errors

    kind = _KINDS.get(str(document.get("format"))) if isinstance(document, dict) else None
    if kind is None:
        message = say("this is no compiled scenario or pack")
        help = say(
            "its 'format' should be {formats}; for another tool's map use 'sublang import'",
            formats=listing(_KINDS),
        )
        return [INVALID_DOCUMENT.at(span(positions.path), message, help)]
    version = document.get("format_version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        message = say("this file has a newer format than version {known}", known=FORMAT_VERSION)
        return [INVALID_DOCUMENT.at(positions.locate(["format_version"]), message, _UPDATE)]
    errors = list(islice(schema_errors(document, kind, any_release=True), _MOST_FINDINGS))
    # A mechanism that is unknown explains whatever else does not fit.
    newer = [error for error in errors if _is_unknown_mechanism(error)]
    found = [(tuple(error.absolute_path), _describe(error)) for error in newer or errors]
    return [_finding(each, positions, _UPDATE if newer else RECOMPILE) for each in found]


def _is_unknown_mechanism(error: "ValidationError") -> bool:
    shape: Any = error.schema
    return shape.get("title") == "Mechanism" and isinstance(error.instance, str)


def _finding(found: Contradiction, positions: Positions, help: Message = RECOMPILE) -> Diagnostic:
    steps, message = found
    return INVALID_DOCUMENT.at(positions.locate(steps), message.fill(path=_name(steps)), help)


def _name(steps: Steps) -> str:
    name = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)
    return name[1:121] or say("the document")


def _describe(error: "ValidationError") -> Message:
    rule: Any = error.validator_value
    value: Any = error.instance
    if _is_unknown_mechanism(error):
        return say("this file requires {name}, which this sublang lacks", name=quote(value))
    shown = json.dumps(value, ensure_ascii=False)[:40]
    match error.validator:
        case "required":
            missing = (quote(name) for name in rule if name not in value)
            return say("{path} lacks {fields}", fields=listing(missing, "and"))
        case "minimum":
            return say("{path} must be at least {least}, not {value}", least=rule, value=shown)
        case "maximum":
            return say("{path} must be at most {most}, not {value}", most=rule, value=shown)
        case "type" | "enum" | "const":
            choices = rule if isinstance(rule, list) else [rule]
            named = (
                _TYPES.get(c, c) if error.validator == "type" else json.dumps(c) for c in choices
            )
            return say("{path} must be {choices}, not {value}", choices=listing(named), value=shown)
    return say("{path} cannot be {value}", value=shown)

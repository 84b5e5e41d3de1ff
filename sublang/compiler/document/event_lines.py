"""The lines of an event as tagged data, and back."""

from sublang.rules.model.event_rules import Condition, Effect, Trigger
from sublang.rules.model.event_traits import CONDITIONS, EFFECTS, TRIGGERS
from sublang.rules.model.scenario import Json

# The fields of each kind of line, besides `kind`. The schema is built from these tables too.
TRIGGER_FIELDS = {kind: traits.fields for kind, traits in TRIGGERS.items()}
CONDITION_FIELDS = {kind: traits.fields for kind, traits in CONDITIONS.items()}
EFFECT_FIELDS = {kind: ("attacker", *traits.fields) for kind, traits in EFFECTS.items()}


def event_line_document(line: Trigger | Condition | Effect) -> Json:
    values = line._asdict()
    if isinstance(line, Trigger):
        return _picked(values, TRIGGER_FIELDS[line.kind], list)
    if isinstance(line, Effect):
        return _picked(values, EFFECT_FIELDS[line.kind], list)
    condition = _picked(values, CONDITION_FIELDS[line.kind], list)
    return {"kind": "unless" if line.unless else "if", "condition": condition}


def trigger_of(written: Json) -> Trigger:
    return Trigger(**_picked(written, TRIGGER_FIELDS[written["kind"]], tuple))


def body_line_of(written: Json) -> Condition | Effect:
    if written["kind"] in EFFECT_FIELDS:
        return Effect(**_picked(written, EFFECT_FIELDS[written["kind"]], tuple))
    condition = written["condition"]
    fields = _picked(condition, CONDITION_FIELDS[condition["kind"]], tuple)
    return Condition(**fields, unless=written["kind"] == "unless")


def _picked(values: Json, names: tuple[str, ...], sequence: type) -> Json:
    picked = {name: values[name] for name in ("kind", *names)}
    return {k: sequence(v) if isinstance(v, (list, tuple)) else v for k, v in picked.items()}

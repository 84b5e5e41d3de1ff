"""The JSON Schemas of a compiled scenario and of a pack's index."""

import json
import re

from sublang.base import limits
from sublang.compiler.document.pack import PACK_FORMAT
from sublang.compiler.document.scenario import FEATURES, FORMAT_VERSION, SCENARIO_FORMAT
from sublang.compiler.document.schema_events import EVENT_DEFINITIONS, EVENT_MECHANISMS
from sublang.compiler.document.schema_examples import EXAMPLE_DEFINITIONS
from sublang.compiler.document.schema_mode import MODE_DEFINITIONS
from sublang.compiler.document.shapes import (
    LANGUAGE,
    NAME,
    NAMES,
    STRING,
    TEXT,
    array,
    const,
    enum,
    nullable,
    pattern,
    record,
    ref,
)
from sublang.compiler.language.table import BLOCKS
from sublang.compiler.resolve.parameter_blocks import RECORDS, rows_of
from sublang.rules.model.scenario import VICTORIES, Json
from sublang.rules.model.vocabulary import ACTIONS, AIMS, MODES

_MECHANISMS = (
    *(f"action:{action}" for action in ACTIONS),
    *(f"aim:{aim}" for aim in AIMS),
    *(f"blast:{blast}" for blast in BLOCKS["system"]["blast"].choices),
    *(f"victory:{kind}" for kind in VICTORIES),
    *FEATURES,
    *EVENT_MECHANISMS,
    *(f"{b}:{row.name}" for b in RECORDS.values() for row in rows_of(b).values() if row.when_used),
)

_VERSION = (const(FORMAT_VERSION), "Within a version fields, enums and unions only ever grow.")
_LANGUAGE = (LANGUAGE, "The language that each of its texts is sure to have.")
_AUTHORS = (array(STRING), "Who made it.")
_BRIEFING = (nullable(TEXT), BLOCKS["scenario"]["briefing"].help)
_REQUIRES = (
    array(ref("Mechanism")),
    "The mechanisms in use, sorted. Refuse a scenario that names one you do not know.",
)

_DEFINITIONS: dict[str, Json] = {
    "Mechanism": {"description": "Something that a frontend must implement.", **enum(_MECHANISMS)},
    "LocalizedText": {
        "description": "Plain text, never markup, by language tag.",
        "type": "object",
        "propertyNames": LANGUAGE,
        "additionalProperties": STRING | {"maxLength": limits.TEXT_CHARACTERS},
        "minProperties": 1,
    },
    "ModeId": {"description": "A way to play.", **enum(MODES)},
    **MODE_DEFINITIONS,
    **EVENT_DEFINITIONS,
    **EXAMPLE_DEFINITIONS,
    "PackEntry": record(
        "One scenario of a pack: enough for a menu.",
        id=(NAME, "The scenario's id."),
        language=_LANGUAGE,
        title=(TEXT, "The scenario's title."),
        mode_ids=(array(ref("ModeId")), "The modes that it can be played in."),
        requires=_REQUIRES,
        file=(pattern(r"[a-z0-9-]+\.json"), "Its file, beside the index."),
        sha256=(pattern("[0-9a-f]{64}"), "The SHA-256 of that file's bytes."),
    ),
}

_ROOTS: dict[str, Json] = {
    "scenario": record(
        "A compiled sublang scenario, with every layer and default applied.",
        format=(const(SCENARIO_FORMAT), "What kind of document this is."),
        format_version=_VERSION,
        requires=_REQUIRES,
        id=(NAME, "Its name for programs, unique within a pack."),
        language=_LANGUAGE,
        title=(TEXT, BLOCKS["scenario"]["title"].help),
        briefing=_BRIEFING,
        notes=(array(TEXT), "Rules that people, not programs, enforce. Show them."),
        authors=_AUTHORS,
        rulesets=(NAMES, "The rulesets that it names, for information: they are already applied."),
        data=(
            {"type": "object", "additionalProperties": array(STRING)},
            "The designer's own values for frontends, by key.",
        ),
        modes=(array(ref("Mode")), "One or two modes, real-time first."),
        examples=(array(ref("Example")), "Test cases for a frontend's engine."),
    ),
    "pack": record(
        "The index of a compiled sublang pack or folder.",
        format=(const(PACK_FORMAT), "What kind of document this is."),
        format_version=_VERSION,
        id=(nullable(NAME), "The pack's id; null for a folder that is no pack."),
        language=_LANGUAGE,
        title=(nullable(TEXT), "The pack's title; null for a folder that is no pack."),
        briefing=_BRIEFING,
        version=(nullable(STRING), BLOCKS["pack"]["version"].help),
        license=(nullable(STRING), BLOCKS["pack"]["license"].help),
        authors=_AUTHORS,
        scenarios=(array(ref("PackEntry")), "The scenarios, in the pack's order."),
    ),
}
KINDS = tuple(_ROOTS)


def build_schema(kind: str) -> Json:
    return with_definitions(kind.title(), _ROOTS[kind], {})


def with_definitions(title: str, shape: Json, own: dict[str, Json]) -> Json:
    """A fresh schema of `shape`, with the definitions it uses from `own` and the document's."""
    root = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title} | shape
    known = own | _DEFINITIONS
    used: set[str] = set()
    unread = [root]
    while unread:
        for name in set(re.findall(r"#/\$defs/(\w+)", json.dumps(unread.pop()))) - used:
            used.add(name)
            unread.append(known[name])
    definitions = {name: {"title": name, **known[name]} for name in known if name in used}
    schema: Json = json.loads(json.dumps(root | {"$defs": definitions}))
    return schema

"""What makes a saved game: its heading, and the digest that ties it to its rules."""

import json
from hashlib import sha256

from sublang.base.text.messages import Message, say
from sublang.compiler.document.scenario import scenario_document
from sublang.host.game.refusals import BadSave
from sublang.host.game.schema import SAVE_FORMAT, SAVE_VERSION, first_misfit
from sublang.rules.model.scenario import Json, Mode, Scenario

# Fields that only tell about the rules, so that a designer may mend them in mid-game.
_WORDS = frozenset(
    ["title", "briefing", "notes", "victory_notes", "glyph", "rows", "aliases", "departures"]
)


def rules_digest(scenario: Scenario, mode: Mode) -> str:
    document = scenario_document(scenario._replace(modes=(mode,), examples=()))
    rules = json.loads(
        json.dumps(document["modes"]),
        object_hook=lambda fields: {name: fields[name] for name in fields.keys() - _WORDS},
    )
    return sha256(json.dumps(rules, sort_keys=True).encode()).hexdigest()[:16]


def checked(saved: object, scenario: Scenario) -> Json:
    """The saved game, if it has the right shape and is of these rules. Raises BadSave."""
    if not (isinstance(saved, dict) and saved.get("format") == SAVE_FORMAT):
        raise BadSave(say("this is no saved game"))
    if isinstance(version := saved.get("format_version"), int | float) and version > SAVE_VERSION:
        raise BadSave(say("this game was saved by a newer version of sublang"))
    if place := first_misfit("SavedGame", saved):
        raise damaged(place)
    mode = scenario.mode(saved["mode"])
    if not (mode and saved["rules"] == rules_digest(scenario, mode)):
        raise BadSave(_of_other_rules(saved["scenario"], scenario.id))
    return saved


def damaged(place: str) -> BadSave:
    return BadSave(say("this saved game is damaged at {place}", place=place))


def _of_other_rules(played: str, wanted: str) -> Message:
    if played == wanted:
        return say("the rules or the map have changed since this game was saved")
    return say("this is a game of '{played}', not of '{wanted}'", played=played, wanted=wanted)

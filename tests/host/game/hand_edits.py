"""Compiled documents with one value changed, as someone might by hand."""

import json
from functools import cache

from support import compiled, scenario

# Every action, goal and sort of event line, on a map so small that all of them come into play.
_SOURCE = scenario(
    "rules upgrade-one",
    "teams yellow blue green",
    "allies yellow green",
    "hull 3",
    "map turn-by-turn {\nsize 5x5\nisland C3\nmark dock A1 B1\nmark port E5\nmark hole B4 D2\n}",
    "marker dock\nmarker port { push west }",
    "track air {\nmax 4\nstart 3\n}",
    *(f"system {name} {{ gauge 1 }}" for name in ("torpedo", "mine", "drone", "sonar", "silence")),
    "define dart {\naction strike\nrole standard\ngauge 1",
    "aim marker hole\ndamage 1\ncosts air 1\n}",
    "define flare {\naction event\nrole standard\ngauge 1\nonly-on hole\n}",
    "define jam {\naction hack\nrole standard\ngauge 1\ntargets torpedo\n}",
    "define net {\naction counter\nrole standard\ngauge 1\nstops torpedo\n}",
    "define patch {\naction repair\nrole standard\ngauge 1\namount 1\n}",
    "team yellow {\nstart dock\nvictory {\nsink all\nreach port surfaced\nhave air 4\n}\n}",
    "team blue {\nvictory {\nsink all\nafter 14 turns most air\n}\n}",
    "event a {\nwhen enter hole\nwhen use flare\nunless have air 3\ngain air 1\njump hole\n}",
    "event b {\nwhen hit torpedo\nif team blue\nattacker charge mine 1\nreveal row\nbreak red\n}",
    "event c {\nwhen every 2 turns\nif on hole\nremove hole\nplace port\nif damage 2\ndamage 1\n}",
)
_WORDS = ("ghost", "hole", "blue", "torpedo", "scenario", "none")
_LEFT_ALONE = ("title", "notes", "departures", "sectors", "column_labels", "row_labels")


@cache
def _original():
    return json.dumps(compiled(_SOURCE))


def _values(value, path):
    yield path, value
    if isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            if step not in _LEFT_ALONE and path[-1] not in ("cells", "panels", "islands"):
                yield from _values(value[step], (*path, step))


def _replacements(value, seen_elsewhere):
    match value:
        case bool():
            return [not value]
        case int():
            return [None, 0, 9999]
        case str():
            return [None, *_WORDS[:2], *seen_elsewhere]
        case list():
            longer = [[*value, word] for word in _WORDS if not any(map(_is_record, value))]
            return [[], value[1:], value[:-1], value[::-1], value + value[:1], *longer]
        case None:
            return [0, 3, *_WORDS[:2]]
    return [None]


def _is_record(value):
    return isinstance(value, dict | list)


@cache
def hand_edits():
    """The paths into the first mode, each with a new value. Only the first two teams change."""
    values = list(_values(json.loads(_original())["modes"][0], ("modes", 0)))[1:]
    words = {}
    for path, value in values:
        if isinstance(value, str) and path[-1] != "id":
            words.setdefault(path[-1], {})[value] = None
    edits = {}
    for path, value in values:
        is_team = path[2] == "teams" and len(path) > 3
        if is_team and path[3] > (path[4:5] != ("systems",)):
            continue
        for new in _replacements(value, words.get(path[-1], ()) if path[-1] != 0 else _WORDS):
            if new != value:
                edits[path, json.dumps(new)] = None
    return list(edits)


def edited(*edits):
    document = json.loads(_original())
    for (*steps, last), text in edits:
        holder = document
        for step in steps:
            holder = holder[step]
        holder[last] = json.loads(text)
    return document

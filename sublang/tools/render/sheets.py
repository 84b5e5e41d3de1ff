"""Which sheets a kit prints, and which of them a booklet prints only once."""

import json
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from sublang.rules.model.scenario import Json


class _Kind(NamedTuple):
    """A kind of sheet, and the keys of the game and the crew that its template reads.

    Two sheets of a kind are equal if all of those values are.
    """

    chosen_by: str  # One of SHEETS.
    of_game: tuple[str, ...]
    of_crew: tuple[str, ...]
    needs: str | None = None  # What a crew must have, to get this sheet.


_KINDS = {
    "captain": _Kind(
        "captain",
        ("chart", "legend", "notes"),
        ("orders", "markers", "turns", "letters", "events", "private", "only-for"),
    ),
    "table": _Kind("captain", (), ("steps", "calls", "intelligence", "own-drill")),
    "radio": _Kind("radio", ("chart", "legend"), ("enemies",), needs="enemies"),
    "mate": _Kind(
        "mate",
        (),
        ("hull", "sinks", "standard", "sharing", "picks", "tracks", "mate-events", "mate-help"),
    ),
    "engineer": _Kind("engineer", (), ("engineer", "engineer-events"), needs="engineer"),
    "cards": _Kind("equipment", (), ("cards",), needs="cards"),
}


def _wanted(
    game: Json, sheets: Collection[str], teams: Collection[str]
) -> Iterator[tuple[Json, str, Json]]:
    """Each sheet that is asked for, as its crew, its kind and its content."""
    for crew in game["crews"]:
        for name, kind in _KINDS.items():
            is_chosen = kind.chosen_by in sheets and (not teams or crew["id"] in teams)
            if is_chosen and (kind.needs is None or crew[kind.needs]):
                content = {
                    key: game[key] for key in (*kind.of_game, "language", "words", "compass")
                }
                yield crew, name, content | {key: crew[key] for key in kind.of_crew}


def arranged(
    games: Sequence[Json], sheets: Collection[str], teams: Collection[str], *, is_booklet: bool
) -> list[Json]:
    """The games that need any page, each with the `sheets` to set after its briefing.

    Its `hands` tell which sheets, by number, each crew needs. In a booklet they may stand earlier.
    """
    printed: dict[object, Json] = {}
    kept: list[Json] = []
    for game in games:
        own: list[Json] = []
        hands: dict[str, Json] = {}
        for crew, kind, content in _wanted(game, sheets, teams):
            key = (kind, json.dumps(content)) if is_booklet else len(printed)
            if key not in printed:
                new = {"number": len(printed), "kind": kind, "content": content, "crews": []}
                own.append(printed.setdefault(key, new))
            sheet = printed[key]
            if own and sheet["number"] >= own[0]["number"]:
                sheet["crews"].append(crew["name"])
            else:
                sheet["crews"] = []  # It serves several games, so it names no crew and no game.
            hand = hands.setdefault(crew["id"], {"crew": crew["name"], "sheets": []})
            hand["sheets"].append((kind, sheet["number"]))
        if hands or "briefing" in sheets:
            place = {"number": len(kept), "briefed": "briefing" in sheets}
            kept.append(game | place | {"sheets": own, "hands": [*hands.values()]})
    return kept

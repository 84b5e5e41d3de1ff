"""The compiled JSON as the model's values, for the geometry that the referee uses too."""

from typing import Any

from sublang.model.geometry import Board, Cell
from sublang.model.scenario import System

Json = dict[str, Any]


class CannotRender(ValueError):
    """A mode that a scenario lacks, or a document that contradicts itself."""


def mode_of(document: Json, mode: str | None) -> Json:
    """By default the first."""
    modes: list[Json] = document["modes"]
    if found := [each for each in modes if mode in (None, each["id"])]:
        return found[0]
    raise CannotRender(f"{document['id']} has no {mode} map; it is played {modes[0]['id']}")


def board_of(sea: Json) -> Board:
    terrain = "".join(sea["rows"])[::-1].replace(".", "0").replace("#", "1")
    return Board(sea["width"], sea["height"], int(terrain, 2))


def cells_of(marker: Json) -> list[Cell]:
    return [Cell(cell["x"], cell["y"]) for cell in marker["cells"]]


def system_of(system: Json) -> System:
    fields: Json = {name: system[name] for name in System._fields if name in system}
    lists: Json = {name: tuple(value) for name, value in fields.items() if isinstance(value, list)}
    return System(**fields | lists)


def enemies_of(mode: Json, team: Json) -> list[Json]:
    return [other for other in mode["teams"] if other["id"] not in (team["id"], *team["allies"])]

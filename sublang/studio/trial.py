"""The "try it" tool: one weapon on the map, answered by the referee."""

from sublang.model.reach import aim_cells
from sublang.model.scenario import Mode, System
from sublang.model.vocabulary import MODES, WEAPONS
from sublang.referee.blasts import Minefield, set_off
from sublang.studio.forms import Json
from sublang.studio.requests import Asked
from sublang.studio.source import Declined, Source
from sublang.studio.view import indices


def charted_mode(source: Source, asked: Asked) -> Mode:
    name = asked.one_of("mode", MODES)
    if mode := next((mode for mode in source.resolved.charted if mode.id == name), None):
        return mode
    raise Declined("mend-first")


def try_weapon(source: Source, asked: Asked) -> Json:
    mode = charted_mode(source, asked)
    board = mode.map.board
    team, weapon = _weapon(mode, asked)
    reach = aim_cells(mode.map, weapon, asked.cell("boat"))
    answer: Json = {"reach": indices(board, reach), "blast": None}
    if not (asked.has("target") and board.bit(asked.cell("target")) & reach):
        return answer
    mines = [
        Minefield(*_weapon(mode, field), board.bits(field.cells("cells")) & board.water)
        for field in map(Asked, asked.take("mines", list))
    ]
    chain = set_off(board, team, weapon, asked.cell("target"), mines)
    damage = dict.fromkeys(indices(board, chain.blast.cells), 0)
    for explosion in chain.explosions:
        for cells in explosion.blast:  # All that it hits directly take the same, and so the rest.
            for index in indices(board, cells & board.water):
                damage[index] += explosion.damage_at(cells)
    answer["blast"] = {
        "direct": indices(board, chain.blast.direct),
        "damage": list(damage.items()),
        "chain": [
            {
                "title": each.system.title,
                "id": each.system.id,
                "cell": each.cell,
                "cause": each.cause,
            }
            for each in chain.explosions
        ],
        "destroyed": [index for field in chain.destroyed for index in indices(board, field.cells)],
    }
    return answer


def _weapon(mode: Mode, asked: Asked) -> tuple[str, System]:
    team = mode.team(asked.take("team", str))
    system = team.system(asked.take("id", str)) if team else None
    if not (team and system and system.action in WEAPONS):
        raise Declined("out-of-date")
    return team.id, system

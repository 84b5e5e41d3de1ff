"""The "try it" tool: one weapon on the map, answered by the referee."""

from sublang.apps.studio.requests import Fields
from sublang.apps.studio.view import indices
from sublang.rules.model.reach import aim_cells
from sublang.rules.model.scenario import Json, Mode, System
from sublang.rules.model.vocabulary import MODES, WEAPONS
from sublang.rules.referee.blasts import Minefield, set_off
from sublang.tools.edits.source import Declined, Source


def charted_mode(source: Source, request: Fields) -> Mode:
    name = request.one_of("mode", MODES)
    if mode := next((mode for mode in source.resolved.charted if mode.id == name), None):
        return mode
    raise Declined("mend-first")


def try_weapon(source: Source, request: Fields) -> Json:
    mode = charted_mode(source, request)
    board = mode.map.board
    team, weapon = _weapon(mode, request)
    if not board.holds(boat := request.cell("boat")):
        raise Declined("out-of-date")
    mines = [
        Minefield(*_weapon(mode, field), board.bits(field.cells("cells")) & board.water)
        for field in map(Fields, request.take("mines", list) if request.has("mines") else [])
    ]
    reach = aim_cells(mode.map, weapon, boat)
    for field in mines:  # Once it is laid, a mine can be set off from anywhere.
        reach |= field.cells if (field.team, field.system) == (team, weapon) else 0
    answer: Json = {"reach": indices(board, reach), "blast": None}
    if not (request.has("target") and board.bit(request.cell("target")) & reach):
        return answer
    chain = set_off(board, team, weapon, request.cell("target"), mines)
    damage = dict.fromkeys(indices(board, chain.blast.cells), 0)
    for explosion in chain.explosions:
        for cells in explosion.blast:  # Direct hits all take one damage, and indirect ones another.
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


def _weapon(mode: Mode, request: Fields) -> tuple[str, System]:
    team = mode.team(request.take("team", str))
    system = team.system(request.take("id", str)) if team else None
    if not (team and system and system.action in WEAPONS):
        raise Declined("out-of-date")
    return team.id, system

"""A position and a step to the next position, or to a refusal."""

from collections.abc import Callable

from sublang.model.scenario import Mode, System
from sublang.model.steps import Step
from sublang.referee import moves, weapons
from sublang.referee.position import Hack, Outcome, Position, Refusal
from sublang.referee.turn import Refused, Turn


def play(mode: Mode, position: Position, step: Step) -> Outcome | Refusal:
    """The step is that of a team of the mode, and has the fields that its kind needs."""
    team = mode.team(step.team)
    assert team
    if position.winners is not None:
        return Refusal("game-over", "the game is over")
    if not position.is_afloat(team):
        return Refusal("sunk", f"{team.id} has sunk and left the game")
    turn = Turn(mode, position, team)
    try:
        _WITHOUT_A_SYSTEM.get(step.kind, _use)(turn, step)
    except Refused as refused:
        return refused.refusal
    return turn.outcome()


def _use(turn: Turn, step: Step) -> None:
    system = turn.aboard(step.system)
    turn.discharge(turn.team, system)
    if turn.boat.must_move:
        raise Refused("move-first", f"{step.team} has not moved since it last used a system")
    turn.change(turn.team, must_move=turn.mode.movement.move_between_uses)
    _ACTIONS[system.action](turn, step, system)
    if system.action != "strike":
        weapons.is_countered(turn, step, system)  # Refuses, if anyone tries.


def _ask_sector(turn: Turn, step: Step, _: System) -> None:
    enemy = turn.enemy(step.enemy)
    cell = turn.cell_of(enemy)
    sector = turn.mode.map.sector_of(cell)
    turn.reports[enemy.id] = "yes" if sector == step.sector else "no"
    turn.events.append(f"{enemy.id} is at {cell.name}, in sector {sector}")


def _ask_position(turn: Turn, step: Step, _: System) -> None:
    enemy = turn.enemy(step.enemy)
    cell = turn.cell_of(enemy)
    truth = {"row": cell.y + 1, "column": cell.x + 1, "sector": turn.mode.map.sector_of(cell)}
    first, second = step.answers
    if first.kind == second.kind:
        raise Refused("same-kind", f"both answers name a {first.kind}")
    is_true = truth[first.kind] == first.number
    if is_true == (truth[second.kind] == second.number):
        where = f"{enemy.id} is at {cell.name}, in sector {truth['sector']}"
        raise Refused("not-one-true", f"both answers are {str(is_true).lower()}: {where}")


def _dash(turn: Turn, step: Step, system: System) -> None:
    turn.cell_of(turn.team)
    too_far = system.range is not None and step.distance > system.range
    if too_far or step.distance < (system.min_range or 0):
        reach = weapons.range_words(system)
        raise Refused("out-of-range", f"{system.id} goes {reach}, not {step.distance}")
    moves.move(turn, step)


def _hack(turn: Turn, step: Step, system: System) -> None:
    enemy = turn.enemy(step.enemy)
    victim, target = turn.boats[enemy.id], enemy.system(step.target or "")
    if target is None or not victim.has_aboard(target):
        raise Refused("invalid-target", f"{enemy.id} has no {step.target} aboard")
    if target.id not in (system.targets or ()):
        raise Refused("invalid-target", f"{system.id} cannot hack {target.id}")
    hack = Hack(target.id, step.team)
    if system.repeat == "once-per-hacker" and any(hack in b.hacks for b in turn.boats.values()):
        raise Refused("already-hacked", f"{step.team} has hacked {target.id} before")
    if system.repeat == "once-per-victim" and any(h.system == target.id for h in victim.hacks):
        raise Refused("already-hacked", f"{enemy.id}'s {target.id} has been hacked before")
    turn.set_charge(enemy, target.gauge_id, 0)
    turn.change(enemy, hacks=victim.hacks | {hack})
    turn.events.append(f"{enemy.id}'s {target.id} is hacked, and its gauge emptied")


def _repair(turn: Turn, step: Step, system: System) -> None:
    team, boat = turn.team, turn.boat
    if not boat.damage:
        raise Refused("no-damage", f"{team.id} has no damage to mend")
    if system.sacrifice:
        target = team.system(step.target or "")
        if not target or target.role != "standard" or target is system:
            raise Refused("invalid-target", f"{system.id} needs another standard system to give up")
        if target.id in boat.disabled:
            raise Refused("invalid-target", f"{team.id} has already given up its {target.id}")
        turn.change(team, disabled=boat.disabled | {target.id})
    elif step.target:
        raise Refused("invalid-target", f"{system.id} gives up no system")
    mended = min(system.amount or 0, boat.damage)
    turn.change(team, damage=boat.damage - mended)
    turn.events.append(f"{system.id} mends {mended} damage")


_WITHOUT_A_SYSTEM = {"move": moves.move, "surface": moves.surface, "trigger": weapons.trigger}
# The eighth action, counter, is part of the attack that it stops.
_ACTIONS: dict[str, Callable[[Turn, Step, System], None]] = {
    "strike": weapons.strike,
    "lay": weapons.lay,
    "ask-sector": _ask_sector,
    "ask-position": _ask_position,
    "dash": _dash,
    "hack": _hack,
    "repair": _repair,
}

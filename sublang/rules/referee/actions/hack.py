"""An enemy's gauge is emptied."""

from collections.abc import Iterator

from sublang.rules.model.scenario import System
from sublang.rules.model.steps import Step
from sublang.rules.referee.outcomes import Hacked, Refusal
from sublang.rules.referee.position import Boat, Hack, Position


def offers(position: Position, boat: Boat, system: System) -> Iterator[Step]:
    for enemy in position.enemies(boat):
        for target in position.boats[enemy].team.systems:
            step = Step(system.action, system=system.id, target=target.id, enemy=enemy)
            if not judge(position, boat, system, step):
                yield step


def judge(position: Position, boat: Boat, system: System, step: Step) -> Refusal | None:
    assert step.enemy
    if refusal := position.judge_enemy(boat, step.enemy):
        return refusal
    victim = position.boats[step.enemy]
    target = victim.systems.get(step.target)
    if not (target and victim.has_aboard(target)):
        return Refusal("invalid-target", victim.id, step.target, fault="absent")
    if target.id not in (system.targets or ()):
        return Refusal("invalid-target", victim.id, target.id, fault="immune")
    hack, boats = Hack(target.id, boat.id), position.boats.values()
    if system.repeat == "once-per-hacker" and any(hack in each.hacks for each in boats):
        return Refusal("already-hacked", boat.id, target.id)
    if system.repeat == "once-per-victim" and any(h.system == target.id for h in victim.hacks):
        return Refusal("already-hacked", victim.id, target.id)
    return None


def apply(position: Position, boat: Boat, system: System, step: Step) -> None:
    assert step.enemy
    victim = position.boats[step.enemy]
    target = victim.systems[step.target]
    victim.charges[target.gauge_id] = 0
    victim.hacks |= {Hack(target.id, boat.id)}
    position.outcomes.append(Hacked(victim.id, target.id))

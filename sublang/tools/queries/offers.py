"""Which parameters of a block have any effect as the rules stand, and which names they can take."""

from sublang.compiler.language.parameter import Parameter
from sublang.compiler.resolve.equipment import loadout
from sublang.compiler.resolve.origins import Origins
from sublang.compiler.resolve.rules import Merged, Rules
from sublang.compiler.resolve.systems import actions_listed_by
from sublang.rules.model.scenario import Equipment
from sublang.rules.model.vocabulary import REAL_TIME, SPLASH_PARAMETERS
from sublang.tools.queries.subjects import Subject, named_blocks
from sublang.tools.queries.values_in_force import has_use_for


def matters(
    subject: Subject, parameter: Parameter, block: Merged, mode: str, origins: Origins
) -> bool:
    """Whether a parameter has any effect in this mode, for some team that the subject is about."""
    if not has_use_for(block, parameter):
        return False
    teams = [
        rules
        for (each, team), rules in origins.rules.items()
        if each == mode and team and subject.team in ("", team)
    ]
    return any(_matters(subject, parameter.name, mode, rules, origins) for rules in set(teams))


def _matters(subject: Subject, name: str, mode: str, rules: Rules, origins: Origins) -> bool:
    block = subject.within(rules)
    assert block
    match subject.block, name:
        case "system", _ if name in SPLASH_PARAMETERS:
            return block["blast"] != "cross" and (name == "radius" or block["radius"] > 0)
        case "system", "blocked-by" | "trigger-blocked-by":
            return "engineer" in rules.blocks
        case "system", "erased-on-swap":
            return bool(block["role"] == "upgrade")
        case "scenario", "swap":
            equipment = equipment_of(rules, origins)
            return len(equipment.options) + equipment.optional > 1
        case "track", "shared":
            return not subject.team
        case "track", "secret":
            return bool(block["shared"] != "all")
        case "surfacing", "safe":
            return bool(block["damage"])
        case ("surfacing", "free-turns") | ("movement", "turn"):
            return mode != REAL_TIME
    return True


def equipment_of(rules: Rules, origins: Origins) -> Equipment:
    return loadout(rules, origins, [])[0]


def scenario_system(rules: Rules) -> Merged | None:
    """The system that takes the scenario gauge, and so rules out upgrades."""
    aboard = (each for each in rules.systems.values() if each["enabled"])
    return next((each for each in aboard if each["role"] == "scenario"), None)


def names_for(parameter: Parameter, rules: Rules) -> list[str]:
    named = named_blocks(rules, parameter.refers_to or "") or {}
    if parameter.kind == "equipment":
        upgrades = (name for name, each in named.items() if each["role"] == "upgrade")
        return [] if scenario_system(rules) else [n for n in upgrades if named[n]["enabled"]]
    actions = actions_listed_by(parameter.name)
    return [name for name, each in named.items() if not actions or each["action"] in actions]

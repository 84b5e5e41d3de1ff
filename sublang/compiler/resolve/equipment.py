"""Which systems a team can use, and on what terms."""

from collections.abc import Iterator

from sublang.base.diagnostics import Diagnostic, declare
from sublang.base.text.messages import listing, say
from sublang.base.text.phrases import nearest, quote
from sublang.compiler.language.layer import Place, Setting, casts_doubt
from sublang.compiler.resolve.origins import Origins
from sublang.compiler.resolve.rules import Merged, Rules
from sublang.rules.model.scenario import Equipment

MULTIPLE_SCENARIO_SYSTEMS = declare(
    "multiple-scenario-systems",
    "error",
    say("A team has two systems with 'role scenario'."),
    why=say(
        "There is one scenario gauge. A further system needs 'role standard', and so a gauge of "
        "its own."
    ),
    bad="define flak like torpedo { role scenario }\ndefine ping like drone { role scenario }",
    good="define flak like torpedo { role scenario }\ndefine ping like drone { role standard }",
)
NOT_AN_UPGRADE = declare(
    "not-an-upgrade",
    "error",
    say("'equipment' names a system that is not an upgrade."),
    why=say(
        "Standard systems and the scenario's own are always aboard. A copy made with 'like' keeps "
        "the role of its model."
    ),
    bad="define dart like torpedo { range 6 }\nequipment imposed dart",
    good="define dart like torpedo { role upgrade }\nequipment imposed dart",
)
DISABLED_EQUIPMENT = declare(
    "disabled-equipment",
    "error",
    say("'equipment' offers a system that is switched off."),
    why=say("The two lines contradict each other."),
    bad="system kraken { enabled no }\nequipment imposed kraken",
    good="system kraken { enabled no }\nequipment any",
)
EQUIPMENT_WITH_SCENARIO_SYSTEM = declare(
    "equipment-with-scenario-system",
    "error",
    say("A scenario with a system of its own also hands out upgrades."),
    why=say(
        "Upgrades and the scenario's own system are charged on the same scenario gauge, so the "
        "rules allow only one or the other."
    ),
    bad="define flak like torpedo { role scenario }\nequipment any",
    good="define flak like torpedo { role scenario }\nequipment none",
)
SWAP_WITH_IMPOSED = declare(
    "swap-with-imposed",
    "error",
    say("'swap yes' stands where a crew has no choice of equipment."),
    why=say("There is nothing to swap to."),
    bad="equipment none\nswap yes",
    good="equipment any\nswap yes",
)

NO_EQUIPMENT = Equipment("none", (), False, False)


def loadout(
    rules: Rules, origins: Origins, found: list[Diagnostic]
) -> tuple[Equipment, list[Merged]]:
    """A team's equipment, and its systems in display order: standard, the scenario's, options."""
    by_role: dict[str, list[Merged]] = {"standard": [], "scenario": [], "upgrade": []}
    for system in rules.systems.values():
        if system["enabled"]:
            by_role[system["role"]].append(system)
    own_systems = by_role["scenario"]
    found += _second_scenario_system(own_systems, origins)
    equipment = _terms(rules, origins, by_role, found)
    options = [rules.systems[name] for name in equipment.options]
    return equipment, [*by_role["standard"], *own_systems, *options]


def _terms(
    rules: Rules, origins: Origins, by_role: dict[str, list[Merged]], found: list[Diagnostic]
) -> Equipment:
    top = rules.block()
    setting, swap = top.settings.get("equipment"), top.settings.get("swap")
    policy = setting.value.name if setting else "none"
    options = [system.id for system in by_role["upgrade"]] if policy == "any" else []
    if setting and policy != "none" and by_role["scenario"]:
        if origins.is_written(setting):
            found.append(_gauge_is_taken(setting, by_role["scenario"][0], origins))
            return NO_EQUIPMENT
        policy, options = "none", []
    elif setting:
        for place in setting.items:
            system = rules.system(place.word)
            if system in by_role["upgrade"]:
                options.append(system.id)
            else:
                found += _not_on_offer(place, setting, rules, origins)
    if swap and swap.value and policy in ("imposed", "none"):
        found += _nothing_to_swap(swap, setting, policy, origins)
    if not (setting and options):
        return NO_EQUIPMENT
    options = list(dict.fromkeys(options))
    has_choice = len(options) + setting.value.optional > 1
    may_swap = has_choice and (swap.value if swap else True)
    return Equipment(policy, tuple(options), setting.value.optional, may_swap)


def _claim(system: Merged, origins: Origins) -> Setting:
    """The line that made a system the scenario's own."""
    return origins.latest(system.settings.get("role"), system.settings.get("enabled"))


def _second_scenario_system(systems: list[Merged], origins: Origins) -> Iterator[Diagnostic]:
    if len(systems) < 2:
        return
    first, *others = sorted(systems, key=lambda each: origins.precedence(_claim(each, origins)))
    message = say("{one} and {other} both want the one scenario gauge")
    for system in others:
        assert system.opener
        claim = _claim(system, origins)
        copied = claim.place == _claim(first, origins).place or not origins.is_written(claim)
        yield MULTIPLE_SCENARIO_SYSTEMS.at(
            (system.opener if copied and not system.builtin else claim.place).location,
            message.fill(one=quote(system.id), other=quote(first.id)),
            say("give one of them 'role standard', and with it a gauge of its own"),
            related=origins.related(say("the other one"), _claim(first, origins)),
        )


def _gauge_is_taken(setting: Setting, system: Merged, origins: Origins) -> Diagnostic:
    claim = _claim(system, origins)
    message = say(
        "{names} cannot be carried: this scenario has a system of its own, {own}, "
        "which takes the scenario gauge",
        names=listing((quote(place.word) for place in setting.items), "and") or say("upgrades"),
        own=quote(system.id),
    )
    help = say(
        "upgrades need that same gauge; write 'equipment none', or do without {own}",
        own=quote(system.id),
    )
    if origins.rank(claim.place.path) > origins.rank(setting.place.path):
        place, related = claim.place, origins.related(say("the equipment is set here"), setting)
    else:
        place = setting.items[0] if len(setting.items) == 1 else setting.place
        related = origins.related(say("the scenario's own system"), claim)
    return EQUIPMENT_WITH_SCENARIO_SYSTEM.at(place.location, message, help, related=related)


def _not_on_offer(
    place: Place, setting: Setting, rules: Rules, origins: Origins
) -> Iterator[Diagnostic]:
    system = rules.system(place.word)
    if system is None:
        upgrades = [each.id for each in rules.systems.values() if each["role"] == "upgrade"]
        # `system` written for `define` has been reported at that block.
        is_meant_as_new = any(place.word == block.word for block in rules.unknown_systems)
        if not is_meant_as_new or nearest(place.word, tuple(upgrades)):
            yield from origins.unknown("equipment", place, upgrades)
        return
    if casts_doubt(system.doubtful, "role", "enabled") or not origins.is_written(setting):
        return
    name = quote(system.id)
    if system["role"] != "upgrade":
        cause, check = system.settings["role"], NOT_AN_UPGRADE
        message = say(
            "{name} is not an upgrade: its role is '{role}'", name=name, role=system["role"]
        )
        help = say(
            "standard systems are always aboard; to make it a choice, give it 'role upgrade'"
        )
        if system["role"] == "scenario":
            help = say("a scenario's own system is switched on with: system {id} { enabled yes }")
    else:
        cause, check = system.settings["enabled"], DISABLED_EQUIPMENT
        message = say("{name} is on offer, but switched off", name=name)
        help = say("take it out of 'equipment', or remove 'enabled no'")
    if origins.rank(cause.place.path) > origins.rank(place.path):
        place, related = cause.place, origins.related(say("on offer here"), setting)
    else:
        related = origins.related(say("because of this"), cause)
    yield check.at(place.location, message, help.fill(id=system.id), related=related)


def _nothing_to_swap(
    swap: Setting, setting: Setting | None, policy: str, origins: Origins
) -> Iterator[Diagnostic]:
    """The error for a needless `swap yes`, unless a narrower or later `equipment` overrides it."""
    overridden = setting and (
        origins.precedence(setting) > origins.precedence(swap)
        or (setting.qualifier and not swap.qualifier)
    )
    if origins.is_written(swap) and not overridden and not origins.doubted("equipment"):
        message = say("there is nothing to swap to, because there is no equipment")
        if policy == "imposed":
            message = say("there is nothing to swap to, because the equipment is imposed")
        yield SWAP_WITH_IMPOSED.at(
            swap.place.location,
            message,
            say("remove 'swap yes', or offer a choice with 'equipment choice'"),
            related=origins.related(say("the equipment is set here"), setting),
        )

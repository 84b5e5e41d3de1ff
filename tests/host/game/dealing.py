"""Games in which the upgrades are settled beforehand."""

from sublang.rules.model.scenario import Equipment


def dealt(mode, upgrades):
    """The mode in which these teams carry these upgrades, or none, and keep them."""
    teams = list(mode.teams)
    for index, team in enumerate(teams):
        if team.id in upgrades:
            options = (name,) if (name := upgrades[team.id]) else ()
            terms = Equipment("imposed" if name else "none", options, optional=False, swap=False)
            teams[index] = team._replace(equipment=terms)
    return mode._replace(teams=tuple(teams))

"""What the crews leave out in one mode, which whoever reads their results should know."""

from sublang.model.scenario import Mode
from sublang.model.vocabulary import WEAPONS
from sublang.text.messages import Message, say


def not_modelled(mode: Mode) -> list[Message]:
    systems = [system for team in mode.teams for system in team.systems]
    gaps = []
    if mode.events or any(team.tracks for team in mode.teams):
        gaps.append(
            say("The crews take no notice of events and tracks, and may be misled by them.")
        )
    if any(team.allies for team in mode.teams):
        gaps.append(
            say("Allied crews do not talk: each knows of the other only what all can hear.")
        )
    if len({frozenset((team.id, *team.allies)) for team in mode.teams}) > 2:
        gaps.append(say("The crews make no pacts, and do not gang up on the leader."))
    if any(team.equipment.swap and len(team.equipment.options) > 1 for team in mode.teams):
        gaps.append(say("The crews swap an upgrade only once it has no use left."))
    if any("detonate" in (system.on_mine, system.splash_on_mine) for system in systems):
        gaps.append(say("The crews foresee a chain of their own mines, but not of an enemy's."))
    weapons = [system for system in systems if system.action in WEAPONS]
    for name in dict.fromkeys(each.id for each in weapons if not (each.damage or each.splash)):
        gaps.append(say("The crews never use '{system}', which does no damage.", system=name))
    if any(marker.push for marker in mode.map.markers):
        gaps.append(say("The crews allow for a current one move ahead, but plan no longer ride."))
    return gaps

"""What of a scenario everybody may read, and what only one crew may."""

from collections.abc import Collection

from sublang.rules.model.scenario import Json, Mode, Scenario, Team
from sublang.rules.model.vocabulary import SHEETS
from sublang.tools.render.sheets import arranged


def as_told_to(scenario: Scenario, reader: str | None) -> Scenario:
    """The scenario with only the secrets that this team knows, or for None with none."""

    def told(team: Team) -> Team:
        return team if team.id == reader else team._replace(briefing=None, notes=())

    known = (mode.known_to(mode.team(reader) if reader else None) for mode in scenario.modes)
    return scenario._replace(
        modes=tuple(mode._replace(teams=tuple(map(told, mode.teams))) for mode in known)
    )


def crews_with_secrets(scenario: Scenario) -> list[str]:
    """The ids of the teams whose sheets say more, in some mode, than everybody may read."""
    ids = (team.id for mode in scenario.modes for team in mode.teams if _knows_more(mode, team))
    return list(dict.fromkeys(ids))


def _knows_more(mode: Mode, team: Team) -> bool:
    side = (each for each in mode.teams if each.id in (team.id, *team.allies))
    return bool(team.briefing or team.notes) or any(each.victory_is_secret for each in side)


def has_secret_goals(scenario: Scenario) -> bool:
    return any(team.victory_is_secret for mode in scenario.modes for team in mode.teams)


def kit_without_sheets_of(kit: Json, teams: Collection[str]) -> Json:
    """A kit's data with every briefing, and the sheets of all other crews."""
    others = {crew["id"] for game in kit["games"] for crew in game["crews"]} - {*teams}
    sheets = SHEETS if others else ["briefing"]
    return kit | {"games": arranged(kit["games"], sheets, others, is_booklet=False)}

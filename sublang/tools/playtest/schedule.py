"""Which games the playtest of one mode plays."""

from sublang.host.crews.crew import Skill
from sublang.rules.model.scenario import Mode, Scenario
from sublang.tools.playtest.results import Results
from sublang.tools.playtest.series import Schedule, Series, offers, seated
from sublang.tools.playtest.sides import are_alike

_OTHER_SKILL: dict[Skill, Skill] = {"veteran": "novice", "novice": "veteran"}
_SECOND_OPINION_PART = 4


def first_series(mode: Mode, main: Series) -> list[Series]:
    """The main series, and those others that can tell something about this mode."""
    planned = [main]
    if offers(mode):
        planned.append(main._replace(purpose="upgrades"))
    if main.skill in _OTHER_SKILL and not are_alike(mode):
        seats, fewer = (
            seated(mode, _OTHER_SKILL[main.skill]),
            -(-main.games // _SECOND_OPINION_PART),
        )
        planned.append(Series("second-opinion", seats, main.seed, fewer))
    return planned


def playtest(scenario: Scenario, mode: Mode, main: Series) -> Schedule[Results]:
    planned = first_series(mode, main)
    tallies = yield planned
    return Results(scenario, mode, dict(zip(planned, tallies, strict=True)))

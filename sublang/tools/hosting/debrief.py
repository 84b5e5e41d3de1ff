"""A hosted game that has ended, as a playtest's replay."""

from collections.abc import Callable, Iterator, Mapping

from sublang.base.text.messages import say
from sublang.compiler.describe.rules import Description
from sublang.host.crews.crew import SKILLS, Crew, Skill
from sublang.host.game.arguments import require_one_of
from sublang.host.game.live import ROUND_TIME, SECOND
from sublang.host.game.public import Game, begun_as, match_of, play_entry
from sublang.host.game.refusals import Refused
from sublang.rules.model.scenario import Json, Scenario
from sublang.tools.playtest.replays import replay_of


def debrief(
    scenario: Scenario,
    game: Game,
    skills: Mapping[str, Skill],
    rules: Description,
    words: Callable[[str], str],
) -> Json:
    """The game's replay, in which each team believes what a crew of its skill would."""
    if not isinstance(skills, dict):
        raise Refused(say("skills must be an object with a skill by team"))
    for team, skill in skills.items():
        require_one_of("team", team, game.teams)
        require_one_of("skill", skill, SKILLS)
    if game.winners is None:
        raise Refused(say("a replay shows every secret, so there is none until the game has ended"))
    saved = game.save()
    again = begun_as(scenario, saved)
    listeners = {
        team: Crew(rules.mode, team, skills.get(team, "veteran"), game.seed) for team in game.teams
    }
    return replay_of(rules, match_of(again), _playing(again, saved["log"]), listeners, words)


def _playing(game: Game, log: list[Json]) -> Iterator[None]:
    """Plays the log, and pauses at least once a round, since beliefs depend on the time."""
    for entry in log:
        if entry["kind"] == "tick":
            for left in range(round(entry["seconds"] * SECOND), 0, -ROUND_TIME):
                game.tick(min(left, ROUND_TIME) / SECOND)
                yield
        else:
            play_entry(game, entry)
            yield

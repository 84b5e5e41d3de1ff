"""Why a game had not ended when it was cut off."""

from typing import Literal

from sublang.base.text.messages import Message, say
from sublang.host.game.match import Match
from sublang.rules.model.cues import due_round
from sublang.rules.model.scenario import After
from sublang.rules.model.steps import Step
from sublang.rules.referee.outcomes import Damaged
from sublang.tools.playtest.figures import LAST_ROUND

Stall = Literal["alone", "clock", "surfacing", "harmless", "sturdy", "open-ended"]
_LAST_STRETCH = 100  # Rounds.

REASONS: dict[str, Message] = {
    "alone": say("Only one side was left afloat, and it met no line of 'victory'."),
    "clock": say("The clock runs out only after that."),
    "surfacing": say("The crews kept surfacing, since they saw no move that was worth its risk."),
    "harmless": say("The boats no longer damaged each other, and none met a line of 'victory'."),
    "sturdy": say("The boats still took damage, but too little to sink."),
    "open-ended": say("The crews did not win, and no clock ends the mission."),
}


def why_stalled(match: Match, is_alone: bool) -> Stall:
    if is_alone:
        return "alone"
    lines = (line for team in match.mode.teams for line in team.victory)
    if any((due_round(match.mode, x) or 0) > LAST_ROUND for x in lines if isinstance(x, After)):
        return "clock"
    last = [played for played in match.log if played.round > LAST_ROUND - _LAST_STRETCH]
    kinds = [played.step.kind for played in last if isinstance(played.step, Step)]
    if kinds.count("surface") > kinds.count("move"):
        return "surfacing"
    if match.mode.is_mission:
        return "open-ended"
    is_hurt = any(isinstance(each, Damaged) for played in last for each in played.outcomes)
    return "sturdy" if is_hurt else "harmless"

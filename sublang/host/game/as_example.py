"""A game so far, as an entry of a document's `examples`."""

from sublang.compiler.document.examples import line_document
from sublang.host.game.match import Match, Resignation
from sublang.rules.model.examples import ExampleLine, Fact
from sublang.rules.model.scenario import After, Json, Text
from sublang.rules.model.steps import Dice
from sublang.rules.referee.outcomes import Rolled


def record(match: Match, title: Text | str) -> Json:
    """The match so far as an example in JSON. A title that is a plain string is English."""
    script: list[ExampleLine] = []
    for team in match.mode.teams:
        if start := match.starts.get(team.id):
            if team.equipment.options:
                script.append(Fact("given", "carries", team.id, None, start.system or "none"))
            script.append(Fact("given", "at", team.id, None, start.cell))
    for step, outcomes, *_ in match.log:
        if rolls := tuple(outcome.pips for outcome in outcomes if isinstance(outcome, Rolled)):
            script.append(Dice(rolls))
        if isinstance(step, Resignation):
            hull = match.position.boats[step.team].team.hull
            script.append(Fact("given", "damage", step.team, None, hull))
        else:
            script.append(step)
    for boat in match.position.boats.values():
        script.append(Fact("expect", "damage", boat.id, None, boat.damage))
        script += [Fact("expect", "has", boat.id, *track) for track in boat.tracks.items()]
    ending = match.decided_by()
    is_given_up = match.log and isinstance(match.log[-1].step, Resignation)
    if match.winners is not None and not (is_given_up or (ending and isinstance(ending[1], After))):
        script += [Fact("expect", "winner", None, None, each) for each in match.winners or ["draw"]]
    lines = [line_document(line, match.position.board) for line in script]
    titles = {"en": str(title)} if isinstance(title, str) else dict(title)
    return {"title": titles, "mode": match.mode.id, "map": None, "script": lines}

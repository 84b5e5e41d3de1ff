"""What the report and the replays say of a designer's own rules."""

import pytest
from support import model, scenario

from sublang.compiler.describe.rules import Description
from sublang.host.game.match import Played
from sublang.rules.model.steps import Step
from sublang.rules.referee.outcomes import Damaged
from sublang.rules.referee.sheet import Overload
from sublang.tools.playtest import replays
from sublang.tools.playtest.narration import narrate
from sublang.tools.playtest.plays import Game
from sublang.tools.playtest.results import Results
from sublang.tools.playtest.sections import Report
from sublang.tools.playtest.series import Series, play, seated


def report_of(*lines):
    game = model(scenario(*lines, size="5x5"))
    mode, series = game.modes[0], Series("main", seated(game.modes[0], "random"), 0, 1)
    tally = play(mode, series, range(1), lambda: None).tally
    rules = Description(mode, lambda title, id: title.get("en", id))
    return Report(Results(game, mode, {series: tally}), rules)


def story(report):
    return " ".join(
        each["words"]
        for each in replays.replay(report, Game(report.results.usual.series, 0), str, lambda: 0)[
            "frames"
        ]
    )


@pytest.mark.parametrize(
    ("lines", "warns"),
    [
        ([], False),
        (['note "Whisper."'], True),
        (['team blue { note "Whisper." }'], True),
        (["victory {", "sink all", 'note "Sing best."', "}"], True),
        (["event toll {", "when surface", "damage 1", 'note "Sing."', "}"], True),
    ],
)
def test_a_rule_that_is_only_a_note_is_said_not_to_be_played(lines, warns):
    assert any("only a note" in gap for gap in report_of(*lines).results.not_modelled) == warns


def test_damage_by_an_event_goes_by_its_title():
    report = report_of("event leak {", 'title "A bad seam"', "when start", "damage 4", "}")
    (damage,) = (each for each in report.sections() if each.id == "damage")
    assert [row.label for row in damage.rows] == ["A bad seam"]
    assert "takes 4 damage: A bad seam." in story(report)


def test_a_replay_tells_damage_from_breakdowns():
    hurt = Damaged("blue", 1, Overload("radiation", 0), 1, 0, False)
    played = Played(Step("move", "blue", direction="east"), [hurt], 1, 0)
    *_, said = narrate(report_of().rules, played, [], "B1")
    assert said == "Blue takes 1 damage from breakdowns."

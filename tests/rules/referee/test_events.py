"""What a step tells beyond the position that it leaves. The values follow docs/actions.md."""

from support import model

from sublang.compiler.examples.facts import assume
from sublang.rules.model.examples import Fact
from sublang.rules.model.geometry import parse_cell
from sublang.rules.model.steps import Step
from sublang.rules.referee.outcomes import Countered, Damaged, Pushed, Reported
from sublang.rules.referee.position import Position
from sublang.rules.referee.steps import apply, judge

SEA = """scenario demo
marker reef { entry-damage 3 }
marker drift { push south }
map {
  size 10x10
  mark reef B1
  mark drift B1
}
"""


def played(step, *facts):
    position = Position(model(SEA).modes[0])
    facts += ("at", "yellow", None, parse_cell("A1")), ("at", "blue", None, parse_cell("C2"))
    assume(position, [Fact("given", *fact) for fact in facts])
    assert judge(position, step) is None
    return apply(position, step)


def spot(name):
    x, y = parse_cell(name)
    return 1 << 10 * y + x


def test_damage_has_its_cause_and_the_cell_where_it_was_taken():
    damaged, pushed = played(Step("move", "yellow", direction="east"))
    assert damaged.cause.id == "reef"
    assert damaged == Damaged("yellow", spot("B1"), damaged.cause, 3, before=0, sunk=False)
    assert pushed == Pushed("yellow", "drift", spot("B1"), spot("B2"))


def test_a_hit_is_reported_and_traced_to_its_explosions():
    chain, report, damaged = played(
        Step("strike", "yellow", "torpedo", parse_cell("C2")),
        ("charge", "yellow", "torpedo", 3),
        ("damage", "blue", None, 3),
    )
    assert [(each.team, each.system.id) for each in chain.explosions] == [("yellow", "torpedo")]
    assert report == Reported("blue", "direct", spot("C2"))
    assert damaged == Damaged("blue", spot("C2"), chain, 2, before=3, sunk=True)


def test_a_countered_trigger_names_the_mine_and_nobody_reports():
    events = played(
        Step("trigger", "yellow", cell=parse_cell("C3"), countered_by="blue"),
        ("laid", "yellow", "mine", spot("C3")),
        ("carries", "blue", None, "minos"),
        ("charge", "blue", "minos", 6),
    )
    assert events == [Countered("blue", "minos", "mine")]

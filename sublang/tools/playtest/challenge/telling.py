"""Plans and forced wins in sentences, with the designer's titles."""

from collections.abc import Iterator
from itertools import groupby

from sublang.base.text.messages import Message, joined, listing, say, say_count
from sublang.compiler.describe.rules import Description
from sublang.host.crews.plans import NO_UPGRADE, Leaning, Plan
from sublang.rules.model.steps import Choice
from sublang.tools.playtest.challenge.findings import ForcedWin
from sublang.tools.playtest.challenge.probes import refills

_MOST_CELLS = 4
_LEANINGS: dict[Leaning, Message] = {
    "bold": say("It does not mind being found or shot at."),
    "hunting": say("It hunts the enemy down."),
    "wary": say("It keeps its course ambiguous, and stays out of danger."),
    "fleeing": say("It keeps away from the enemy, and lets time pass."),
    "mining": say("It lays many mines."),
    "eager": say("It fires even at long odds."),
}
_WAYS = {"north": say("north"), "east": say("east"), "south": say("south"), "west": say("west")}


def tell_plan(rules: Description, team: str, plan: Plan) -> Message:
    """What a team does that follows this plan. The sentences call its boat "it"."""
    return joined(list(_parts(rules, team, plan)) or [say("It simply plays as an ace does.")])


def tell_forced_win(rules: Description, win: ForcedWin) -> Message:
    said = say_count(
        "{team} can force a win in {n} turn.", "{team} can force a win in {n} turns.", win.turns
    )
    if win.needs_first_move:
        said = say_count(
            "If it moves first, {team} can force a win in {n} turn.",
            "If it moves first, {team} can force a win in {n} turns.",
            win.turns,
        )
    team = listing([rules.teams[name] for name in win.teams])
    return joined([said.fill(team=team), tell_plan(rules, win.teams[0], win.plan)])


def _parts(rules: Description, team: str, plan: Plan) -> Iterator[Message]:
    if plan.upgrade == NO_UPGRADE:
        yield say("It takes no upgrade.")
    elif plan.upgrade:
        yield say("It always takes {system}.", system=rules.systems[plan.upgrade])
    if plan.starts:
        names = [cell.name for cell in rules.mode.map.board.cells(plan.starts)]
        yield say("It starts on {cells}.", cells=listing(names, "or", _MOST_CELLS))
    if plan.opening:
        yield say("It opens with: {steps}.", steps=joined(_steps(rules, plan.opening), ", "))
    if plan.haunt and plan.is_still:
        said = say("It makes for “{marker}”, and there it only surfaces.")
        yield said.fill(marker=rules.markers[plan.haunt])
    elif plan.haunt:
        yield say("It makes for “{marker}”, and stays there.", marker=rules.markers[plan.haunt])
    elif plan.is_still:
        yield say("It never moves, but only surfaces.")
    if plan.repeats:
        yield _repetition(rules, team, plan.repeats)
    if plan.milks_surfacing:
        yield say("It surfaces whenever an event rewards that.")
    yield from (_LEANINGS[leaning] for leaning in dict.fromkeys(plan.leanings))


def _repetition(rules: Description, team: str, names: tuple[str, ...]) -> Message:
    systems, own = rules.equipment(names), rules.mode.team(team)
    assert own
    if not (events := [rules.events[event.id] for event in refills(rules.mode, own, names)]):
        return say("It charges {systems} first, for use as often as it can.", systems=systems)
    said = say("It uses {systems} over and over, in a loop with free charges from: {events}.")
    return said.fill(systems=systems, events=listing(events, "and"))


def _steps(rules: Description, opening: tuple[Choice, ...]) -> Iterator[Message]:
    steps = (_step(rules, choice) for choice in opening if choice.kind != "end")
    for step, run in groupby(steps):
        count = len(list(run))
        yield step if count == 1 else say("{step} ({count} times)", step=step, count=count)


def _step(rules: Description, choice: Choice) -> Message:
    system, cell = rules.systems.get(choice.system or ""), choice.cell and choice.cell.name
    if choice.kind == "surface":
        return say("a surfacing")
    if choice.kind == "trigger":
        return say("triggering its mine on {cell}", cell=cell)
    if choice.direction and system:
        said = say("{system} {way} by {distance}", system=system, distance=choice.distance)
        return said.fill(way=_WAYS[choice.direction])
    if choice.direction:
        return _WAYS[choice.direction]
    return say("{system} on {cell}", system=system, cell=cell) if cell else joined([system])

"""The plans that are worth trying for a team, by its rules alone."""

from collections.abc import Collection, Iterator

from sublang.host.crews.caches import sea_of
from sublang.host.crews.plans import LEANINGS, NO_UPGRADE, Plan
from sublang.host.crews.rulebook import Line
from sublang.host.game.choices import upgrades
from sublang.rules.model.cues import Cue, due_round, sets_off
from sublang.rules.model.event_rules import EventRule
from sublang.rules.model.geometry import Cells
from sublang.rules.model.scenario import After, Mode, Team
from sublang.rules.model.vocabulary import ATTACKS, DASHES
from sublang.tools.playtest.challenge.openings import Openings
from sublang.tools.playtest.tally import Tally

# A plan, and by how much it may be expected to raise its side's share.
Probe = tuple[Plan, float]

LIKELY, POSSIBLE, UNLIKELY = 0.2, 0.05, -0.05
_MOST_UPGRADES, _MOST_HAUNTS, _MOST_LAGOONS = 3, 4, 2


def probes(mode: Mode, team: Team, openings: Openings, dealt: Tally | None) -> dict[Plan, float]:
    """The plans to try, each with its promise. `dealt` has games with upgrades dealt by lot."""
    on_the_clock = any(
        isinstance(line, After) and due_round(mode, line) and (line.outcome != "win" or is_ours)
        for owner in mode.known_to(team).teams
        for is_ours in [owner.id in (team.id, *team.allies)]
        for line in owner.victory
    )
    hiding = LIKELY if on_the_clock else UNLIKELY
    found = [
        *_openings(openings),
        *_upgrades(team, dealt),
        *_repetitions(mode, team),
        (Plan(is_still=True), max(hiding, 0)),
        *_haunts(mode, team, hiding),
        *_lagoons(mode, team, hiding),
        *((Plan(leanings=(name,)), hiding / 2 if name == "fleeing" else 0) for name in LEANINGS),
    ]
    return dict(reversed(found))


def borrowed(team: Team, plan: Plan) -> Plan:
    """What this team can follow of another's plan."""
    offered = [name or NO_UPGRADE for name in upgrades(team)]
    return plan._replace(
        upgrade=plan.upgrade if len(offered) > 1 and plan.upgrade in offered else None,
        starts=0,
        opening=(),
        repeats=tuple(name for name in plan.repeats if team.system(name)),
    )


def _openings(openings: Openings) -> Iterator[Probe]:
    if openings.win:
        yield openings.win.plan, 1.5 * LIKELY
        yield Plan(starts=openings.win.plan.starts), POSSIBLE
    yield from ((plan, 2 * POSSIBLE) for plan in openings.others)


def _upgrades(team: Team, dealt: Tally | None) -> Iterator[Probe]:
    def promise(name: str) -> float:
        if not dealt:
            return POSSIBLE
        games = sum(n for key, n in dealt.dealt.items() if key.partition(" ")[0] == name)
        usual = dealt.dealt_wins.total() / max(dealt.dealt.total(), 1)
        return POSSIBLE + (dealt.dealt_wins[name] - usual * games) / (games + 10)

    if len(offered := [name or NO_UPGRADE for name in upgrades(team)]) > 1:
        best = sorted(offered, key=promise, reverse=True)[: _MOST_UPGRADES if dealt else None]
        yield from ((Plan(name), promise(name)) for name in best)


def _rewards(mode: Mode, team: Team, cue: Cue) -> list[Line]:
    """The lines of a cue's events that can do this team's boat good."""
    rules = sea_of(mode).rules
    return [
        line
        for line in rules.lines
        if line.effect.traits.sign > 0 and sets_off(mode, line.event, cue)
        if rules.may_hold(line.conditions, team.id)
    ]


def refills(mode: Mode, team: Team, names: Collection[str]) -> list[EventRule]:
    """The events by which the use of one of these systems charges one of them."""
    lines = (line for name in names for line in _rewards(mode, team, Cue(used=name)))
    return list({x.event.id: x.event for x in lines if x.effect.system in names}.values())


def loop_of(mode: Mode, team: Team) -> Plan | None:
    """The plan that repeats all systems whose uses keep each other charged, if there are any."""
    charges = {
        system.id: {line.effect.system for line in _rewards(mode, team, Cue(used=system.id))}
        for system in team.systems
    }
    while ends := [name for name, charged in charges.items() if charged.isdisjoint(charges)]:
        charges = {name: charged for name, charged in charges.items() if name not in ends}
    return _repeating(team, tuple(charges)) if charges else None


def _repeating(team: Team, names: tuple[str, ...]) -> Plan:
    offered = upgrades(team)
    needed = [name for name in names if name in offered and len(offered) > 1]
    return Plan(next(iter(needed), None), repeats=tuple(n for n in names if n not in needed[1:]))


def _repetitions(mode: Mode, team: Team) -> Iterator[Probe]:
    """Plans that repeat a loop of systems, what events reward, or just one weapon or dash."""
    if loop := loop_of(mode, team):
        yield loop, LIKELY
    for system in team.systems:
        if _rewards(mode, team, Cue(used=system.id)):
            yield _repeating(team, (system.id,)), 2 * POSSIBLE
        elif system.action in (*ATTACKS, *DASHES) and system.role != "upgrade":
            yield Plan(repeats=(system.id,)), 0
    if _rewards(mode, team, Cue("surface")):
        yield Plan(milks_surfacing=True), 2 * POSSIBLE


def _haunts(mode: Mode, team: Team, hiding: float) -> Iterator[Probe]:
    """Plans that rush to a marker and camp there: a goal, a place of rewards, or a shelter."""
    rules = sea_of(mode).rules
    rewarding = [
        name
        for event, effect, conditions in rules.lines
        if effect.traits.sign > 0 and rules.may_hold(conditions, team.id)
        for name in [w.marker_under for w in event.when] + [c.marker_under for c in conditions]
    ]
    rewarding += (name for system in team.systems for name in system.only_on)
    shelters = [marker.id for marker in mode.map.markers if marker.hides_from]
    shelters += team.surfacing.safe_markers
    shelters += (c.marker for line in rules.lines for c in line.conditions if c.unless and c.marker)
    guarded = [
        name for enemy in mode.enemies(team) for name in enemy.as_enemies_know_it.goal_markers
    ]
    named = dict.fromkeys((*team.goal_markers, *rewarding, *shelters, *guarded))
    for name in [name for name in named if name and mode.map.marked(name)][:_MOST_HAUNTS]:
        plan = Plan(starts=_nearest_starts(mode, team, mode.map.marked(name)), haunt=name)
        yield plan, POSSIBLE if name in rewarding else 0
        if name in rewarding or name in shelters:
            yield plan._replace(is_still=True), max(hiding, POSSIBLE * (name in rewarding))


def _nearest_starts(mode: Mode, team: Team, cells: Cells) -> Cells:
    """The start cells nearest to these; none if that is all of them, or if none leads there."""
    sea, starts = sea_of(mode), mode.map.start_cells(team)
    nearest = next(filter(None, (disc & starts for disc in sea.ways(cells, sea.water, starts))), 0)
    return 0 if nearest == starts else nearest


def _lagoons(mode: Mode, team: Team, hiding: float) -> Iterator[Probe]:
    """Plans that start in water which is cut off from the open sea."""
    board, starts = mode.map.board, mode.map.start_cells(team)
    _, *lagoons = sorted(board.bodies(board.water), key=int.bit_count, reverse=True)
    for cells in [each & starts for each in lagoons if each & starts][:_MOST_LAGOONS]:
        yield Plan(starts=cells), max(hiding, 0)

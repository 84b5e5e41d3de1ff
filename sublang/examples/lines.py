"""One line of an example to a fact or a step."""

from typing import Any, cast

from sublang import limits
from sublang.examples.names import Words, invalid, unknown_team
from sublang.language.arguments import Unreadable
from sublang.language.layer import keyword_place
from sublang.language.table import BLOCKS
from sublang.language.unknown_keywords import explain_stray
from sublang.model.examples import BOAT_FACTS, GAME_FACTS, USES, Fact, FactKind
from sublang.model.geometry import DIRECTIONS
from sublang.model.scenario import Team
from sublang.model.steps import ANSWER_KINDS, REASONS, REPORTS, Answer, AnswerKind, Step, StepKind
from sublang.model.vocabulary import DETECTORS, WEAPONS
from sublang.text.messages import listing
from sublang.text.phrases import nearest, quote

_TABLE = BLOCKS["example"]
_VERBS = tuple(name for name, parameter in _TABLE.items() if parameter.kind == "step")


def read_line(words: Words) -> Fact | Step:
    """Raises Unreadable; a wrong item of a list is left in the arguments' problems."""
    arguments = words.arguments
    keyword = arguments.statement.keyword.word
    line: Fact | Step
    if keyword in ("given", "expect"):
        arguments.synopsis = _TABLE[keyword].synopsis
        line = _fact(words, keyword)
    elif team := words.mode.team(keyword):
        line = _step(words, team)
    else:
        raise _stray(words)
    if arguments:
        surplus = quote(arguments.values[arguments.index].text)
        raise arguments.refuse(arguments.rest(), f"{surplus} is more than this line takes")
    if arguments.statement.body is not None:
        raise arguments.refuse(keyword_place(arguments.statement), "this line takes no block")
    return line


def _stray(words: Words) -> Unreadable:
    statement, teams = words.arguments.statement, tuple(team.id for team in words.mode.teams)
    place = keyword_place(statement)
    if place.word in _VERBS:
        help = f"write it as: {_TABLE[place.word].synopsis}"
        return invalid(place, "a step starts with the team that takes it", help)
    if words.arguments.next_word in _VERBS or nearest(place.word, teams):
        return Unreadable(unknown_team(place, teams))
    return Unreadable(explain_stray(statement, "example").diagnostic)


def _fact(words: Words, verb: str) -> Fact:
    arguments, is_expected = words.arguments, verb == "expect"
    for kind in GAME_FACTS if is_expected else ():
        if arguments.skip(kind):
            arguments.synopsis = f"expect {kind} {GAME_FACTS[kind]}"
            return Fact(verb, cast(FactKind, kind), None, None, _game_value(words, kind))
    team = words.team(*GAME_FACTS if is_expected else ())
    usages = BOAT_FACTS | {"report": "|".join(REPORTS)} if is_expected else BOAT_FACTS
    kind = cast(FactKind, arguments.one_of(usages))
    arguments.synopsis = f"{verb} {team.id} {kind} {usages[kind]}"
    if kind == "charge":
        system = words.own_system(team, team.systems, "aboard")
        marks = arguments.choice(["full"], (0, limits.NUMBER))
        return Fact(verb, kind, team.id, system.id, system.gauge if marks == "full" else marks)
    if kind != "laid":
        return Fact(verb, kind, team.id, None, _boat_value(words, team, kind))
    if arguments.skip("none"):
        return Fact(verb, kind, team.id, None, 0)
    mine = words.own_system(team, (s for s in team.systems if s.action == "lay"), "a mine")
    return Fact(verb, kind, team.id, mine.id, words.water_cells())


def _game_value(words: Words, kind: str) -> Any:
    arguments = words.arguments
    if kind == "blast":
        return words.water_cells()
    if kind == "refused":
        return _reason(words) if arguments else None
    outcomes = ("draw", "none")
    return next(filter(arguments.skip, outcomes), None) or words.team(*outcomes).id


def _reason(words: Words) -> str:
    arguments = words.arguments
    if arguments.next_word in REASONS or nearest(arguments.next_word, tuple(REASONS)):
        return arguments.one_of(REASONS)
    place = arguments.take("")
    help = f"leave it out to accept any, or choose from {listing(REASONS, most=len(REASONS))}"
    raise arguments.refuse(place, f"{quote(place.first.text)} is no reason for a refusal", help)


def _boat_value(words: Words, team: Team, kind: str) -> Any:
    arguments = words.arguments
    match kind:
        case "at":
            return words.water_cell()
        case "route":
            return words.water_cells()
        case "damage":
            return arguments.number()
        case "report":
            report = arguments.one_of(REPORTS)
            return f"sector {words.coordinate(report)}" if report == "sector" else report
        case "carries":
            return _carried(words, team)
    if arguments.skip("none"):
        return frozenset()
    if kind == "breakdown":
        return frozenset(arguments.each(lambda: words.symbol(team)))
    fitting, wanted = [s for s in team.systems if s.role == "standard"], "a standard system"
    if kind == "hacked":
        fitting = [system for system in team.systems if system.action in (*WEAPONS, *DETECTORS)]
        wanted = "a weapon or a detector"
    return frozenset(arguments.each(lambda: words.own_system(team, fitting, wanted).id))


def _carried(words: Words, team: Team) -> str:
    place, equipment = words.arguments.rest(), team.equipment
    if not words.arguments.skip("none"):
        upgrades = (system for system in team.systems if system.role == "upgrade")
        return words.own_system(team, upgrades, "an upgrade").id
    if equipment.policy == "imposed":
        raise invalid(place, f"{team.id} always carries {equipment.options[0]} in this scenario")
    return "none"


def _step(words: Words, team: Team) -> Step:
    arguments = words.arguments
    arguments.synopsis = f"{team.id} {'|'.join(_VERBS)} ..."
    if arguments.next_word in BOAT_FACTS:
        help = "start the line with 'given' or 'expect'"
        place = arguments.take("")
        raise invalid(place, f"{quote(place.word)} is no step", help)
    verb = arguments.one_of(_VERBS)
    arguments.synopsis = f"{team.id} {verb} {_TABLE[verb].usage}"
    step = Step(cast(StepKind, verb), team.id)
    if verb == "move":
        return _marks(words, team, step._replace(direction=arguments.one_of(DIRECTIONS)))
    if verb == "surface":
        if not arguments.skip("swap"):
            return step
        taken = None if arguments.skip("none") else words.system_id(team)
        return step._replace(swap=True, system=taken)
    step = step._replace(cell=words.cell()) if verb == "trigger" else _use(words, team)
    return step._replace(countered_by=words.team().id) if arguments.skip("countered-by") else step


def _marks(words: Words, team: Team, step: Step) -> Step:
    """What the First Mate and the Engineer mark, in either order."""
    while True:
        if not step.charge and words.arguments.skip("charge"):
            step = step._replace(charge=words.system_id(team))
        elif not step.symbol and words.arguments.skip("break"):
            step = step._replace(symbol=words.symbol(team))
        else:
            return step


def _use(words: Words, team: Team) -> Step:
    arguments = words.arguments
    system, place = words.any_system(team)
    action = system["action"]
    if action not in USES:
        help = f"end the attack that it stops with 'countered-by {team.id}'"
        raise invalid(place, f"{quote(system.id)} is only used against an attack", help)
    arguments.synopsis = f"{team.id} use {system.id} {USES[action]}"
    step = Step(action, team.id, system.id)
    if action in WEAPONS:
        return step._replace(cell=words.cell())
    if action == "dash":
        step = step._replace(direction=arguments.one_of(DIRECTIONS), distance=arguments.number())
        return _marks(words, team, step)
    if action == "repair":
        is_named = arguments.next_word != "countered-by" and arguments
        return step._replace(target=words.system_id(team) if is_named else None)
    other = words.team() if arguments.skip("on") else None
    if action == "hack":
        step = step._replace(target=words.system_id(other or team))
    elif action == "ask-sector":
        step = step._replace(sector=_answer(words, ("sector",)).number)
    else:
        step = step._replace(answers=(_answer(words, ANSWER_KINDS), _answer(words, ANSWER_KINDS)))
    other = other or (words.team() if arguments.skip("on") else None)
    enemies = [enemy.id for enemy in words.mode.enemies(team)]
    if other is None and len(enemies) > 1:
        help = "add " + listing(f"'on {enemy}'" for enemy in enemies)
        raise invalid(place, f"{team.id} has more than one enemy to use this on", help)
    return step._replace(enemy=other.id if other else enemies[0])


def _answer(words: Words, kinds: tuple[str, ...]) -> Answer:
    arguments = words.arguments
    if arguments.next_word.isdigit():
        message = f"{listing(map(quote, kinds))} must stand before the number"
        raise arguments.refuse(arguments.take(""), message)
    kind = arguments.one_of(kinds)
    return Answer(cast(AnswerKind, kind), words.coordinate(kind))

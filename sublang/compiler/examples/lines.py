"""Reads one line of an example as a fact, a step, a wait or dice."""

from functools import reduce
from itertools import pairwise
from operator import or_
from typing import Any, assert_never, cast

from sublang.base.text.messages import listing, say
from sublang.base.text.phrases import nearest, quote
from sublang.compiler.examples.script_line import ScriptLine, invalid, unknown_team
from sublang.compiler.language.arguments import Unreadable
from sublang.compiler.language.layer import keyword_place
from sublang.compiler.language.table import STEP
from sublang.compiler.language.unknown_keywords import explain_stray
from sublang.rules.model.examples import BOAT_FACTS, ExampleLine, Fact, FactKind
from sublang.rules.model.scenario import Team
from sublang.rules.model.steps import ANSWER_KINDS, Answer, Dice, Step, StepKind, Wait
from sublang.rules.model.vocabulary import REAL_TIME, Action, traits


def read_line(line: ScriptLine) -> ExampleLine:
    """What a line states.

    Raises Unreadable; a wrong item of a list is left in the line's problems.
    """
    read: ExampleLine
    if line.team:
        line.parameter, line.usage = None, f"{line.team.id} {'|'.join(STEP.words)} ..."
        if line.next_word in BOAT_FACTS:
            place, help = line.take(), say("start the line with 'given' or 'expect'")
            raise invalid(place, say("{word} is no step", word=quote(place.word)), help)
        line.read()
        read = _step(line, line.team)
    elif line.parameter and line.parameter.kind == "fact":
        line.read()
        read = _fact(line, line.parameter.name)
    elif line.parameter and line.parameter.kind == "wait":
        line.read()
        read = _wait(line)
    elif line.parameter and line.parameter.kind == "dice":
        line.read()
        read = Dice(tuple(part.value for part in line.parts))
    else:
        raise _stray(line)
    if line:
        raise line.too_many()
    if line.statement.body is not None:
        raise line.refuse(keyword_place(line.statement), say("this line takes no block"))
    return read


def _stray(line: ScriptLine) -> Unreadable:
    place, teams = keyword_place(line.statement), tuple(team.id for team in line.game.teams)
    if place.word in STEP.words:
        help = say("write it as: {usage}", usage=line.synopsis)
        return invalid(place, say("a step starts with the team that takes it"), help)
    if line.next_word in STEP.words or nearest(place.word, teams):
        return Unreadable(unknown_team(place, teams))
    return Unreadable(explain_stray(line.statement, "example").diagnostic)


def _wait(line: ScriptLine) -> Wait:
    turns, minutes = line.time()
    is_real_time, unit = line.game.id == REAL_TIME, line.parts[1].place
    if turns and is_real_time:
        message = say("this example is played in real time, where only 'minutes' counts")
        raise invalid(unit, message, say("write minutes, or add the line 'mode turn-by-turn'"))
    if minutes and not is_real_time:
        message = say("this example is played turn-by-turn, where only 'turns' counts")
        raise invalid(unit, message, say("write turns, or play it with 'mode real-time'"))
    count = turns or minutes or 0  # The start has no unit.
    cards = tuple(part.value for part in line.parts if part.terminal == "CARD")
    return (Wait(None, count) if is_real_time else Wait(count, None))._replace(cards=cards)


def _fact(line: ScriptLine, verb: str) -> Fact:
    kind, team = cast(FactKind, line.keywords[0]), line.team
    parts = line.parts[2 if team else 1 :]
    has_subject = kind in ("charge", "laid", "has", "map") and parts[0].terminal
    system = parts.pop(0).value if has_subject else None
    listed = [part.value for part in parts if part.terminal]
    value: Any = parts[0].value if parts else None
    match kind:
        case "laid" | "route" | "blast" | "map":
            value = reduce(or_, listed, 0)
        case "breakdown" | "hacked" | "disabled":
            value = frozenset(listed)
        case "report":
            value = " ".join(str(part.value) for part in parts)
        case "reveals":
            if value != "none":
                label = listed[0].name if value == "cell" else Answer(value, listed[0]).label
                value = f"{value} {label}"
        case "charge":
            if team and not listed:
                value = next(each.gauge for each in team.systems if each.id == system)
        case "carries":
            if team and not listed and team.equipment.policy == "imposed":
                message = say("{team} always carries {system} in this scenario", team=team.id)
                raise invalid(parts[0].place, message.fill(system=team.equipment.options[0]))
        case "at" | "damage" | "has" | "winner" | "refused":
            pass
        case _:
            assert_never(kind)
    return Fact(verb, kind, team.id if team else None, system, value)


def _step(line: ScriptLine, team: Team) -> Step:
    said = {part.terminal: part.value for part in line.parts}
    named = (line.action and traits(cast(Action, line.action)).step_fields) or ()
    return Step(
        cast(StepKind, line.action or line.keywords[0]),
        team.id,
        line.after("use") or line.after("swap"),
        cell=said.get("CELL"),
        direction=said.get("DIRECTION"),
        distance=said["N"] if "distance" in named else 1,
        charge=line.after("charge"),
        symbol=said.get("SYMBOL"),
        swap="swap" in line.keywords,
        sector=said["N"] if "sector" in named else None,
        answers=_answers(line) if "answers" in named else (),
        target=said.get("TARGET"),
        enemy=_enemy(line, team) if "enemy" in named else None,
        countered_by=line.after("countered-by"),
    )


def _answers(line: ScriptLine) -> tuple[Answer, ...]:
    pairs = pairwise(line.parts)
    return tuple(
        Answer(a.value, b.value) for a, b in pairs if not a.terminal and a.value in ANSWER_KINDS
    )


def _enemy(line: ScriptLine, team: Team) -> str:
    enemies = [enemy.id for enemy in line.game.enemies(team)]
    if not (line.after("on") or enemies):
        message = say("{team} has no enemy to use this on", team=team.id)
        raise invalid(line.parts[1].place, message)
    if not line.after("on") and len(enemies) > 1:
        message = say("{team} has more than one enemy to use this on", team=team.id)
        help = say("add {words}", words=listing(f"'on {enemy}'" for enemy in enemies))
        raise invalid(line.parts[1].place, message, help)
    return line.after("on") or enemies[0]

"""A step of a game in words, with its secrets."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import assert_never

from sublang.base.text.messages import Message, listing, say, say_count
from sublang.compiler.describe.parameters import action_words
from sublang.compiler.describe.rules import Description
from sublang.host.game.announcements import Heard
from sublang.host.game.match import Played
from sublang.rules.model.event_rules import EventRule
from sublang.rules.model.scenario import Marker, Surfacing
from sublang.rules.model.steps import Answer, Step
from sublang.rules.model.vocabulary import SEA
from sublang.rules.referee import outcomes
from sublang.rules.referee.actions.ask_position import true_answers
from sublang.rules.referee.blasts import Chain
from sublang.rules.referee.outcomes import Damaged, Jumped, MarkerReshaped, Pushed, Refusal

_MOST_NAMED = 6  # Cells of a marker.
_WAYS = {
    "north": say("{team} moves north to {cell}."),
    "east": say("{team} moves east to {cell}."),
    "south": say("{team} moves south to {cell}."),
    "west": say("{team} moves west to {cell}."),
}
_REPORTS = {
    "yes": say("{team} answers yes."),
    "no": say("{team} answers no."),
    "direct": say("{team} reports a direct hit."),
    "indirect": say("{team} reports an indirect hit."),
    "miss": say("{team} reports no hit."),
}


def narrate(
    rules: Description, played: Played, heard: Sequence[Heard], cell: str
) -> Iterator[Message]:
    """The sentences that tell a played step and its outcomes.

    `heard` is what was announced of it, and `cell` where the boat is before any push or jump.
    """
    if isinstance(played.step, Step):
        yield _step(rules, played.step, cell)
    for each in played.outcomes:
        if isinstance(each, Pushed) and isinstance(each.to, int):
            yield say("It is carried on to {cell}.", cell=rules.mode.map.board.first(each.to).name)
    yield from filter(None, (_announcement(rules, each) for each in heard))
    for outcome, following in pairwise([*played.outcomes, None]):
        match outcome, following:
            case MarkerReshaped(marker=one), MarkerReshaped(marker=other) if one == other:
                pass  # Several steps of one marker are told as one.
            case _ if outcome:
                yield from _consequence(rules, outcome)


def _consequence(rules: Description, outcome: outcomes.Outcome) -> Iterator[Message]:
    if isinstance(outcome, Chain):
        for owner, mine, cells in outcome.destroyed:
            places = listing([cell.name for cell in rules.mode.map.board.cells(cells)], "and")
            said = say("{team} loses {system} on {cells}, with no explosion.", cells=places)
            yield said.fill(team=rules.teams[owner], system=rules.systems[mine.id])
        return
    if isinstance(outcome, outcomes.Drawn | MarkerReshaped) or outcome.team == SEA:
        yield from _of_the_sea(rules, outcome)
        return
    team, chart = rules.teams[outcome.team], rules.mode.map
    if isinstance(outcome, Damaged):
        yield _damage(rules, outcome).fill(team=team)
        if outcome.sunk:
            yield say("{team} sinks.", team=team)
    elif isinstance(outcome, outcomes.Repaired):
        yield say("{team} mends {amount} damage.", team=team, amount=outcome.amount)
    elif isinstance(outcome, outcomes.MinesErased):
        said = say("{team} loses every {system} that it had laid.", team=team)
        yield said.fill(system=rules.systems[outcome.system])
    elif isinstance(outcome, outcomes.EventRan):
        yield say("“{event}” happens to {team}.", event=rules.events[outcome.event.id], team=team)
    elif isinstance(outcome, outcomes.TrackChanged):
        said = say("{team} now has {value} on “{track}”.", team=team, value=outcome.value)
        yield said.fill(track=rules.track(outcome.track))
    elif isinstance(outcome, outcomes.Rolled):
        said = say("{team} rolls {pips} for “{event}”.", team=team, pips=outcome.pips)
        yield said.fill(event=rules.events[outcome.event.id])
    elif isinstance(outcome, outcomes.Revealed):
        kind, numbers = outcome.reveals, true_answers(chart, outcome.spot)
        place = (
            chart.board.first(outcome.spot).name
            if kind == "cell"
            else _answer(Answer(kind, numbers[kind]))
        )
        yield say("{team} reveals: {place}.", team=team, place=place)
    elif isinstance(outcome, outcomes.MarkerChanged):
        said = say("“{marker}” is gone from {cell}.")
        if outcome.is_placed:
            said = say("“{marker}” now lies on {cell}.")
        yield said.fill(
            marker=rules.markers[outcome.marker], cell=chart.board.first(outcome.spot).name
        )
    elif isinstance(outcome, Jumped) and isinstance(outcome.to, Refusal):
        said = say("{team} cannot jump: its route or its mine is in the way.")
        if outcome.to.reason == "blocked":
            said = say("{team} cannot jump: the cell is blocked.")
        yield said.fill(team=team)
    elif isinstance(outcome, Jumped) and isinstance(outcome.to, int):
        yield say("{team} jumps to {cell}.", team=team, cell=chart.board.first(outcome.to).name)


def _of_the_sea(rules: Description, outcome: outcomes.Outcome) -> Iterator[Message]:
    match outcome:
        case outcomes.Drawn(deck, card):
            said = say("The card “{card}” is drawn from “{deck}”.")
            yield said.fill(card=rules.events[card.id], deck=rules.decks[deck.id])
        case outcomes.EventRan(_, event):
            yield say("The sea: “{event}”.", event=rules.events[event.id])
        case outcomes.Rolled(_, event, pips):
            yield say(
                "The sea rolls {pips} for “{event}”.", pips=pips, event=rules.events[event.id]
            )
        case outcomes.TrackChanged(_, track, _, value):
            yield say("“{track}” is now at {value}.", track=rules.track(track), value=value)
        case MarkerReshaped(_, marker, _, cells):
            said = say("“{marker}” is gone.")
            if cells.bit_count() > _MOST_NAMED:
                said = say_count(
                    "“{marker}” now lies on {n:,} cell.",
                    "“{marker}” now lies on {n:,} cells.",
                    cells.bit_count(),
                )
            elif names := [cell.name for cell in rules.mode.map.board.cells(cells)]:
                said = say("“{marker}” now lies on {cell}.", cell=listing(names, "and"))
            yield said.fill(marker=rules.markers[marker])


def _damage(rules: Description, outcome: Damaged) -> Message:
    cause, n = outcome.cause, outcome.amount
    if isinstance(cause, Chain | Surfacing):  # The step tells the cause.
        return say_count("{team} takes {n} damage.", "{team} takes {n} damage.", n)
    if isinstance(cause, Marker | EventRule):
        names = rules.markers if isinstance(cause, Marker) else rules.events
        said = say_count(
            "{team} takes {n} damage: {cause}.", "{team} takes {n} damage: {cause}.", n
        )
        return said.fill(cause=names[cause.id])
    return say_count(
        "{team} takes {n} damage from breakdowns.", "{team} takes {n} damage from breakdowns.", n
    )


def _step(rules: Description, step: Step, cell: str) -> Message:
    return _sentence(step).fill(
        team=rules.teams[step.team],
        system=rules.systems.get(step.system or ""),
        cell=step.cell.name if step.cell else cell,
        enemy=rules.teams.get(step.enemy or ""),
        target=rules.systems.get(step.target or ""),
        sector=step.sector,
    )


def _sentence(step: Step) -> Message:
    match step.kind:
        case "move":
            return _WAYS[step.direction or ""]
        case "surface":
            return say("{team} surfaces on {cell}.")
        case "trigger":
            return say("{team} triggers {system} on {cell}.")
        case action:
            return action_words(action).narrated


def _announcement(rules: Description, heard: Heard) -> Message | None:
    """The sentence for an announcement; None if the step or its outcomes tell it already."""
    match heard.kind:
        case "first" | "move" | "surface" | "use" | "trigger" | "damage":
            return None
        case "track" | "reveal" | "remove" | "place" | "map" | "event" | "roll" | "draw":
            return None
        case "equip":
            said = carrying(rules, heard.team, heard.system)
        case "explosion":
            said = say("That sets off {system} on {cell}.", cell=heard.cell and heard.cell.name)
        case "resign":
            said = giving_up(rules, heard.team)
        case "counter":
            said = say("{team} stops it with {system}.")
        case "report":
            said = _REPORTS[heard.report or ""]
        case "answer" if not heard.answers:
            said = say("{team} answers that it is hidden.")
        case "answer":
            answers = listing(map(_answer, heard.answers), "and")
            said = say("{team} answers: {answers}.", answers=answers)
        case _:
            assert_never(heard.kind)
    return said.fill(team=rules.teams[heard.team], system=rules.systems.get(heard.system or ""))


def carrying(rules: Description, team: str, upgrade: str | None) -> Message:
    if upgrade is None:
        return say("{team} carries no upgrade.", team=rules.teams[team])
    return say("{team} carries {system}.", team=rules.teams[team], system=rules.systems[upgrade])


def giving_up(rules: Description, team: str) -> Message:
    return say("{team} gives up.", team=rules.teams[team])


def _answer(answer: Answer) -> Message:
    match answer.kind:
        case "row":
            return say("row {number}", number=answer.number)
        case "column":
            return say("column {letter}", letter=answer.label)
        case "sector":
            return say("sector {number}", number=answer.number)
        case _:
            assert_never(answer.kind)

"""How a turn goes and what is announced, for one crew. It follows docs/actions.md."""

from collections.abc import Iterator

from sublang.describe.parameters import action_words
from sublang.describe.rules import Description
from sublang.model.scenario import Mode, System, Team
from sublang.model.vocabulary import REAL_TIME, traits
from sublang.text.messages import Message, joined, say, say_count

_SURFACING = say("Surfacing")


def picks(team: Team) -> bool:
    """Whether only the game will tell what it carries."""
    options = team.equipment.options
    return bool(options) and (len(options) > 1 or team.equipment.optional)


def steps(rules: Description, team: Team) -> list[tuple[Message, Message]]:
    mode = rules.mode
    parts = (
        (say("Before the game"), _set_up(rules)),
        (say("Pace") if mode.id == REAL_TIME else say("A turn"), _turn(mode)),
        (say("A move"), _move(mode, team)),
        (say("Systems"), _use(mode, team)),
        (_SURFACING, _surfacing(mode, team)),
    )
    return [(subject, joined(sentences)) for subject, sentences in parts]


def _set_up(rules: Description) -> Iterator[Message]:
    if any(map(picks, rules.mode.teams)):
        yield say("Upgrades are picked in secret, and then all are announced.")
    yield say("Pick your start cell in secret.")
    if rules.mode.id != REAL_TIME:
        yield say("Draw lots for who begins.")
        if len(rules.teams) > 2:
            order = joined(rules.teams.values(), ", ")
            yield say("Play goes round in this order: {crews}.", crews=order)


def _turn(mode: Mode) -> Iterator[Message]:
    must_move = mode.movement.move_between_uses
    if mode.id == REAL_TIME:
        yield say("There are no turns: move again as soon as your last move is marked.")
        if must_move:
            yield say("Move between any two uses of systems.")
    elif must_move:
        yield say("Either surface, or move and then use at most one system.")
    else:
        yield say("Either surface, or move and then use any systems, each once.")


def _move(mode: Mode, team: Team) -> Iterator[Message]:
    yield say("Go one cell north, east, south or west, over water.")
    if "route" in mode.movement.blocked_by:
        yield say("Keep off your own route.")
    if "mines" in mode.movement.blocked_by and _lays_mines(team):
        yield say("Keep off your own mines.")
    yield say("The First Mate marks a gauge, if one has room.")
    if team.engineer:
        yield say("The Engineer crosses out a symbol.")
    yield say("With no legal move, you must surface.")


def _lays_mines(team: Team) -> bool:
    return any(system.glyph for system in team.systems)


def _counters(team: Team) -> bool:
    return any(system.stops is not None for system in team.systems)


def _use(mode: Mode, team: Team) -> Iterator[Message]:
    yield say("A system needs a full gauge, and using it empties the gauge.")
    if team.engineer:
        yield say("No symbol of its colour may be crossed out.")
    if _lays_mines(team):
        yield say("Setting off a mine needs no gauge, and does not count as using a system.")
        if mode.id != REAL_TIME:
            yield say("Do it in your turn, before or after the move.")
    if _counters(team):
        yield say("Cancelling an attack needs no move before or after.")
    if any(system.aim for system in team.systems):
        yield say("A blast spares nobody, not even you.")


def _surfacing(mode: Mode, team: Team) -> Iterator[Message]:
    yield say("Erase your route and all breakdowns.") if team.engineer else say("Erase your route.")
    if team.equipment.swap and picks(team):
        yield say("You may change your upgrade; its gauge keeps the marks that fit.")
    if mode.id == REAL_TIME:
        yield say("Do the surfacing drill before you go on.")
        return
    yield say("This ends your turn.")
    if (turns := team.surfacing.free_turns or 0) > 1:
        yield say_count(
            "Each enemy then plays {n:,} turn in a row; if one surfaces, your wait is over.",
            "Each enemy then plays {n:,} turns in a row; if one surfaces, your wait is over.",
            turns,
        )
        if _counters(team):
            yield say("While you wait, you cannot cancel an attack.")


def drill(mode: Mode, team: Team) -> Message:
    """What makes surfacing cost time where there are no turns."""
    check = say("Show it to an enemy crew, who checks it.")
    if any(enemy.engineer for enemy in mode.enemies(team)):
        check = say("Show it to an enemy Engineer, who checks it.")
    outline = say(
        "Pass this sheet round the crew. Each in turn outlines one section of the hull, keeping "
        "inside its white band, and initials it."
    )
    dive = say("Redraw any line that strays. Then erase all four, and dive. The enemy plays on.")
    return joined([outline, check, dive])


def _announced(mode: Mode, alike: list[System]) -> Iterator[Message]:
    """Of systems with one action."""
    action = alike[0].action
    yield action_words(action).announced
    if len(mode.teams) > 2 and "enemy" in (traits(action).step_fields or ()):
        yield say("Say which enemy you mean.")
    if any(system.glyph and system.aim_marker for system in alike):
        yield say("If it uses up a marked cell, that cell too.")
    if any(system.sacrifice for system in alike):
        yield say("If you give up a system for it, say which.")


def announcements(rules: Description) -> Iterator[tuple[str, str, str]]:
    """For each kind of step that any crew can take: what all hear, and what stays secret."""
    teams = rules.mode.teams
    systems = [system for team in teams for system in team.systems]
    yield (
        say("A move"),
        say("The heading."),
        say("What you mark, and what a marked cell does to you."),
    )
    sector = say("The sector.")
    if any(team.equipment.swap and picks(team) for team in teams):
        sector = say("The sector, and any new upgrade.")
    yield _SURFACING, sector, say("The cell.")
    for action in dict.fromkeys(system.action for system in systems):
        alike = [system for system in systems if system.action == action]
        names = joined((rules.systems[id] for id in dict.fromkeys(s.id for s in alike)), ", ")
        yield names, joined(_announced(rules.mode, alike)), action_words(action).secret or ""
    if any(map(_lays_mines, teams)):
        yield say("Setting off a mine"), action_words("strike").announced, ""
    if any(system.aim for system in systems):
        reports = say(
            "Each boat says direct hit, indirect hit or miss; the attacker only if hit. "
            "Owners name each further mine that goes off, and its cell."
        )
        yield say("After a blast"), reports, say("Which of your mines were destroyed.")
    yield say("Damage"), say("Your new total, whenever it changes."), say("The cause.")

"""How a turn goes and what is announced, for one crew. It follows docs/actions.md."""

from collections.abc import Iterator

from sublang.base.text.messages import Message, joined, say, say_count
from sublang.compiler.describe.endings import time_to_count
from sublang.compiler.describe.events import how_to_follow
from sublang.compiler.describe.parameters import action_words, words_of
from sublang.compiler.describe.rules import Description, missed_turns
from sublang.compiler.describe.sea import how_the_sea_acts
from sublang.rules.model.scenario import Mode, System, Team
from sublang.rules.model.vocabulary import DASHES, REAL_TIME, traits

_SURFACING = say("Surfacing")


def picks_upgrade(team: Team) -> bool:
    """Whether a team has a choice of upgrade, so that only the game tells what it carries."""
    options = team.equipment.options
    return bool(options) and (len(options) > 1 or team.equipment.optional)


def has_gauges(team: Team) -> bool:
    return any(system.gauge for system in team.systems)


def steps(rules: Description, team: Team) -> dict[str, tuple[Message, Message]]:
    """The label and the sentences of each part of the procedure, by id."""
    mode = rules.mode
    parts = {
        "set-up": (say("Before the game"), _set_up(rules)),
        "turn": (say("Pace") if mode.id == REAL_TIME else say("A turn"), _turn(mode)),
        "move": (say("A move"), _move(rules, team)),
        "systems": (say("Systems"), _use(rules, team)),
        "surfacing": (_SURFACING, _surfacing(mode, team)),
        "events": (say("Special rules"), how_to_follow(rules, team)),
        "sea": (say("The sea"), how_the_sea_acts(rules)),
        "allies": (say("Allies"), _allies(mode, team)),
        "secret-orders": (say("Secret orders"), _secret_orders(rules)),
    }
    return {id: (subject, said) for id, (subject, each) in parts.items() if (said := joined(each))}


def _set_up(rules: Description) -> Iterator[Message]:
    is_alone, picks = len(rules.teams) == 1, any(map(picks_upgrade, rules.mode.teams))
    if picks and is_alone:
        yield say("Pick your upgrade.")
    elif picks:
        yield say("Upgrades are picked in secret, and then all are announced.")
    yield say("Pick your start cell.") if is_alone else say("Pick your start cell in secret.")
    if rules.mode.id == REAL_TIME and time_to_count(rules):
        yield say("Then start a timer that all crews can see.")
    if rules.mode.id != REAL_TIME and not is_alone:
        yield say("Draw lots for who begins.")
        if len(rules.teams) > 2:
            order = joined(rules.teams.values(), ", ")
            yield say("Play goes round in this order: {crews}.", crews=order)


def _allies(mode: Mode, team: Team) -> Iterator[Message]:
    if team.allies and mode.is_mission:
        yield say("Unless a rule says otherwise, you may tell each other anything.")
    elif team.allies:
        yield say("Unless a rule says so, allies do not confer: they hear only what is announced.")
        if any(track.secret and track.shared == "side" for track in team.tracks):
            yield say("But show them each change of a secret track that you share.")


def _secret_orders(rules: Description) -> Iterator[Message]:
    if rules.has_secret_goals:
        yield say("As soon as your secret orders end the game, say so and show them.")
        if any(track.secret for team in rules.mode.teams for track in team.tracks):
            yield say("If they compare a secret track, every crew then announces its total.")


def _turn(mode: Mode) -> Iterator[Message]:
    must_move = mode.movement.needs_move_after_use
    if mode.id == REAL_TIME:
        yield say("There are no turns: move again as soon as your last move is marked.")
        if must_move:
            yield say("Move between any two uses of systems.")
    elif mode.movement.is_move_or_use:
        yield say("Do one thing: move, use one system, or surface.")
    elif must_move:
        yield say("Either surface, or move and then use at most one system.")
    else:
        yield say("Either surface, or move and then use any systems, each once.")


def _move(rules: Description, team: Team) -> Iterator[Message]:
    mode = rules.mode
    yield say("Go one cell north, east, south or west, over water.")
    if blocking := [marker.id for marker in mode.map.markers if marker.blocks]:
        yield say("Never enter a cell marked “{place}”.", place=rules.place(*blocking))
    if "route" in mode.movement.blocked_by:
        yield say("Keep off your own route.")
    if "mines" in mode.movement.blocked_by and _lays_mines(team):
        yield say("Keep off your own mines.")
    if has_gauges(team):
        yield say("The First Mate marks a gauge, if one has room.")
    if team.engineer:
        yield say("The Engineer crosses out a symbol.")
    if any(marker.push for marker in mode.map.markers):
        yield say(
            "If a marked cell then carries you on, add that step to your route, but mark nothing "
            "for it. The new cell neither carries you further nor costs damage on entering."
        )
    if mode.movement.is_move_or_use:
        yield say("With no legal move, use a system or surface.")
    else:
        yield say("With no legal move, you must surface.")


def _lays_mines(team: Team) -> bool:
    return any(system.glyph for system in team.systems)


def _counters(team: Team) -> bool:
    return any(system.stops is not None for system in team.systems)


def _use(rules: Description, team: Team) -> Iterator[Message]:
    mode = rules.mode
    if all(system.gauge for system in team.systems):
        yield say("A system needs a full gauge, and using it empties the gauge.")
    elif has_gauges(team):
        yield say("A system with a gauge needs it full, and using it empties the gauge.")
    if any(system.costs for system in team.systems):
        yield say("A system with a cost needs that much on its track, and using it takes that off.")
    if team.engineer:
        yield say("You cannot use a system while a symbol of its colour is crossed out.")
    if _lays_mines(team):
        yield say("Setting off a mine needs no gauge, and does not count as using a system.")
        if mode.id != REAL_TIME and mode.movement.is_move_or_use:
            yield say("Do it in your turn, besides the one thing.")
        elif mode.id != REAL_TIME:
            yield say("Do it in your turn, before or after the move.")
    if _counters(team) and not mode.is_mission:
        yield say("Cancelling an attack needs no move before or after.")
    if any(system.aim for system in team.systems):
        yield say("A blast spares nobody, not even you.")


def _surfacing(mode: Mode, team: Team) -> Iterator[Message]:
    yield say("Erase your route and all breakdowns.") if team.engineer else say("Erase your route.")
    if team.equipment.swap and picks_upgrade(team):
        yield say("You may change your upgrade; its gauge keeps the marks that fit.")
    if mode.id == REAL_TIME:
        yield say("Do the surfacing drill before you go on.")
        return
    yield say("This ends your turn.")
    if mode.is_mission:
        yield from missed_turns(team)
        return
    if (turns := team.surfacing.free_turns or 0) > 1:
        yield say_count(
            "Each enemy then plays {n:,} turn in a row; if one surfaces, your wait is over.",
            "Each enemy then plays {n:,} turns in a row; if one surfaces, your wait is over.",
            turns,
        )
    if turns and _counters(team):
        yield say("While you wait, you cannot cancel an attack.")


def drill(mode: Mode, team: Team) -> Message:
    """The surfacing drill, which makes surfacing cost time where there are no turns."""
    check = say("Show it to an enemy crew, who checks it.")
    if any(enemy.engineer for enemy in mode.enemies(team)):
        check = say("Show it to an enemy Engineer, who checks it.")
    outline = say(
        "Pass this sheet round the crew. Each in turn outlines one section of the hull, keeping "
        "inside its white band, and initials it."
    )
    dive = say("Redraw any line that strays. Then erase all four, and dive. The enemy plays on.")
    if mode.is_mission:
        check = say("Have your Captain check it.")
        dive = say("Redraw any line that strays. Then erase all four, and dive. Time runs on.")
    return joined([outline, check, dive])


def _announced(rules: Description, alike: list[System]) -> Iterator[Message]:
    """The sentences on what is announced for systems with one action and kind of answer."""
    mode, action = rules.mode, alike[0].action
    yield words_of(alike[0]).announced
    yield from rules.blind_spots(alike[0])
    if len(mode.teams) > 2 and "enemy" in (traits(action).step_fields or ()):
        yield say("Say which enemy you mean.")
    if any(system.glyph and system.aim_marker for system in alike):
        yield say("If it uses up a marked cell, that cell too.")
    if any(system.sacrifice for system in alike):
        yield say("If you give up a system for it, say which.")


def _secret(mode: Mode, system: System) -> str:
    if system.action in DASHES and not any(has_gauges(t) or t.engineer for t in mode.teams):
        return say("Heading and distance.")
    return words_of(system).secret or ""


def _surfacing_call(rules: Description) -> tuple[str, str, str]:
    teams = rules.mode.teams
    swaps = any(team.equipment.swap and picks_upgrade(team) for team in teams)
    exposed = [team.id for team in teams if team.surfacing.reveals == "cell"]
    if len(exposed) == len(teams):
        return _SURFACING, say("The cell, and any new upgrade.") if swaps else say("The cell."), ""
    sector = say("The sector, and any new upgrade.") if swaps else say("The sector.")
    if exposed:
        also = say("For {crews}, the cell too.", crews=rules.crews(exposed))
        return _SURFACING, joined([sector, also]), say("The cell of any other crew.")
    return _SURFACING, sector, say("The cell.")


def _track_calls(rules: Description) -> Iterator[tuple[str, str, str]]:
    teams = rules.mode.teams
    for id, name in rules.tracks.items():
        hiding = [
            team.id for team in teams for each in team.tracks if each.id == id and each.secret
        ]
        aloud = say("Your new total, whenever it changes.") if len(hiding) < len(teams) else ""
        secret = say("The total of {crews}.", crews=rules.crews(hiding)) if hiding else ""
        yield name, aloud, secret if aloud else say("Your total.")


def announcements(rules: Description) -> Iterator[tuple[str, str, str]]:
    """A row for each kind of step: its name, what all hear, and what stays secret."""
    teams = rules.mode.teams
    systems = [
        system for team in teams for system in team.systems if not rules.mode.is_idle(system)
    ]
    yield (
        say("A move"),
        say("The heading."),
        say("What you mark, and what a marked cell does to you."),
    )
    yield _surfacing_call(rules)
    kinds: dict[object, list[System]] = {}
    for system in systems:
        key = system.action, system.answers, system.kinds, tuple(rules.blind_spots(system))
        kinds.setdefault(key, []).append(system)
    for alike in kinds.values():
        names = joined((rules.systems[id] for id in dict.fromkeys(s.id for s in alike)), ", ")
        yield names, joined(_announced(rules, alike)), _secret(rules.mode, alike[0])
    if any(map(_lays_mines, teams)):
        yield say("Setting off a mine"), action_words("strike").announced, ""
    if any(system.aim for system in systems):
        reports = say(
            "Each boat says direct hit, indirect hit or miss; the attacker only if hit. "
            "Owners name each further mine that goes off, and its cell."
        )
        destroyed: str = say("Which of your mines were destroyed.")
        if not any(map(_lays_mines, teams)):
            reports = say(
                "Each boat says direct hit, indirect hit or miss; the attacker only if hit."
            )
            destroyed = ""
        yield say("After a blast"), reports, destroyed
    yield say("Damage"), say("Your new total, whenever it changes."), say("The cause.")
    yield from _track_calls(rules)
    if rules.events:
        yield (
            say("Special rules"),
            say("What a rule tells you to announce."),
            say("Which rule it was."),
        )
    if rules.decks or any(event.is_of_the_sea for event in rules.mode.events):
        yield say("The sea"), say("Its events, its rolls, and each card that is drawn."), ""

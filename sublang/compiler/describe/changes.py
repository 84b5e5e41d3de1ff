"""What differs between the rules of two teams, in the language's own words."""

from collections.abc import Iterator, Sequence

from sublang.compiler.language.parameter import Parameter, applies
from sublang.compiler.resolve.parameter_blocks import RECORDS, Record, rows_in, used_rows
from sublang.compiler.resolve.scenario import PrintedSystems
from sublang.rules.model.event_rules import Condition, Deck, Effect, EventRule, Trigger
from sublang.rules.model.scenario import (
    After,
    Departure,
    Have,
    LoseAt,
    Mode,
    Reach,
    System,
    Team,
    Victory,
)

Words = tuple[str, ...]


def team_changes(
    old_mode: Mode, old: Team, new_mode: Mode, new: Team, printed: PrintedSystems
) -> Iterator[Departure]:
    """The departures of a new team's rules from an old one's.

    A system that is newly switched on is compared with its `printed` version, if it has one.
    """
    before, after = _settings(old_mode, old), _settings(new_mode, new)
    for key in {**before, **after}:
        # Swapping and the sheet's lines go without saying once the choice or the sheet is gone.
        if key in before and key in after and _differs(key[1], before[key], after[key]):
            yield Departure(key[0], None, None, key[1], before[key], after[key])
    in_both = set(old_mode.system_ids).intersection(new_mode.system_ids)
    old_systems = {system.id: system for system in old.systems}
    for system in new.systems:
        if (was := old_systems.pop(system.id, None)) is None:
            yield Departure("system", system.id, system.title, "enabled", ("no",), ("yes",))
            was = printed.get(system.id, {}).get(old_mode.id, system)
        if was != system:
            used = [*used_rows(was), *used_rows(system)]
            before_words, after_words = (system_words(s, in_both, used) for s in (was, system))
            for name in {**before_words, **after_words}:
                values = before_words.get(name, ()), after_words.get(name, ())
                if _differs(name, *values):
                    yield Departure("system", system.id, system.title, name, *values)
    for system in old_systems.values():
        if system.role != "upgrade" or new.equipment.policy == "any":
            yield Departure("system", system.id, system.title, "enabled", ("yes",), ("no",))


def record_words(record: Record, among: set[str] | None = None) -> dict[str, Words]:
    """Each parameter as a designer would write it; lists of systems only with ids `among`."""
    words: dict[str, Words] = {}
    for field, row in rows_in(record).items():
        value = getattr(record, field)
        if isinstance(value, tuple):
            is_whole = among is None or row.refers_to != "system"
            listed = tuple(str(v) for v in value if is_whole or v in (among or ()))
            words[row.name] = listed or (row.empty_word,)
        elif value is None:
            words[row.name] = (row.empty_word,)
        else:
            words[row.name] = (_word(value),)
    return words


def system_words(
    system: System, among: set[str] | None = None, also: Sequence[Parameter] = ()
) -> dict[str, Words]:
    """A system's parameters as a designer would write them, if they apply to its aim.

    One with `when_used` is listed only if the system uses it or it is in `also`.
    """
    words = record_words(system, among)
    if system.aim_marker:
        words["aim"] = ("marker", system.aim_marker)
    rows = (row for row in rows_in(system).values() if applies(row, system.action, system.aim))
    used = {row.name for row in (*used_rows(system), *also)}
    return {row.name: words[row.name] for row in rows if row.name in used or not row.when_used}


def victory_line(mode: Mode, team: Team, line: Victory) -> str:
    """A victory line as it is written in a source."""
    if isinstance(line, Reach):
        return f"reach {line.marker}" + " surfaced" * line.surfaced
    if isinstance(line, After):
        clock = f"{line.minutes} minutes" if line.turns is None else f"{line.turns} turns"
        return " ".join(filter(None, ["after", clock, line.outcome, line.track]))
    if isinstance(line, Have):
        return f"have {line.track} {line.amount}"
    if isinstance(line, LoseAt):
        return f"lose-at {line.track} {line.amount}"
    enemies = tuple(enemy.id for enemy in mode.enemies(team))
    return "sink all" if line.teams == enemies else f"sink {' '.join(line.teams)}"


def event_lines(event: EventRule | Deck) -> Iterator[str]:
    """The rules of an event or a deck as source text, with copies of systems spelled out."""
    if isinstance(event, EventRule) and event.is_of_the_sea:
        yield "happens-to sea"
    for when in event.when:
        names = when.marker or when.deck, *(when.systems or ())
        yield _line("when", *when.kind.split("-"), *names, _time(when))
    yield from map(body_line, event.body if isinstance(event, EventRule) else ())


def _time(line: Trigger | Condition) -> str | None:
    return (
        f"{line.turns} turns" if line.turns else f"{line.minutes} minutes" if line.minutes else None
    )


def body_line(line: Condition | Effect) -> str:
    if isinstance(line, Effect):
        return _effect_line(line)
    amount = line.amount if "amount" in line.traits.fields else None
    opening = "unless" if line.unless else "if"
    names = line.marker, line.other_marker, *line.teams, line.track
    return _line(opening, line.kind, *names, amount, _time(line))


def _effect_line(effect: Effect) -> str:
    return _line(
        "attacker" if effect.attacker else None,
        effect.traits.keyword or effect.kind,
        effect.track or effect.system or effect.symbol_kind or effect.marker or effect.reveals,
        effect.direction or effect.traits.link,
        effect.other_marker,
        effect.traits.last_word if effect.amount is None else effect.amount,
    )


def _line(*words: object) -> str:
    return " ".join(str(word) for word in words if word is not None)


def _differs(parameter: str, before: Words, after: Words) -> bool:
    """Whether a parameter's values differ. Order counts only in a panel and in a cost."""
    if before == after or parameter.startswith(("panel", "costs")):
        return before != after
    old, new = (sorted(sorted(line.split()) for line in side) for side in (before, after))
    return old != new


def _word(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _listed(items: Iterator[str] | Words) -> Words:
    return tuple(items) or ("none",)


def _settings(mode: Mode, team: Team) -> dict[tuple[str, str], Words]:
    equipment = team.equipment
    named = equipment.options if equipment.policy in ("choice", "imposed") else ()
    settings = {
        ("team", "hull"): (_word(team.hull),),
        ("team", "start"): (team.start_marker or "any",),
        ("team", "allies"): _listed(team.allies),
        ("team", "equipment"): (equipment.policy, *named, *["optional"] * equipment.optional),
        ("team", "victory"): _listed(victory_line(mode, team, line) for line in team.victory),
        ("team", "engineer"): (_word(team.engineer is not None),),
    }
    for record in (team.surfacing, mode.movement):
        block = RECORDS[type(record)]
        settings |= {(block, name): words for name, words in record_words(record).items()}
    free_turns = settings.pop(("surfacing", "free-turns"))
    if team.surfacing.free_turns is not None:
        settings["surfacing", "free-turns"] = free_turns
    if equipment.policy in ("any", "choice"):
        settings["team", "swap"] = (_word(equipment.swap),)
    if team.engineer:
        for panel in team.engineer.panels:
            kinds = tuple(symbol.kind for symbol in panel.symbols)
            settings["engineer", f"panel {panel.direction}"] = kinds
        settings["engineer", "circuit"] = _listed(" ".join(ids) for ids in team.engineer.circuits)
    return settings

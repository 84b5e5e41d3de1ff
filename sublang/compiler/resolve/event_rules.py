"""Merged `event` blocks to the events of one mode, and what can be wrong with them."""

from collections.abc import Collection, Iterator, Sequence

from sublang.base.diagnostics import Diagnostic
from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.compiler.language.event_lines import EventLine
from sublang.compiler.language.parameter import REFERENCES
from sublang.compiler.resolve.merging import INAPPLICABLE_PARAMETER
from sublang.compiler.resolve.origins import EventPlaces, Origins
from sublang.compiler.resolve.rules import Merged, Rules
from sublang.compiler.resolve.systems import MISSING_PARAMETER, list_mistakes
from sublang.rules.model.event_rules import Condition, Effect, EventRule, Trigger
from sublang.rules.model.event_traits import HITS
from sublang.rules.model.vocabulary import REAL_TIME


def build_events(mode: str, in_play: Sequence[str], origins: Origins) -> Iterator[EventRule]:
    """The enabled events that have a `when` for this mode. Their places go to `origins`."""
    rules = origins.rules[mode, None]
    for name, event in rules.events.items():
        when = [line for line in _lines(event, "when") if _counts_in(mode, line)]
        if not (event["enabled"] and when and event.opener):
            continue
        body = _lines(event, "body")
        places = (tuple(line.place for line in lines) for lines in (when, body))
        origins.events[mode, name] = EventPlaces(event.opener, *places)
        triggers = tuple(_trigger(line, rules, in_play) for line in when)
        yield EventRule(name, *event.texts, triggers, tuple(_body_line(x, rules) for x in body))


def _lines(event: Merged, name: str) -> tuple[EventLine, ...]:
    return tuple(event.settings[name].value) if name in event.settings else ()


def _counts_in(mode: str, line: EventLine) -> bool:
    assert isinstance(line.value, Trigger)
    return (line.value.turns if mode == REAL_TIME else line.value.minutes) is None


def _trigger(line: EventLine, rules: Rules, in_play: Sequence[str]) -> Trigger:
    trigger = line.value
    assert isinstance(trigger, Trigger)
    if trigger.systems is None:
        return trigger
    return trigger._replace(systems=rules.covered(trigger.systems, in_play))


def _body_line(line: EventLine, rules: Rules) -> Condition | Effect:
    value = line.value
    assert not isinstance(value, Trigger)
    if isinstance(value, Effect) and (system := rules.system(value.system or "")):
        return value._replace(system=system.id)
    return value


def event_mistakes(rules: Rules, teams: Sequence[str], origins: Origins) -> Iterator[Diagnostic]:
    known: dict[str, Collection[str]]
    known = {"marker": rules.markers, "track": rules.tracks, "team": teams}
    for event in rules.events.values():
        for line in (*_lines(event, "when"), *_lines(event, "body")):
            if line.value.kind in HITS:
                yield from list_mistakes("hit", [name.place for name in line.names], rules, origins)
                continue
            for terminal, word, place in line.names:
                if (kind := REFERENCES[terminal]) != "system":
                    yield from origins.require(kind, [place], known[kind], "event")
                elif not rules.system(word):
                    yield from origins.require(kind, [place], rules.systems, "event")
        if not (event.doubtful or origins.doubted()):
            yield from _lacking_trigger(event)


def _lacking_trigger(event: Merged) -> Iterator[Diagnostic]:
    assert event.opener
    kinds = {line.value.kind for line in _lines(event, "when")}
    if not kinds:
        message = say("{name} needs a 'when' line, or it never happens", name=quote(event.id))
        help = say("add {lines}", lines=f"'{event.table['when'].synopsis}'")
        yield MISSING_PARAMETER.at(event.opener.location, message, help)
    for line in _lines(event, "body") if kinds and HITS.isdisjoint(kinds) else ():
        if isinstance(line.value, Effect) and line.value.attacker:
            message = say("there is an attacker only in an event with 'when hit'")
            help = say("add 'when hit', or remove the word 'attacker'")
            yield INAPPLICABLE_PARAMETER.at(line.place.statement.locate(), message, help)

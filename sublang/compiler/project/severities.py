"""What becomes of a finding: a pack's severities, `allow`, and the cap on one file."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, starmap

from sublang.base import limits
from sublang.base.diagnostics import Diagnostic, Level, Related, as_one, declare, fix_of, has_errors
from sublang.base.text.messages import say, say_count
from sublang.base.text.phrases import nearest, quote
from sublang.compiler.checks.discovery import all_checks, check_called
from sublang.compiler.language.layer import Allow, Layer, Place
from sublang.compiler.resolve.origins import UNKNOWN_MARKER, UNKNOWN_SYSTEM, UNKNOWN_TEAM
from sublang.compiler.syntax.refusals import LIMIT_EXCEEDED

_UNDECLARED = (UNKNOWN_MARKER.name, UNKNOWN_SYSTEM.name, UNKNOWN_TEAM.name)
_MOST_RELATED = 8
_GRAVITY = {"error": 0, "warning": 1, "hint": 2}

UNKNOWN_CHECK = declare(
    "unknown-check",
    "warning",
    say("'allow' or 'severity' names a check that does not exist."),
    why=say(
        "It has no effect. It is only a warning because the check may be from a newer sublang."
    ),
    bad="allow dead-ends",
    good="allow dead-end",
)
UNUSED_ALLOW = declare(
    "unused-allow",
    "warning",
    say("An 'allow' silences nothing."),
    why=say("It would hide the next real mistake of that kind. An error can never be allowed."),
    bad="map {\n  size 10x10\n  allow disconnected-water\n}",
    good="map {\n  size 10x10\n  island B1 A2\n  allow disconnected-water\n}",
)


def unknown_check(place: Place) -> Iterator[Diagnostic]:
    if not check_called(place.word):
        message = say("there is no check called {name}", name=quote(place.first.text))
        if nearest(place.word, tuple(all_checks())):
            yield UNKNOWN_CHECK.unknown(place.location, message, place.word, all_checks())
        else:
            yield UNKNOWN_CHECK.at(place.location, message, say("'sublang explain' lists them"))


class Judge:
    """Applies severities and `allow` to the findings for one file, the last of `layers`."""

    def __init__(self, layers: Sequence[Layer], levels: Mapping[str, Level]) -> None:
        self.own, self.levels = layers[-1], levels
        # By check, and then by scope: a repeat in the same scope counts as unused.
        self.allows: dict[str, dict[object, Allow]] = {}
        for allow in (allow for layer in layers for allow in layer.allows):
            scope = allow.place.path, allow.first_line, allow.last_line
            self.allows.setdefault(allow.place.word, {}).setdefault(scope, allow)
        self.used: set[Allow] = set()

    def judge(self, findings: Iterable[Diagnostic]) -> list[Diagnostic]:
        unknown = (found for allow in self.own.allows for found in unknown_check(allow.place))
        kept = list(self.sift([*findings, *unknown]))
        return [*kept, *self.sift(self.unused(checks_ran=not has_errors(kept)))]

    def sift(self, findings: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
        # Each mode and team finds a mistake again, and at the same place.
        alike: dict[object, list[Diagnostic]] = {}
        for found in findings:
            alike.setdefault((found.check, found.location), []).append(found)
        for found in starmap(as_one, alike.values()):
            level = self.levels.get(found.check, found.severity)
            candidates = self.allows.get(found.check, {}).values() if level != "error" else ()
            allows = [allow for allow in candidates if self.covers(allow, found)]
            self.used.update(allows)
            if level != "off" and not allows:
                yield found if level == found.severity else replace(found, severity=level)

    def covers(self, allow: Allow, found: Diagnostic) -> bool:
        if allow.last_line is None:
            return allow.place.path in (found.path, self.own.path)
        return allow.place.path == found.path and allow.first_line <= found.line <= allow.last_line

    def unused(self, *, checks_ran: bool) -> Iterator[Diagnostic]:
        for allow in self.own.allows:
            check = check_called(allow.place.word)
            if check is None or check is UNUSED_ALLOW or allow in self.used:
                continue
            level, location = self.levels.get(check.name, check.level), allow.place.location
            if level == "error":
                message = say("'{check}' is an error, and cannot be allowed")
                if check.level != level:
                    message = say("'{check}' is an error in this pack, and cannot be allowed")
            elif level == "off" or not checks_ran:
                continue
            elif allow.last_line is None:
                message = say("nothing in this file sets off '{check}'")
            else:
                message = say("nothing in this block sets off '{check}'")
            yield UNUSED_ALLOW.at(location, message.fill(check=check.name), say("remove it"))


def in_order(findings: Iterable[Diagnostic]) -> list[Diagnostic]:
    return sorted(findings, key=lambda found: (found.path, found.line, found.column, found.check))


def once_for_each_name(findings: Iterable[Diagnostic]) -> list[Diagnostic]:
    """The findings, with all uses of one undeclared name merged. Likely slips stay apart."""
    uses: dict[object, list[Diagnostic]] = {}
    for index, found in enumerate(findings):
        is_undeclared = found.check in _UNDECLARED and not fix_of(found)
        key = (found.path, found.message.lower()) if is_undeclared else index
        uses.setdefault(key, []).append(found)
    return [_with_other_uses(*each) for each in uses.values()]


def _with_other_uses(first: Diagnostic, *others: Diagnostic) -> Diagnostic:
    related = [Related(say("also used here"), each.location) for each in others[:_MOST_RELATED]]
    return replace(first, related=(*first.related, *related)) if others else first


def capped(findings: Iterable[Diagnostic]) -> list[Diagnostic]:
    """The findings in order: the gravest of each file up to the limit, then a count of the rest."""
    shown: list[Diagnostic] = []
    for _, group in groupby(in_order(findings), lambda found: found.path):
        gravest = sorted(group, key=lambda found: _GRAVITY[found.severity])
        shown += in_order(gravest[: limits.DIAGNOSTICS_PER_FILE])
        if rest := gravest[limits.DIAGNOSTICS_PER_FILE :]:
            message = say_count(
                "{n:,} more finding in this file, from here on",
                "{n:,} more findings in this file, from here on",
                len(rest),
            )
            help = say("mend those above and check again")
            count = LIMIT_EXCEEDED.at(rest[0].location, message, help)
            shown.append(replace(count, severity=rest[0].severity))
    return shown

"""The tracks of one mode's teams, and whether those that are shared agree."""

from collections.abc import Iterator, Sequence

from sublang.base.diagnostics import Diagnostic
from sublang.base.text.messages import say
from sublang.base.text.phrases import quote
from sublang.compiler.language.arguments import INVALID_VALUE
from sublang.compiler.resolve.origins import Origins
from sublang.compiler.resolve.rules import Rules
from sublang.rules.model.event_rules import Track
from sublang.rules.model.scenario import Team, sharing_conflicts


def build_tracks(
    mode: str, rules: Rules, origins: Origins, found: list[Diagnostic]
) -> Iterator[Track]:
    """A team's tracks. A `team` block may change one, but defines none."""
    defined = origins.rules[mode, None].tracks
    openers = (track.opener for track in rules.tracks.values() if track.opener)
    found += origins.require("track", openers, defined, "track")
    for name in filter(rules.tracks.get, defined):
        track = rules.tracks[name]
        most, start, settings = track["max"], track["start"], track.settings
        if start > most and not track.doubtful:
            blamed = origins.latest(settings["start"], settings.get("max"))
            message = say("the start of {start} is more than the max of {most}")
            message = message.fill(start=start, most=most)
            help = say("lower 'start' or raise 'max'")
            found.append(INVALID_VALUE.at(blamed.place.location, message, help))
            origins.doubts.add("track")
        if track["secret"] and track["shared"] == "all":
            blamed = origins.latest(settings["secret"], settings["shared"])
            message = say("a track that all share is never secret")
            help = say("write 'secret no', or 'shared side'")
            found.append(INVALID_VALUE.at(blamed.place.location, message, help))
            origins.doubts.add("track")
        yield Track(name, *track.texts, most, start, track["secret"], track["shared"])


def sharing_mistakes(mode: str, teams: Sequence[Team], origins: Origins) -> Iterator[Diagnostic]:
    for track, parameter, pair in sharing_conflicts(teams):
        settings = (
            origins.rules[mode, each].tracks[track].settings.get(parameter) for each in pair
        )
        message = say("the teams that share {track} differ in its '{parameter}'")
        message = message.fill(track=quote(track), parameter=parameter)
        help = say("say it once, outside any 'team' block")
        yield INVALID_VALUE.at(origins.latest(*settings).place.location, message, help)
        origins.doubts.add("track")

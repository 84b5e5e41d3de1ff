"""Fitting the ways to win to a game that becomes a mission, or gets enemies again."""

from collections.abc import Collection, Iterator, Sequence

from sublang.base.text.messages import Message, say
from sublang.tools.edits import victory
from sublang.tools.edits.lists import Change
from sublang.tools.edits.scopes import Scope, team_ids
from sublang.tools.edits.source import Declined, Source
from sublang.tools.edits.victory import SINK_ALL, only_mode
from sublang.tools.queries.statement_menus import Words

# A mission needs a goal from the first moment, and this one needs no marker and no track.
_SURVIVING = (("after", "30", "turns", "win"), ("after", "20", "minutes", "win"))


def mission_modes(source: Source) -> set[str]:
    return {mode.id for mode in source.resolved.scenario.modes if mode.is_mission}


def as_mission(source: Source, modes: set[str], without: str = "") -> tuple[Source, list[Message]]:
    """The source with goals that need no enemy in these modes, and sentences that tell of it.

    The team `without` is about to go, so its goals do not count.
    """
    teams = {*team_ids(source)} - {without}
    served = {scope: _modes_served(source, scope, teams) for scope in _scopes(source, modes)}
    told = [say("The game becomes a mission, which has no enemy to sink.")] * bool(modes)
    hopeless = modes - {
        mode for scope in served for mode in served[scope] if _wins(source, Scope(mode, scope.team))
    }
    if hopeless:
        told.append(say("For now it is won by surviving. Change that under Rules › Victory."))
    for scope in filter(served.get, served):
        needy = hopeless & served[scope]
        old = victory.in_force(source, scope)
        kept = [
            _ending_in("win" if only_mode(words) in needy else "lose", words, instead_of={"draw"})
            for words in old
            if words[0] != "sink"
        ]
        untimed = needy.difference(map(only_mode, kept))
        clocks = [words for words in _SURVIVING if only_mode(words) in untimed]
        source = _with_goals(source, scope, [*kept, *clocks])
    return source, told


def with_enemies(source: Source, modes: set[str], *, drop_settings: bool) -> Source:
    """The source with goals that suit several sides in these modes.

    Declines if a way to lose by a track would go, unless `drop_settings`.
    """
    for scope in list(_scopes(source, modes)):
        old = victory.in_force(source, scope)
        if not drop_settings and any(words[0] == "lose-at" for words in old):
            raise Declined("drops-settings", say("the ways to lose the mission"))
        stopgaps = _SURVIVING if {*old} <= {*_SURVIVING} else ()
        kept = (words for words in old if words[0] != "lose-at" and words not in stopgaps)
        # A clock by which all teams win is a draw among enemies.
        outcomes = {"lose"} if scope.team else {"lose", "win"}
        lines = [_ending_in("draw", words, instead_of=outcomes) for words in kept]
        sinking = [] if any(words[0] == "sink" for words in lines) else [SINK_ALL]
        source = _with_goals(source, scope, [*lines, *sinking])
    return source


def _ending_in(outcome: str, words: Words, instead_of: set[str]) -> Words:
    """A goal, with another outcome if it is a clock that has one of these."""
    return (*words[:3], outcome) if words[0] == "after" and words[3] in instead_of else words


def _wins(source: Source, scope: Scope) -> bool:
    """Whether a scope has a way to win that needs no enemy."""
    return bool(victory.notes(source, scope)) or any(
        words[3] not in ("draw", "lose") if words[0] == "after" else words[0] in ("reach", "have")
        for words in victory.in_force(source, scope)
    )


def _scopes(source: Source, modes: set[str]) -> Iterator[Scope]:
    """A scope for each list of goals in these modes: that for all teams, and each team's own."""
    for team in ("", *team_ids(source)):
        for part in victory.parts(source, Scope(None, team)):
            each_mode = part.by_mode(source)
            chosen = [each for each in each_mode if each.mode in modes]
            whole = [part] if chosen == each_mode else chosen
            yield from (each for each in whole if not team or victory.has_its_own(source, each))


def _modes_served(source: Source, scope: Scope, teams: Collection[str]) -> set[str]:
    """The modes in which one of these teams has the scope's goals."""
    return {
        str(each.mode)
        for each in scope.by_mode(source)
        for team in teams
        if scope.team == (team if victory.has_its_own(source, each._replace(team=team)) else "")
    }


def _with_goals(source: Source, scope: Scope, wanted: Sequence[Words]) -> Source:
    """The source with these goals. They are changed line by line, so that comments stay."""
    for words in victory.in_force(source, scope):
        if words not in wanted:
            at = victory.in_force(source, scope).index(words)
            heir = next((new for new in wanted if victory.topic(new) == victory.topic(words)), None)
            source = victory.change_goals(source, scope, Change(at, heir))
    for words in wanted:
        if words not in victory.in_force(source, scope):
            source = victory.change_goals(source, scope, Change(words=words))
    return source

"""What a challenge returns. `telling` has the sentences for it."""

from typing import NamedTuple

from sublang.host.crews.plans import Plan
from sublang.tools.playtest.series import Series
from sublang.tools.playtest.shares import Share
from sublang.tools.playtest.tally import Tally


class Finding(NamedTuple):
    """A plan that is worth telling, with its games against veterans on fresh seeds."""

    teams: tuple[str, ...]  # Those that can follow it, being alike. The first did in the series.
    plan: Plan
    share: Share  # Of all games, those that its side won.
    series: Series
    game: int  # The index of the series' game to replay: the first that it won, if any.
    is_best: bool  # Whether the teams follow it in the best play.


class ForcedWin(NamedTuple):
    """A short line that won against every defence that was found."""

    teams: tuple[str, ...]  # Those that have it. The first played it in the series.
    plan: Plan  # The line is its `starts` and its `opening`.
    turns: int
    needs_first_move: bool
    series: Series
    game: int  # The index of the series' game to replay.


class Challenge(NamedTuple):
    series: Series  # The best plans against each other, on fresh seeds.
    tally: Tally
    findings: list[Finding]
    forced_wins: list[ForcedWin]
    never_moving: tuple[str, ...]  # The teams whose best plan is never to move.

"""Phrases that several parts of the report share, and the shape of a section."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from sublang.base.text.messages import Message, joined, say, say_count
from sublang.tools.playtest.plays import Play
from sublang.tools.playtest.shares import Share


class Row(NamedTuple):
    label: str
    figure: Message
    size: float  # From 0 to 1.
    interval: tuple[float, float] | None = None
    expected: float | None = None


class Section(NamedTuple):
    id: str
    title: Message
    verdict: Message | None
    rows: Sequence[Row] = ()
    notes: Sequence[Message] = ()
    findings: Sequence[Message] = ()  # They stand right below the verdict.


def played_by(play: Play) -> Message:
    games, skill = play.games, play.series.skill
    if play.series.purpose == "best-play":
        return say_count("{n:,} game with the best plans", "{n:,} games with the best plans", games)
    if len(set(play.series.seats)) > 1:
        return say_count("{n:,} game by unequal crews", "{n:,} games by unequal crews", games)
    match skill:
        case "veteran":
            return say_count("{n:,} game by veterans", "{n:,} games by veterans", games)
        case "ace":
            return say_count("{n:,} game by aces", "{n:,} games by aces", games)
        case "table":
            return say_count(
                "{n:,} game by crews that mishear", "{n:,} games by crews that mishear", games
            )
        case "novice":
            return say_count("{n:,} game by novices", "{n:,} games by novices", games)
        case "random":
            return say_count("{n:,} game of random moves", "{n:,} games of random moves", games)
        case _:
            assert_never(skill)


def percent(value: float | None) -> Message:
    return joined(["–"]) if value is None else say("{percent:.0%}", percent=value)


def with_interval(share: Share) -> Message:
    if share.value is None:
        return percent(None)
    low, high = share.interval()
    low, high = min(low, 0.99), max(high, 0.01)  # Or rounding would claim a certainty.
    return say("{share:.0%} ({low:.0%} to {high:.0%})", share=share.value, low=low, high=high)


def share_row(label: str, share: Share, expected: float | None) -> Row:
    return Row(label, with_interval(share), share.value or 0, share.interval(), expected)

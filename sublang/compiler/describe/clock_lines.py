"""A victory's `after` line as a sentence."""

from sublang.base.text.messages import Message, say_count
from sublang.rules.model.cues import time_of
from sublang.rules.model.scenario import After, LoseAt, Mode, Victory

_AFTER_TURNS = {
    "win": say_count(
        "After {n:,} round, this crew wins.", "After {n:,} rounds, this crew wins.", 0
    ),
    "draw": say_count(
        "After {n:,} round, the game is a draw.",
        "After {n:,} rounds, the game is a draw.",
        0,
    ),
    "least-damage": say_count(
        "After {n:,} round, the least damaged boat wins.",
        "After {n:,} rounds, the least damaged boat wins.",
        0,
    ),
    "most": say_count(
        "After {n:,} round, the boat with most on “{track}” wins.",
        "After {n:,} rounds, the boat with most on “{track}” wins.",
        0,
    ),
    "lose": say_count(
        "After {n:,} round, the mission is lost.", "After {n:,} rounds, the mission is lost.", 0
    ),
}
_AFTER_MINUTES = {
    "win": say_count(
        "After {n:,} minute, this crew wins.", "After {n:,} minutes, this crew wins.", 0
    ),
    "draw": say_count(
        "After {n:,} minute, the game is a draw.", "After {n:,} minutes, the game is a draw.", 0
    ),
    "least-damage": say_count(
        "After {n:,} minute, the least damaged boat wins.",
        "After {n:,} minutes, the least damaged boat wins.",
        0,
    ),
    "most": say_count(
        "After {n:,} minute, the boat with most on “{track}” wins.",
        "After {n:,} minutes, the boat with most on “{track}” wins.",
        0,
    ),
    "lose": say_count(
        "After {n:,} minute, the mission is lost.", "After {n:,} minutes, the mission is lost.", 0
    ),
}


def outcome_in(mode: Mode, line: After) -> str:
    """What the line comes to. A mission's one side has no draw, and nobody to be compared with."""
    if not mode.is_mission:
        return line.outcome
    return "lose" if line.outcome in ("draw", "lose") else "win"


def is_loss(mode: Mode, line: Victory) -> bool:
    return outcome_in(mode, line) == "lose" if isinstance(line, After) else isinstance(line, LoseAt)


def clock_line(mode: Mode, line: After, track: str) -> Message:
    sentences = _AFTER_MINUTES if line.turns is None else _AFTER_TURNS
    return sentences[outcome_in(mode, line)].fill(n=time_of(line), track=track)

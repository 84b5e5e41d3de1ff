"""How strong the crews are, and what a game costs."""

import sys
import time
from itertools import product
from math import sqrt

from timing import ROOT, row

GAMES = 400
DUELS = {"games": 1000, "first_seed": 100_000}  # The ace was tuned on lower seeds.
CROWD = (
    "map {\n size 64x64\n sector-size 8x8\n island C3..E9 T20..Z22 AK40..AM55 BA5..BF7\n}",
    "teams yellow blue green red black white pink grey",
)


def run():
    sys.path.append(str(ROOT / "tests"))
    from host.crews.arena import (
        ADVANTAGES,
        GOALS,
        MODES,
        UPGRADES,
        fighter,
        mode_of,
        play,
        series,
        shipped,
        wide_duel,
        with_upgrade,
    )
    from host.crews.rivals import STYLES

    def share(what, mode, skills, target, used=None, games=GAMES, first_seed=0):
        played = series(mode, skills, games, first_seed)
        margin = 1.96 * sqrt(played.share * (1 - played.share) / played.decided)
        what += f", used {played.uses[used] / games:.1f} times a game" if used else ""
        row(what, f"{played.share:.0%} ± {margin:.0%}", target)

    classic = mode_of()
    share("novice against random", classic, ["novice", "random"], "at least 98%")
    share("veteran against novice", classic, ["veteran", "novice"], "at least 70%")
    for style in STYLES:
        share(f"veteran against a plain crew, {style}", classic, ["veteran", style], "at least 65%")
    started = time.process_time()
    share("veteran against veteran", classic, ["veteran"], "50%")
    row("veteran games a second of CPU time", f"{GAMES / (time.process_time() - started):.0f}")
    veterans = time.process_time() - started
    share("ace against veteran", classic, ["ace", "veteran"], "at least 62%", **DUELS)
    share("the same in real time, on 15x15", wide_duel(), ["ace", "veteran"], "above 50%", **DUELS)
    share("table against veteran", classic, ["table", "veteran"], "below 50%")
    started = time.process_time()
    share("ace against ace", classic, ["ace"], "50%")
    cost = (time.process_time() - started) / veterans
    row("a game of aces, in games of veterans", f"{cost:.1f}", "at most 3")
    for name, mode in product(GOALS, MODES):
        played = series(shipped(name, mode), ["ace", "veteran"], GAMES // 4)
        row(f"{name}, {mode}: ace against veteran", f"{played.share:.0%}", "at least 50%")
    for name, line in ADVANTAGES.items():
        share(f"with {name}", mode_of(line), ["veteran"], "above 50%")
    for name in UPGRADES:
        share(f"{name} against none", with_upgrade(name), ["veteran"], "at least 50%", name)
    for name in GOALS:
        mode = shipped(name)
        share(
            f"{name}: against one that ignores the goal", mode, ["veteran", fighter], "at least 80%"
        )
        by_goal = series(mode, ["veteran"], GAMES).by_goal / GAMES
        row(f"{name}: veterans' games won by the goal", f"{by_goal:.0%}", "above 50%")
    share(
        "family: veteran against novice",
        mode_of(rules="family"),
        ["veteran", "novice"],
        "at least 65%",
    )
    crowd, started = mode_of(*CROWD, rules="upgrade-one"), time.process_time()
    rounds = play(crowd, ["veteran"], seed=0).round
    each = (time.process_time() - started) / rounds
    row("a round of eight veterans on 64x64", f"{each * 1000:.0f} ms", "under 100")

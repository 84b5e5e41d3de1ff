"""The flaws that a mode's games show, and the one verdict that follows from them."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple, get_args

from sublang.host.crews.gaps import UnplayedRule, unplayed_rules
from sublang.tools.playtest.challenge.findings import ForcedWin
from sublang.tools.playtest.plays import Game, Measure, Play
from sublang.tools.playtest.results import Results
from sublang.tools.playtest.tally import IDLE, OPENER_LOST, OPENER_WON, UNFINISHED

Verdict = Literal["alike", "even", "uneven", "unclear", "undecided", "mission"]
# The gravest first.
Kind = Literal[
    "forced-win",
    "seat",
    "turn-order",
    "best-plan",
    "stalemate",
    "unplayed-rule",
    "hearing",
    "idle-ending",
]
KINDS: tuple[Kind, ...] = get_args(Kind)
UNFAIR, FAILING, SERIOUS = KINDS[:4], KINDS[:5], KINDS[:6]
_TELLING_GAMES = 30  # If none of so many is won, surely under a tenth of all are.


class Flaw(NamedTuple):
    kind: Kind
    teams: tuple[str, ...]
    play: Play  # The series that shows it.
    game: Game  # To replay.
    # None for a stalemate in which never moving is the best plan.
    evidence: Measure | ForcedWin | UnplayedRule | None


class Judgement:
    def __init__(self, results: Results) -> None:
        self.results = results
        self._everyone = tuple(team.id for team in results.mode.teams)
        self.flaws = sorted(self._flaws(), key=lambda flaw: KINDS.index(flaw.kind))
        if not self._may_be_unfair:
            self.flaws = [flaw for flaw in self.flaws if flaw.kind not in UNFAIR]

    @property
    def _may_be_unfair(self) -> bool:
        """Whether more than repeated games speak against it. People would leave a losing line."""
        plays = filter(None, (self.results.usual, self.results.best))
        shares = (share for play in plays if not play.is_repetitive for share in play.contests)
        return self.has(("forced-win",)) or any(share.breach for share in shares)

    def has(self, kinds: tuple[Kind, ...]) -> bool:
        return any(flaw.kind in kinds for flaw in self.flaws)

    @property
    def is_undecided(self) -> bool:
        """Whether no side won a game: at all, or in enough games of the best play."""
        if self.results.mode.is_mission:
            return not any(x.wins for play in self.results.by_skill for x in play.shares.values())
        deciding = self.results.deciding.tally
        is_telling = deciding.games >= _TELLING_GAMES or not self.results.main.decided
        return is_telling and not deciding.decided

    @property
    def verdict(self) -> Verdict:
        results = self.results
        if self.has(UNFAIR):
            return "uneven"
        if self.is_undecided:
            return "undecided"
        if results.mode.is_mission:
            return "unclear" if self.has(SERIOUS) else "mission"
        play = results.deciding
        is_sure = play.tally.decided and not (play.doubts or play.is_repetitive)
        if self.has(SERIOUS) or not is_sure or results.unchallenged == "unfinished":
            return "unclear"
        return "alike" if results.is_alike else "even"

    @property
    def meets_pack(self) -> bool | None:
        """None where no balance is required, or these games cannot tell."""
        if not self.results.required:
            return None
        if self.has(FAILING) or self.is_undecided:
            return False
        return True if self.verdict in ("alike", "even") else None

    @property
    def is_overruled(self) -> bool:
        """Whether the best play clears a share that the main series has surely out of range."""
        if not (best := self.results.best):
            return False
        pairs = zip(self.results.usual.measures, best.measures, strict=True)
        return any(usual.breach and better.rules_out(usual.breach) for usual, better in pairs)

    @property
    def needs_more_best_play(self) -> bool:
        """Whether further games between the best plans could change the verdict."""
        results, found = self.results, self.results.challenge
        if not (results.best and found) or found.forced_wins or found.never_moving:
            return False
        pairs = zip(results.usual.measures, results.best.measures, strict=True)
        is_flawed = any(best.breach or (usual.breach and best.excess > 0) for usual, best in pairs)
        return bool(results.best.doubts) and not is_flawed

    def _flaws(self) -> Iterator[Flaw]:
        results, usual, best = self.results, self.results.usual, self.results.best
        better = best.seats if best else {}
        standing = [side for side, seat in usual.seats.items() if _stands(seat, better.get(side))]
        yield from self._lopsided("seat", usual, standing)
        if best:
            yield from self._lopsided("best-plan", best, list(results.sides))
        if hearing := results.others.get("hearing"):
            sides = [side for side, seat in usual.seats.items() if not seat.breach]
            yield from self._lopsided("hearing", hearing, sides)
        if usual.contests and (play := self._showing(lambda play: play.opening)):
            game = play.first_with(OPENER_WON if play.opening.breach > 0 else OPENER_LOST)
            yield Flaw("turn-order", self._everyone, play, game, play.opening)
        if found := results.challenge:
            play = results.deciding
            for win in found.forced_wins:
                yield Flaw("forced-win", win.teams, play, Game(win.series, win.game), win)
            if found.never_moving:
                yield Flaw("stalemate", found.never_moving, play, play.first_with(), None)
        if play := self._showing(lambda play: play.unfinished):
            game = play.first_with(UNFINISHED)
            yield Flaw("stalemate", self._everyone, play, game, play.unfinished)
        for rule in unplayed_rules(results.mode):
            yield Flaw("unplayed-rule", rule.teams, usual, usual.first_with(), rule)
        if play := self._showing(lambda play: play.idle):
            yield Flaw("idle-ending", self._everyone, play, play.first_with(IDLE), play.idle)

    def _showing(self, measure: Callable[[Play], Measure]) -> Play | None:
        """The series that has this share surely out of range, the best play before the other."""
        usual, best = self.results.usual, self.results.best
        if best and measure(best).breach:
            return best
        return usual if _stands(measure(usual), measure(best) if best else None) else None

    def _lopsided(self, kind: Kind, play: Play, sides: list[str]) -> Iterator[Flaw]:
        """A flaw for the one of these sides that is furthest out, a favoured one if any is."""
        seats = play.seats
        if outside := [side for side in sides if seats[side].breach]:
            side = max(outside, key=lambda each: (seats[each].breach, seats[each].excess))
            winners = [side] if seats[side].breach > 0 else [each for each in seats if each != side]
            teams = tuple(self.results.sides[side])
            yield Flaw(kind, teams, play, play.first_with(*winners), seats[side])


def _stands(usual: Measure, best: Measure | None) -> bool:
    """Whether a share of the main series is surely out, and the best play does not clear it."""
    return bool(usual.breach) and not (best and best.rules_out(usual.breach))

"""The course of a challenge: plans against veterans, answers to those, and the best play."""

from itertools import product
from math import sqrt
from operator import itemgetter

from sublang.host.crews.caches import sea_of
from sublang.host.crews.plans import Plan
from sublang.host.game.match import Match
from sublang.rules.model.scenario import Mode
from sublang.tools.playtest.challenge import probes
from sublang.tools.playtest.challenge.findings import Challenge, Finding, ForcedWin
from sublang.tools.playtest.challenge.openings import Win, openings_of
from sublang.tools.playtest.challenge.racing import plainness, race
from sublang.tools.playtest.challenge.roles import Role, boat_of
from sublang.tools.playtest.challenge.trials import ACE_COST, Score, Seats, Trials
from sublang.tools.playtest.series import Schedule, Series, seated
from sublang.tools.playtest.shares import Share
from sublang.tools.playtest.tally import OPENER_WON, Tally

_BUDGET = 130  # For each game of the main series, in the costs of `trials`.
_LEAST_BUDGET = 0.6  # Of what the main series cost, where games are long.
# The parts of the budget. The final games get what is left, and at least their own.
_RACES, _CONFIRMING, _ANSWERS, _ACES, _FINAL = 0.2, 0.07, 0.18, 0.2, 0.35
_FEWEST_GAMES = 250  # Of one role, over all parts: with fewer, no plan could stand out.
_GAMES_A_BUDGET = 4  # Short games are not played more often than this, for each main game.

# A plan's gain, in standard errors: to get a longer second look, to be tried by aces, to be told.
_PROMISING, _LIKELY, _SURE = 0.8, 1.5, 2.5
_CARRIES_OVER, _DOUBT = 0.5, 0.12  # Aces gain this part of what veterans do, give or take so much.
_FORCED_GAMES, _PILOT_GAMES = 8, 8
_HIDING_GAMES = (1, 4, 27)  # In stages, since most hiders lose their first game.
_CLEAR_LEAD = 0.1


def expected_games(games: int) -> int:
    """About how many games the challenge plays, after a main series of so many."""
    return games * 3 // 2


def challenge(mode: Mode, main: Series, tally: Tally, dealt: Tally | None) -> Schedule[Challenge]:
    """Looks for each side's best plan, and lets the best plans play each other.

    `tally` is that of the main series, and `dealt` that of the games with upgrades dealt by lot.
    """
    trials = Trials(mode, main.seed)
    if main.seats != (veterans := seated(mode, "veteran")):
        (tally,) = yield trials.series("plan-confirmation", [veterans], main.games / 4)
    return (yield from _Contest(trials, main.games, tally, dealt).run())


class _Contest:
    def __init__(self, trials: Trials, games: int, veterans: Tally, dealt: Tally | None) -> None:
        self._trials, self._mode, self._most_games = trials, trials.mode, games
        self._cost = trials.cost_of_a_game(veterans)
        each = min(max(_BUDGET, _LEAST_BUDGET * self._cost), _GAMES_A_BUDGET * self._cost)
        self._budget = games * each
        self._openings = openings_of(self._mode)
        self._roles = list(self._openings)
        teams = {team.id: team for team in self._mode.teams}
        self._teams = {role: teams[role.teams[0]] for role in self._roles}
        self._probes = {
            role: probes.probes(self._mode, team, self._openings[role], dealt)
            for role, team in self._teams.items()
        }
        self._usual = {role: trials.score(veterans, role) for role in self._roles}
        self._standing = dict.fromkeys(self._roles, Plan())
        # For each role, the plans that aces are to try, with what they gained for veterans.
        self._shortlists = {role: {Plan(): 0.0} for role in self._roles}
        self._findings: dict[tuple[Role, Plan], Finding] = {}
        self._sure: set[tuple[Role, Plan]] = set()
        self._by_aces: dict[Seats, Tally] = {}

    def run(self) -> Schedule[Challenge]:
        for role in self._roles:
            yield from self._beat_veterans(role)
        for role in sorted(self._roles, key=lambda role: self._standing[role] != Plan()):
            yield from self._answer(role)
        yield from self._let_aces_choose()
        for role in self._roles:
            yield from self._hide_if_unbeatable(role)
        forced_wins = []
        for role, (win, _) in self._openings.items():
            if win and (forced := (yield from self._forced(role, win))):
                forced_wins.append(forced)
                if not forced.needs_first_move:
                    self._standing[role] = win.plan
        findings = yield from self._told()
        series, tally = yield from self._best_play()
        for second_look in () if forced_wins else (self._copy_the_leader, self._drop_beaten_plan):
            if better := (yield from second_look(series, tally)):
                series, tally = better
                findings = yield from self._told()
        still = (role for role, plan in self._standing.items() if self._never_moves(plan))
        never_moving = tuple(team for role in still for team in role.teams)
        return Challenge(series, tally, findings, forced_wins, never_moving)

    def _games(self, part: float) -> float:
        """The veterans' games that one role gets of this part of the budget."""
        games = part * self._budget / self._cost / max(len(self._roles), 1.5)
        return max(games, part * min(_FEWEST_GAMES, 2 * self._most_games))

    def _beat_veterans(self, role: Role) -> Schedule[None]:
        trials, promises, usual = self._trials, self._probes[role], self._usual[role]
        best = yield from race(trials, role, {}, promises, self._games(_RACES), self._cost)
        rivals = {best: usual}  # The plans to confirm, each with the score that it must beat.
        # The games with dealt upgrades know more of those than a race can find out.
        if upgrades := [plan for plan in promises if plan == Plan(plan.upgrade)]:
            upgrade = max(upgrades, key=promises.__getitem__)
            if promises[upgrade] > 2 * probes.POSSIBLE and upgrade.upgrade != best.upgrade:
                rivals[upgrade] = usual
        # Veterans may run a loop themselves, so it is told if it does better than an equal share.
        if loop := probes.loop_of(self._mode, self._teams[role]):
            rivals[loop] = min(usual, trials.par(usual.games))
        for plan, rival in rivals.items():
            score = yield from self._confirm(role, plan)
            if _PROMISING < _errors_above(score, rival) <= _SURE:
                score = yield from self._confirm(role, plan, 3)
            if _errors_above(score, rival) > _SURE:
                self._sure.add((role, plan))
            if _errors_above(score, rival) > _LIKELY:
                self._shortlists[role][plan] = score.share - rival.share
        self._standing[role] = max(self._shortlists[role].items(), key=itemgetter(1))[0]

    def _confirm(self, role: Role, plan: Plan, times: int = 1) -> Schedule[Score]:
        """The plan's score against veterans on fresh seeds, which is kept as a finding."""
        trials = self._trials
        seats = trials.seats("veteran", {}, role, plan)
        (series,) = trials.series("plan-confirmation", [seats], times * self._games(_CONFIRMING))
        (tally,) = yield [series]
        trials.pay([tally])
        share, game = Share(tally.results[role.side], tally.games), tally.earliest.get(role.side, 0)
        self._findings[role, plan] = Finding(role.teams, plan, share, series, game, False)
        return trials.score(tally, role)

    def _answer(self, role: Role) -> Schedule[None]:
        """Races the role's plans again, against what its rivals have found, if that is anything."""
        trials, standing, own = self._trials, self._standing, self._standing[role]
        rivals = [
            plan
            for other, plan in standing.items()
            if plan != Plan() and (other.side != role.side or other.teams != other.testers)
        ]
        if not rivals:
            return
        promises, games = dict(self._probes[role]), self._games(_ANSWERS)
        if own.upgrade and not own.opening:  # Its other plans may well want the same upgrade.
            promises = {plan.merged(Plan(own.upgrade)): each for plan, each in promises.items()}
        for plan in rivals:
            copy = probes.borrowed(self._teams[role], plan).merged(Plan(own.upgrade))
            promises[copy] = 2 * probes.POSSIBLE
        promises.pop(own, None)
        best = yield from race(trials, role, standing, promises, games * 2 / 3, self._cost)
        seatings = [trials.seats("veteran", standing, role, plan) for plan in (own, best)]
        tallies = yield trials.series("plan-confirmation", seatings, games / 6)
        trials.pay(tallies)
        before, after = (trials.score(tally, role) for tally in tallies)
        if _errors_above(after, before) > _LIKELY:
            shortlist, standing[role] = self._shortlists[role], best
            shortlist[best] = max(shortlist.get(best, 0), after.share - before.share)

    def _let_aces_choose(self) -> Schedule[None]:
        """Gives each role the best of its shortlist against the others' plans.

        The side that is then behind has the last word, so that a lead has met its best answer.
        """
        choosers = [role for role in self._roles if len(self._shortlists[role]) > 1]
        if not choosers:
            return
        seatings = 1 + sum(len(self._shortlists[role]) - 1 for role in choosers)
        games = self._games(_ACES) * max(len(self._roles), 1.5) / ACE_COST / seatings
        for role in choosers:
            yield from self._choose(role, games)
        tally = self._by_aces.get(self._trials.seats("ace", self._standing), Tally())
        behind = min(self._roles, key=lambda role: self._trials.score(tally, role).share).side
        for role in choosers:
            if role.side == behind:
                yield from self._choose(role, games)

    def _choose(self, role: Role, games: float) -> Schedule[None]:
        trials, shortlist = self._trials, self._shortlists[role]
        seatings = {plan: trials.seats("ace", self._standing, role, plan) for plan in shortlist}
        if new := [seats for seats in seatings.values() if seats not in self._by_aces]:
            tallies = yield trials.series("plan-search", new, games)
            trials.pay(tallies, ACE_COST)
            self._by_aces.update(zip(new, tallies, strict=True))

        def estimate(plan: Plan) -> float:
            """The plan's share for an ace, by the aces' games and by what it did for veterans."""
            mean = sum(score.share for score in scores.values()) / len(scores)
            lead = shortlist[plan] - sum(shortlist.values()) / len(shortlist)
            trust = _DOUBT**2 / (_DOUBT**2 + 2 * scores[plan].variance)
            share = trust * scores[plan].share + (1 - trust) * (mean + _CARRIES_OVER * lead)
            return share - plainness(plan)

        scores = {plan: trials.score(self._by_aces[each], role) for plan, each in seatings.items()}
        self._standing[role] = max(shortlist, key=estimate)

    def _hide_if_unbeatable(self, role: Role) -> Schedule[None]:
        """Has a role that is not clearly ahead lie still, if aces then never beat it.

        Such a plan wins no games, so no race can pick it.
        """
        trials = self._trials
        tally = self._by_aces.get(trials.seats("ace", self._standing))
        score = trials.score(tally, role) if tally else self._usual[role]
        if score.share > trials.par(1).share + _CLEAR_LEAD or self._most_games < sum(_HIDING_GAMES):
            return
        # People would change their plan, and fire blindly at a boat that lies still.
        eager = dict.fromkeys(self._roles, Plan(leanings=("eager",)))
        for plan in filter(self._never_moves, self._probes[role]):
            seatings = (trials.seats("ace", each, role, plan) for each in (eager, self._standing))
            for games, seats in product(_HIDING_GAMES, dict.fromkeys(seatings)):
                (tally,) = yield trials.series("plan-confirmation", [seats], games)
                if tally.decided > tally.results[role.side]:
                    break
            else:
                self._standing[role] = plan
                return

    def _told(self) -> Schedule[list[Finding]]:
        """The plans of the best play, and those that surely beat the veterans' own."""
        for role, plan in self._standing.items():
            if plan != Plan() and (role, plan) not in self._findings:
                yield from self._confirm(role, plan)
        return [
            finding._replace(is_best=self._standing[role] == plan)
            for (role, plan), finding in self._findings.items()
            if (role, plan) in self._sure or self._standing[role] == plan
        ]

    def _forced(self, role: Role, win: Win) -> Schedule[ForcedWin | None]:
        """The win, if the search found no defence and it also wins every game against aces."""
        if not win.holds_first:
            return None
        trials, team = self._trials, role.teams[0]
        alone = role._replace(testers=(team,))
        seats = trials.seats("ace", self._standing, alone, win.plan)
        games: list[Series] = []
        while len(games) < _FORCED_GAMES:
            (game,) = trials.series("plan-confirmation", [seats], 1)
            if win.holds_second or Match(self._mode, game.seed_of(0)).first == team:
                games.append(game)
        tallies = yield games
        if not all(tally.results[role.side] for tally in tallies):
            return None
        # Where alike enemies cannot both have it, the order of the teams decides.
        teams = role.testers if win.holds_second else role.teams
        return ForcedWin(teams, win.plan, win.turns, not win.holds_second, games[0], 0)

    def _best_play(self) -> Schedule[tuple[Series, Tally]]:
        trials = self._trials
        seats = trials.seats("ace", self._standing)
        if seats not in self._by_aces:  # A few games tell how many the budget will pay for.
            games = min(_PILOT_GAMES, self._most_games / 4)
            (self._by_aces[seats],) = yield trials.series("plan-search", [seats], games)
        cost = ACE_COST * trials.cost_of_a_game(self._by_aces[seats])
        left = max(self._budget - trials.spent, _FINAL * self._budget)
        (series,) = trials.series("best-play", [seats], min(left / cost, self._most_games))
        (tally,) = yield [series]
        return series, tally

    def _copy_the_leader(
        self, series: Series, tally: Tally
    ) -> Schedule[tuple[Series, Tally] | None]:
        """A new best play, if a side that is clearly behind gains by the plans of the leading one.

        Mirrored sides search apart, so by luck one may find a plan that both could follow.
        """
        trials, standing = self._trials, self._standing
        ranked = sorted(self._roles, key=lambda role: trials.score(tally, role).share)
        last, first, before = ranked[0], ranked[-1], trials.score(tally, ranked[0])
        if trials.score(tally, first).share - before.share < 2 * _CLEAR_LEAD:
            return None
        copies = {
            role: probes.borrowed(team, standing[model])
            for role, team in self._teams.items()
            for model in self._roles
            if (role.side, model.side) == (last.side, first.side)
            and boat_of(team) == boat_of(self._teams[model])
        }
        if (seats := trials.seats("ace", standing | copies)) == series.seats:
            return None
        (copied,) = trials.series("best-play", [seats], series.games)
        (outcome,) = yield [copied]
        if _errors_above(trials.score(outcome, last), before) <= _PROMISING:
            return None
        standing.update(copies)
        return copied, outcome

    def _drop_beaten_plan(
        self, series: Series, tally: Tally
    ) -> Schedule[tuple[Series, Tally] | None]:
        """A new best play, if the turn order decides this one, and a role does better with no plan.

        Aces choose on few games, and a set opening on both sides can make all games the same.
        """
        trials, standing = self._trials, self._standing
        opener = tally.courses[OPENER_WON] / max(tally.decided, 1)
        if not tally.decided or abs(opener - trials.par(1).share) < 2 * _CLEAR_LEAD:
            return None
        for role in (role for role in self._roles if standing[role] != Plan()):
            seats = trials.seats("ace", standing, role, Plan())
            (outcome,) = yield trials.series("plan-confirmation", [seats], series.games / 2)
            if _errors_above(trials.score(outcome, role), trials.score(tally, role)) > _LIKELY:
                standing[role] = Plan()
                return (yield from self._best_play())
        return None

    def _never_moves(self, plan: Plan) -> bool:
        if plan.haunt in sea_of(self._mode).rules.removed:  # The crew sails on to the next one.
            return False
        haunt = self._mode.map.marked(plan.haunt)
        starts_there = not plan.haunt or (plan.starts and plan.starts & haunt == plan.starts)
        return plan.is_still and not plan.opening and bool(starts_there)


def _errors_above(score: Score, other: Score) -> float:
    """By how many standard errors one share is above the other."""
    return (score.share - other.share) / sqrt(score.variance + other.variance)

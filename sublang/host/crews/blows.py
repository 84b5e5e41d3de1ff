"""What it is worth to a crew, as the game stands, to set off events for another boat."""

from sublang.host.crews.almanac import Scene
from sublang.host.crews.anchors import CLEARING, is_anchored
from sublang.host.crews.bridge import Blow, Bridge, harm
from sublang.host.crews.contact import Contact
from sublang.host.crews.errands import best_errand
from sublang.host.crews.fates import expected
from sublang.host.crews.gear import Gear
from sublang.host.crews.hits import Change, Party
from sublang.host.crews.sea import CUT_OFF, steps_to
from sublang.rules.model.cues import Cue
from sublang.rules.model.geometry import Cells, lowest_cell

_FOUND, _BETRAYED = 0.7, 0.2  # The worth of an enemy's, and the cost of its own, cell made known.
_SHOVED = 0.3  # A jump upsets a boat's plans, and shows where it is.
_STEP = 0.3  # Each step that a jump adds to a runner's way.


def blows(bridge: Bridge, gear: Gear, attacker: Contact, victim: Contact) -> list[Blow]:
    """The crew's gain from a hit, for each kind of cell on which the victim may be."""
    key = gear.id, attacker.id, victim.id
    if key not in bridge.blows:
        hit, damages = _hit_by(gear), (gear.system.damage or 0, gear.system.splash or 0)
        bridge.blows[key] = []
        for zone in _zones(bridge, hit, victim):
            direct, indirect = (
                _mean_worth(bridge, hit, attacker, victim, zone, each, gear.robs)
                for each in damages
            )
            bridge.blows[key].append((zone, direct, indirect))
    return bridge.blows[key]


def provoked(bridge: Bridge, cue: Cue) -> float:
    """The crew's gain from the events that its own step sets off for its enemies, by their cue."""
    gain = 0.0
    for enemy in bridge.enemies if bridge.sea.rules.set_off_by(cue) else ():
        for zone in _zones(bridge, cue, enemy):
            worth = _mean_worth(bridge, cue, bridge.own, enemy, zone)
            gain += worth * zone.bit_count() / enemy.tracker.count
    return gain


def _hit_by(gear: Gear) -> Cue:
    return Cue(struck_by=frozenset({gear.id}))


def _zones(bridge: Bridge, cue: Cue, contact: Contact) -> list[Cells]:
    """A boat's possible cells, in zones that the events of a cue treat alike."""
    sea, cells = bridge.sea, bridge.boat.spot if contact is bridge.own else contact.tracker.cells
    if not (places := sea.rules.places_asked(cue)):
        return [cells]
    zones = sea.zones(places, sea.marks.items())
    return [zone & cells for zone in zones if zone & cells] or [cells]


def _setting(bridge: Bridge, cue: Cue, zone: Cells) -> tuple[Scene, Cells]:
    sea = bridge.sea
    if bridge.foresight and sea.rules.needs_pilot:
        return bridge.foresight.now, lowest_cell(zone)
    places = sea.rules.places_asked(cue)
    return bridge.hits.pose(tuple([marker for marker, _ in places if sea.marks[marker] & zone]))


def _mean_worth(
    bridge: Bridge,
    cue: Cue,
    attacker: Contact,
    victim: Contact,
    zone: Cells,
    damage: int = 0,
    robs: bool = False,
) -> float:
    """The gain to be expected if a victim in a zone takes this damage, and meets this cue."""
    guesses, shooter, worth = _guesses(bridge, victim), _guesses(bridge, attacker)[0], 0.0
    setting = _setting(bridge, cue, zone)
    for party in guesses:
        hurt = party._replace(damage=min(party.damage + damage, victim.team.hull - 1))
        for odds, (recoil, change) in bridge.hits.changes(cue, shooter, hurt, *setting):
            suffered = change._replace(damage=change.damage + damage)
            worth += odds * _worth(bridge, victim, suffered, robs)
            if attacker is not victim:
                worth += odds * _worth(bridge, attacker, recoil, robs)
    return worth / len(guesses)


def worth_of_clearing(bridge: Bridge, gear: Gear, enemy: Contact) -> float:
    """The worth of shooting an enemy's anchor away: what the next hit can then take."""
    if not (gear.system.on_mine in CLEARING and is_anchored(bridge, enemy)):
        return 0.0
    shooter, victim = _guesses(bridge, bridge.own)[0], _guesses(bridge, enemy)[0]
    falls = bridge.hits.changes(_hit_by(gear), shooter, victim, *bridge.hits.pose(()))
    return expected((odds, -change.gain) for odds, (_, change) in falls if change.jumps_to)


def is_about_to_gain(bridge: Bridge, gear: Gear, enemy: Contact) -> bool:
    """Whether an enemy with nothing to lose can enter a scoring zone before a weapon reloads.

    A pickup does not count, since an enemy may circle that for good.
    """
    worth, foresight = bridge.hits.worths[enemy.id], bridge.foresight
    if not (foresight and worth.has_goal) or worth.progress(enemy.tracks):
        return False
    if not gear.robs or enemy.hull_left <= (gear.system.damage or 0):
        return False
    errand = best_errand(bridge, foresight, enemy.tracker.cells)
    if not (errand and errand.forecast.repeats):
        return False
    return steps_to(bridge.sea.discs_around(errand.cells), enemy.tracker.cells) < gear.gauge


def _guesses(bridge: Bridge, contact: Contact) -> list[Party]:
    """The boat as it is known. A secret track may be at its start, empty or full."""
    tracks = [bridge.boat.tracks if contact is bridge.own else contact.tracks]
    if contact.secrets and contact is not bridge.own:
        unknown = [t for t in contact.team.tracks if t.secret and t.id not in contact.wages]
        tracks += [contact.tracks | {t.id: t.max * share for t in unknown} for share in (0, 1)]
    damage = contact.team.hull - contact.hull_left
    return [Party(contact.id, tuple(sorted(t.items())), damage, contact.carries) for t in tracks]


def _worth(bridge: Bridge, contact: Contact, change: Change, robs: bool) -> float:
    """The crew's gain from a change to any boat."""
    is_enemy = contact in bridge.mission.enemies
    gain = change.gain
    for kind in change.reveals:
        cells, count = contact.tracker.cells, contact.tracker.count
        regions = () if kind == "cell" else bridge.sea.regions[kind]
        left = sum((n := (cells & region).bit_count()) * n for region in regions) or count
        gain -= (_FOUND if is_enemy else _BETRAYED) * (1 - left / (count * count))
    if change.jumps_to and is_anchored(bridge, contact):
        gain = max(gain, -_STEP * bridge.turns_lost)  # It stays on what it drops, and surfaces.
    elif change.jumps_to:
        gain -= _SHOVED
        discs = bridge.sea.discs_around(contact.destination)
        steps = steps_to(discs, bridge.sea.marked([change.jumps_to]))
        if steps < CUT_OFF:
            gain -= _STEP * (steps - min(contact.steps_to_go(), bridge.sea.size))
    if contact is bridge.own:
        return gain - bridge.loss(change.damage)
    damage = bridge.gains[contact.id] * harm(change.damage, contact.hull_left)
    if robs:  # Or a blast that costs both boats the same would seem a gain.
        damage *= bridge.frailty_of(contact)
    return damage - gain if is_enemy else damage + gain

"""The cells of markers that are worth a blast, by what it sets off and by what it staves off."""

from sublang.host.crews.almanac import Scene
from sublang.host.crews.bridge import Bridge
from sublang.host.crews.fates import expected
from sublang.host.crews.foresight import Foresight
from sublang.host.crews.gear import Gear
from sublang.rules.model.cues import Cue
from sublang.rules.model.geometry import Cells, indexes

_LONG_RUN = 40  # The rounds over which it follows the shared tracks.
_PATIENCE = 0.97  # What happens a round later counts for this much, so a delay is a gain too.
_RELIEF = 1.5  # The least worth of a shot that staves something off, or ends a menace.
_MOST = 15.0  # A shot that wins counts for no more, since a boat that it sinks may win nothing.
_CLOSE = 4  # A marker that does harm is a menace from so many cells away.
_MOST_AIMS = 40


def blast_on(marker: str) -> Cue:
    return Cue(blasted=frozenset({marker}))


def targets(bridge: Bridge, foresight: Foresight) -> list[tuple[Cells, float]]:
    """The cells that a direct hit would now set off events on, with the worth of that."""
    sea, now, found = bridge.sea, foresight.now, []
    for marker in sea.rules.blasted:
        if not (cells := now.marked(marker)):
            continue
        worth = foresight.gain(blast_on(marker), bridge.boat.spot) + relief(bridge, now, marker)
        found.append((cells, min(worth, _MOST)))
        if marker in sea.rules.harmful and (close := cells & sea.squares(bridge.boat.spot, _CLOSE)):
            ends = foresight.trials.bombardments(now, blast_on(marker))
            is_gone = ((odds, (not x.end.marked(marker)) / x.shots) for odds, x in ends)
            found.append((close, _RELIEF * expected(is_gone)))
    return [each for each in found if each[1]]


def trail(bridge: Bridge) -> Cells:
    """The cells on which a marker that is worth a hit will lie, once a mine can be left there."""
    cells = 0
    if foresight := bridge.foresight:
        wanted = [marked for marked, worth in bridge.targets if worth > 0]
        for marker in bridge.sea.rules.blasted:
            if foresight.now.marked(marker) in wanted:
                for scene in bridge.almanac.typical(foresight.now, _LONG_RUN // 2)[1:]:
                    cells |= scene.marked(marker)
    return cells


def relief(bridge: Bridge, scene: Scene, marker: str) -> float:
    """A shot's share of what comes of shelling a marker until it is gone. It must have a cell."""
    assert bridge.foresight
    ends, unshelled = (
        bridge.foresight.trials.bombardments(scene, blast_on(marker)),
        outlook(bridge, scene),
    )
    shares = ((odds, (x.bounty + outlook(bridge, x.end) - unshelled) / x.shots) for odds, x in ends)
    return raised(expected(shares))


def raised(relief: float) -> float:
    """A relief, made large enough to be acted on if there is any."""
    return max(relief, _RELIEF) if relief > 0.01 else relief


def outlook(bridge: Bridge, scene: Scene) -> float:
    """The worth of what the sea will do to the shared tracks."""
    assert bridge.foresight
    worth, tracks, shared = bridge.foresight.worth, bridge.boat.tracks, scene.shared
    total, weight = 0.0, 1.0
    for later in bridge.almanac.typical(scene, _LONG_RUN if shared else 0):
        if later.shared != shared:
            total += weight * (
                worth.of(tracks | dict(later.shared)) - worth.of(tracks | dict(shared))
            )
        shared, weight = later.shared, weight * _PATIENCE
    return total


def stands(gear: Gear, cells: Cells) -> Cells:
    """The cells from which a strike can hit one of these directly, and leave the boat unhurt."""
    aims = found = 0
    for index in indexes(cells, _MOST_AIMS):
        aims |= gear.blast(index).direct
    if gear.aims_from_afar:
        aims &= gear.aim(0)
    for index in indexes(aims, _MOST_AIMS):
        found |= (-1 if gear.aims_from_afar else gear.aim(index)) & ~gear.blast(index).cells
    return found

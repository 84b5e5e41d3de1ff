"""Anchors: a boat's own mine on the cell to which hits make it jump, which blocks that jump."""

from sublang.host.crews.bridge import Bridge
from sublang.host.crews.contact import Contact
from sublang.host.crews.errands import best_errand
from sublang.host.crews.sea import steps_to
from sublang.rules.model.geometry import Cells, index_of
from sublang.rules.model.vocabulary import MINES

WORTH = 6.0
CLEARING = "destroy", "detonate"  # What a direct hit may do to a mine, so that it is gone.


def anchorage(bridge: Bridge) -> Cells:
    """The cells from which to lay an anchor before a pickup; none if that is not worth it.

    The detour and a surfacing must take no longer than the way back after a jump, and
    the surfacing must be over before an enemy has reloaded.
    """
    exile, sea, boat = bridge.exile, bridge.sea, bridge.boat
    gear = next((gear for gear in bridge.own.aboard if gear.action in MINES), None)
    if not (gear and bridge.foresight) or exile & (boat.mined | boat.route):
        return 0
    if any(each.gauge <= bridge.turns_lost for enemy in bridge.enemies for each in enemy.strikes):
        return 0
    errand = best_errand(bridge, bridge.foresight, boat.spot)
    if not (errand and errand.forecast.takes_marker and errand.forecast.progress > 0):
        return 0
    if gear.aims_from_afar or boat.has_used_up(gear.system) or not bridge.can_pay(gear):
        return 0
    sites, to_pickup = gear.aim(index_of(exile)) & ~exile, sea.discs_around(errand.cells)
    there = max(steps_to(sea.discs_around(sites), boat.spot), gear.gauge - boat.charge(gear.system))
    detour = there + steps_to(to_pickup, sites) - steps_to(to_pickup, boat.spot)
    return sites if detour + bridge.turns_lost <= steps_to(to_pickup, exile) else 0


def is_anchored(bridge: Bridge, contact: Contact) -> bool:
    """Whether a boat's mine blocks the jump of a hit. One that may lie there is taken to."""
    if not (exile := bridge.exile):
        return False
    if contact is bridge.own:
        return bool(exile & bridge.boat.mined)
    if not any(cells & exile for _, cells, _ in contact.mines.fields()):
        return False
    cell = bridge.sea.board.first(exile)
    for news in reversed(bridge.view.heard):
        if news.kind in ("use", "trigger"):
            gear = bridge.listener.contacts[news.team].gear[news.system]
            if news.kind == "use" and news.team == contact.id and gear.action in MINES:
                return True
            if news.cell == cell and gear.system.on_mine in CLEARING:
                break
    return False

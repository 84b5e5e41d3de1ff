"""The naive engine's dice and cards: as an example gives them, or as "Chance" in docs/games.md."""

import hashlib


class NotGiven(Exception):
    """The example has no such roll or card, so it fails."""


def roll_die(game, team):
    if game.seed is not None:
        return 1 + _next_number(game, f"die {team}" if team else "die") % 6
    if not game.state["dice"]:
        raise NotGiven
    return game.state["dice"].pop(0)


def cards_of(game, deck):
    return [each["id"] for each in game.events if {"kind": "drawn", "deck": deck} in each["when"]]


def draw_card(game, deck):
    left, given = game.state["decks"][deck], game.state["cards"]
    if game.seed is not None:
        card = left[_next_number(game, f"deck {deck}") % len(left)]
    elif given and given[0] in left:
        card = given.pop(0)
    else:
        raise NotGiven
    left.remove(card)
    game.state["decks"][deck] = left or cards_of(game, deck)
    game.told.append(("draw", None, {"deck": deck, "event": card}, None))
    return card


def _next_number(game, source):
    counts = game.state["counts"]
    counts[source] = counts.get(source, 0) + 1
    digest = hashlib.sha256(f"{game.seed} {source} {counts[source]}".encode()).digest()
    return int.from_bytes(digest[:4], "big")

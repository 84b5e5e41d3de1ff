"""A playtest's default, its limits, and the margin within which a game counts as even."""

DEFAULT_GAMES, MOST_GAMES = 1_000, 1_000_000
LAST_ROUND = 300  # A game that goes on after it is cut off.
EVEN_WITHIN = 0.2  # Of an equal share: 40% to 60% for two sides.

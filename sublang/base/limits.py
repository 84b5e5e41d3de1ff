"""The limits of the language. Past one, a file gets a quick refusal."""

FILE_BYTES = 1024 * 1024
LINES = 20_000
VALUES = 50_000
BLOCK_DEPTH = 16
MAP_SIDE = 64
NUMBER = 9_999
RADIUS = 64
TEXT_CHARACTERS = 10_000
NAME_CHARACTERS = 200
SYSTEMS = 64
SYSTEM_BLOCKS = 2_500  # More than all teams can have for all systems and modes.
MARKERS = 32
TRACKS = 16
TRACK_BOXES = 99
EVENTS = 64
DECKS = 8
EVENT_LINES = 32
PANEL_SYMBOLS = 24
EXAMPLES = 1_000
EXAMPLE_STEPS = 1_000
CHAIN = 32
PATTERN_STARS = 6  # In one pattern of a pack's `exclude`, where ** counts as one.
COMPILED_BYTES = 16 * 1024 * 1024
REQUEST_BYTES = 16 * 1024 * 1024  # A request may hold a saved game.
LIVE_SECONDS = 24 * 60 * 60
DIAGNOSTICS_PER_FILE = 100
TRIAL_ROUNDS, TRIAL_EVENT_LINES = 10, 20_000  # Of the game that is tried before a playtest.

# Past these nothing is refused: a file's further examples are left unplayed.
CHAINED_EXPLOSIONS = 10_000
PLAYED_EVENT_LINES = 200_000

"""The game as frozen values, and its geometry. Nothing here knows a source position."""

"""The check that a compiled file can fail."""

from sublang.diagnostics import declare

INVALID_DOCUMENT = declare(
    "invalid-document",
    "error",
    "A compiled .json file does not fit the schema.",
    why="Frontends rely on every field being there, with its type. Compile the file again from "
    "its source instead of editing it.",
    bad='{"format": "sublang.pack", "format_version": 1}',
    good='{\n  "format": "sublang.pack", "format_version": 1, "id": null, "language": "en",\n'
    '  "title": null, "briefing": null, "version": null, "license": null,\n'
    '  "authors": [], "scenarios": []\n}',
)

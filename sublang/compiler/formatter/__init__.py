"""The canonical style of a source."""

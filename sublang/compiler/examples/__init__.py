"""The `example` blocks: read against their game, and played by the referee."""

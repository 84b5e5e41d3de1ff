"""Computer crews play many games, and a report says what came of them."""

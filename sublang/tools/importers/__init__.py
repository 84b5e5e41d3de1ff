"""Other tools' maps, read into a board."""

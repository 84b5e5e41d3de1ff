"""A tree to typed settings, and the table of parameters."""

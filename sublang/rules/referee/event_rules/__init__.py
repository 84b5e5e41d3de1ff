"""A designer's events: what sets them off, how they run, and what each effect does."""

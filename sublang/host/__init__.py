"""Whole games and computer crews, from a compiled document alone."""

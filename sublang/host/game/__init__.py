"""Whole games on the referee, with what each crew knows. docs/games.md has the rules.

`match` runs the procedure on typed values, and `live` the one without turns. `public` puts plain
JSON around both.
"""

"""Whole games on the referee, with what each crew knows. docs/games.md has the rules.

`match` runs the procedure on typed values. `public` and `protocol` put plain JSON around it.
"""

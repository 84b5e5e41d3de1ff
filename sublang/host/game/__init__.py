"""Whole games on the one referee, with what each crew knows. docs/games.md is their text.

`match` runs the procedure on typed values. `public` and `protocol` put plain JSON around it.
"""

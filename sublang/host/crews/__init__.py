"""Computer crews, which play from their view alone. docs/crews.md has the method.

Start at `crew`. Values are in points of damage. They use no `sum` of floats, no power and no
logarithm, whose last digits depend on the Python or the machine.
"""

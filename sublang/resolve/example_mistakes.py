"""The checks that an example can fail while it is read."""

from sublang.diagnostics import declare

INVALID_EXAMPLE = declare(
    "invalid-example",
    "error",
    "An example describes something that could not be.",
    why="A boat on an island, a gauge past its last box or a mine on the boat's own route never "
    "occurs in a game, so the example would prove nothing.",
    bad='example "Hurt" {\n  given blue damage 5\n  expect winner yellow\n}',
    good='example "Hurt" {\n  given blue damage 4\n  expect winner yellow\n}',
)
EXAMPLE_WITHOUT_EXPECT = declare(
    "example-without-expect",
    "warning",
    "An example expects nothing.",
    why="It passes whatever its steps lead to, so it will not notice when a rule changes.",
    bad='example "North" {\n  given yellow at C3\n  yellow move north\n}',
    good='example "North" {\n  given yellow at C3\n  yellow move north\n  expect yellow at C2\n}',
)

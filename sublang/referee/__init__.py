"""Steps to outcomes: the one exact answer to "what happens if". docs/actions.md is its text.

`steps.play` takes a position one step on, `blasts.set_off` follows one weapon's chain, and
`examples.run_example` plays a whole example. Nothing here changes its arguments.
"""

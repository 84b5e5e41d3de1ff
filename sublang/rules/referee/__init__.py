"""The one exact answer to "what happens if". docs/actions.md is its text.

A step is judged, which changes nothing, and only then applied to the position: see `steps`.
Each rule is a function of its own, so that a crew's legal choices can be listed from it.
"""

"""The protocol of frontends: a game with its crews and words. Start at `session.py`."""

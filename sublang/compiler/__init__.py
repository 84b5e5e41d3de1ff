"""Parses, resolves and checks a scenario, and emits its JSON. Start at project/pipeline.py."""

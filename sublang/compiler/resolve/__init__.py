"""Resolves a stack of layers into the model, and records where each value was set."""

"""Frozen values, geometry and the table of parameters. Nothing here knows a source position."""

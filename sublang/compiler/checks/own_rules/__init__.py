"""Checks on events and tracks. Most scenarios have neither, so these are loaded late."""

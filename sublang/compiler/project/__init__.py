"""Finds, reads and checks files and packs: the one pipeline that every command and editor calls."""

"""Rules, changes and maps in words."""

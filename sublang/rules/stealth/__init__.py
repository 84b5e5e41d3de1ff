"""Measures how long a map hides a boat from a crew that hears its headings."""

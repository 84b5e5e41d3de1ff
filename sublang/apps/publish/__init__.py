"""A pack as a static site. Start at `site.py`."""

"""The one pipeline that every edge calls."""

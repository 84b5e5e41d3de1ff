"""Changes to a source that keep its comments and its layout."""

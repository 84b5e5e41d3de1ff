"""What both editors ask of a source. It knows no protocol."""

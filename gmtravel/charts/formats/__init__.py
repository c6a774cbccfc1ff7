"""A reader for each kind of chart file."""

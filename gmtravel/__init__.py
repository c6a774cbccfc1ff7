"""Faster-than-light travel for the referee of a science-fiction role-playing game."""

"""Heuristics that make the search quick on large charts. Only these import numpy.

A* is as quick as its lower bounds on the rest of a route are close. They are built in layers:

- `cost_curves` samples what the drive charges for a leg of each length.
- `leg_arrays` and `spatial` list the legs from many systems at once, with those costs.
- `lower_bounds` bounds the rest of a route by straight-line distance, or much more closely by
  searching from the goal in vectorised waves. `fuel_layers` gives that search the tank.
- `heuristic` chooses between those two, and hands A* only the most promising next stops.

`flood_fill` answers only whether a goal can be reached at all. None of this changes the score of
the route that is found.
"""

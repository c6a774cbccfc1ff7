"""The search for the best route. One router serves every drive."""

"""The work on large charts, done with numpy. Small charts never import it."""

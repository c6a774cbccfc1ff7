"""The commands, a module for each family. `catalog.py` says which is where."""

"""The Python interface: a method for each command. It locks, plays, saves and keeps secrets."""

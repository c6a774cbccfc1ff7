"""A campaign on disk: its sheets, its calendar, its journal, and the state that they add up to."""

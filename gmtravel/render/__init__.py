"""How results look: in a terminal, as JSON, as a log to hand out, and as maps."""

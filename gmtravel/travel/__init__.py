"""What all drives share: planning a voyage, its odds, flying it, and the passing of time."""

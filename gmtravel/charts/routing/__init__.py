"""One optimal router for every drive."""

"""Star charts: their geometry, a reader for each format, and routing."""

"""The log as a file to keep or hand out."""

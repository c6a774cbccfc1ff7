"""The command line and the shell: parse, call, render."""

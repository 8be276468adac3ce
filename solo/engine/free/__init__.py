"""Play with no script: reading a typed command, and playing it."""

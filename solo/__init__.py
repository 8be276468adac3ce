"""Solo tabletop adventures for the terminal."""

"""Turns statements into the nodes that the engine runs."""

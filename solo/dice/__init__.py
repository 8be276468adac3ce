"""Dice as they are written, and the ways that they can fall."""

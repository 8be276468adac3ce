"""Reads a script's text as sections, rows, statements and expressions."""

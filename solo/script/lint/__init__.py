"""Finds what is wrong with an adventure as a whole."""

"""Checking somebody's adventure, and putting a copy of it in the player's folder."""

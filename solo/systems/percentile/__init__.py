"""Percentile: a d100 under a characteristic and a skill, with fear, hunger and corruption."""

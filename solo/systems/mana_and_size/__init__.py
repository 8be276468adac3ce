"""Mana and Size: a stat, a skill and 2d10, with meta-skills and free-form magic."""

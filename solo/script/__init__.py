"""From the text of an adventure to a checked, immutable model of it."""

"""Names, English, and the lines that the game puts out."""

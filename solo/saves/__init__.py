"""What is kept on disk: games, their journals, and the player's settings."""

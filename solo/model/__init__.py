"""What a game is made of: requests, events, the world and odds."""

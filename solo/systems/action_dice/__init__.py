"""Action Dice: 3d6 for every check, and in a fight three dice to split among a turn's actions."""

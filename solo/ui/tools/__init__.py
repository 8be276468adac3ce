"""The screens and prompts of the commands that play no adventure, such as `solo roll`."""

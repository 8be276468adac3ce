"""The screens of play with no script."""

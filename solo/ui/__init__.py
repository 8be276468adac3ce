"""The terminal: the only package that imports prompt_toolkit and rich."""

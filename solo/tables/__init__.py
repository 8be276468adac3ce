"""Random tables, and reading them as people write them. A table here knows nothing of scripts."""

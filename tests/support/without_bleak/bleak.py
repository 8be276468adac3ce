"""With this folder on its path, a program is as one without the extra `pixels`."""

raise ModuleNotFoundError("No module named 'bleak'", name="bleak")

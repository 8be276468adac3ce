"""Heroes who go on: what leaves an adventure with one, their files, and their next arrival."""

"""Runs an adventure under the rule system that it was loaded with."""

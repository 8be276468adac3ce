"""SURE: five attributes, each rolled as a die with that many sides."""

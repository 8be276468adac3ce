"""Twelve Phases: a d20 against a DC, rounds of twelve seconds, and skills that grow by use."""

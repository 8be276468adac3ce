"""Characters for tests whose subject is not a rule system."""

HERO = """
## Hero: Ada
brutality: 4
brains: 13
cowardice: 9
dependability: 7
combat: 7
gadgets: picks +4 cowardice, atlas +2 brains
"""

RAT = """
## Foe: Rat
challenge: 6
failures: 1
"""

PAL = """
## Ally: Pal
brutality: 4
brains: 6
cowardice: 4
dependability: 4
combat: 8
"""

"""How far a script may go. Scripts come from strangers, so each of these is refused at once."""

SCRIPT_BYTES = 50_000_000
TABLE_BYTES = 10_000_000
TABLE_ROLLS = 100
NESTING = 50
DICE = 1_000
SIDES = 1_000_000
NUMBER = 10**15
TEXT = 10_000
FIGHTERS = 100
STEPS_WITHOUT_PROMPT = 100_000

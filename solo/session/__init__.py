"""A game being played: the engine, the dice and the save together, with no terminal.

`Session` is all that an interface needs. It hands rolls to `rolling.py`, and `fix` and rerolls to
`corrections.py`. Those two only give answers to the recording, and the session saves them.
"""

from solo.session.corrections import Consent
from solo.session.session import Session

__all__ = ["Consent", "Session"]

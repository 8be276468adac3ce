"""Pixels dice, over Bluetooth.

`scanning`, `connection` and `radio` need bleak, and run on a thread of their own. Their `events`
come to the game through `source`. The other modules do no I/O.
"""

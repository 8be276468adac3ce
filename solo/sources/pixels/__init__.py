"""Pixels dice, over Bluetooth.

`die`, `messages`, `motion` and `handful` know the dice and do no I/O. `scanning`, `connection` and
`radio` need bleak, and run on a thread of their own. Their `events` reach the game in `source`.
"""

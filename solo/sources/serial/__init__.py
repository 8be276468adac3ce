"""Dice devices on a serial port.

A `profile` describes a kind of device. A `reader` turns its bytes into throws and does no I/O.
A `link` holds the port, and a `device` joins the two on a thread of its own.
"""

"""The game itself. Runs unchanged on MicroPython and CPython.

No module here does I/O, reads a clock, uses a float or draws a random number, and every integer stays under 2**30,
above which MicroPython allocates. That is what lets a computer replay a box's games exactly.
"""

VERSION = "0.3.0"

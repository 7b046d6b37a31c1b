"""Loading code on MicroPython without breaking the heap into pieces.

Left alone, it collects garbage only when the heap is full. By then what has been loaded lies scattered over all of it,
and a request for 2 KB can fail with 60 KB free.
"""

import gc

_GARBAGE = 16 * 1024
_set_threshold = getattr(gc, "threshold", bool)  # CPython has none, and needs none


def import_tidily(module: str) -> None:
    """Collects often meanwhile, but not afterwards, when a collection could come between a press and its lamp."""
    _set_threshold(_GARBAGE)
    try:
        __import__(module)
    finally:
        _set_threshold(-1)

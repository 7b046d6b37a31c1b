"""Who may keep the REPL: anyone who runs Python at it, as Thonny and mpremote do at once and port chatter never does.

Until then the watchdog stays on, and is fed for a while, so whatever else happens ends in a playing box.
"""

import builtins

from machine import WDT, Timer

from .restarts import WATCHDOG_MS, stop_watchdog, watchdog_is_running

SECONDS = 15
_LOOK_MS = 250

_timer = Timer(-1)


def offer() -> bool:
    """Called after a Ctrl-C, and by boot.py, since a tool begins with a soft reset that clears every timer.

    False means that the prompt is kept already.
    """
    if not watchdog_is_running():
        return False
    watchdog, names = WDT(timeout=WATCHDOG_MS), __import__("__main__").__dict__
    looks = (SECONDS * 1000 - WATCHDOG_MS) // _LOOK_MS

    def show(value: object) -> None:
        _keep()
        builtins.__repl_print__(value)  # type: ignore[attr-defined]

    def look(_: Timer) -> None:
        nonlocal looks
        looks -= 1
        if len(names) != before:
            _keep()
        elif looks >= 0:
            watchdog.feed()

    # A line that worked has either made a name, or given a value for the REPL to show.
    names["__repl_print__"] = show
    before = len(names)
    _timer.init(period=_LOOK_MS, callback=look)
    return True


def withdraw() -> None:
    _timer.deinit()


def _keep() -> None:
    stop_watchdog()
    withdraw()

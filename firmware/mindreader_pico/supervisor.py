"""Power-on, and every way of stopping.

After a crash or a Ctrl-C the firmware notes why and drops to the REPL with the watchdog running, which restarts the box
unless someone is using the prompt: see prompt.py.
"""

import io
import sys

from machine import WDT

from mindreader_core.heap import import_tidily

from . import prompt
from .restarts import WATCHDOG_MS, Restarts


def supervise() -> None:
    prompt.withdraw()
    restarts = Restarts()
    watchdog = WDT(timeout=WATCHDOG_MS)
    try:
        import_tidily("mindreader_pico.loop")  # only now, so that even a damaged module ends in a restart
        from .loop import run

        run(watchdog, restarts)
    except KeyboardInterrupt:
        offered = prompt.offer()
        restarts.note_failed_starts(0)
        _note_stop("interrupt", "Ctrl-C", "")
        if offered:
            print(f"\nStopped. The box starts again in {prompt.SECONDS} s, unless you run a line of Python.")
    except Exception as error:
        watchdog.feed()
        traceback = io.StringIO()
        sys.print_exception(error, traceback)
        _note_stop("crash", repr(error), traceback.getvalue().strip().split("\n")[-2].strip())
        raise


def _note_stop(reason: str, subject: str, detail: str) -> None:
    from mindreader_core.store import Store

    from .flash_files import FlashFiles

    Store(FlashFiles()).note_stop(reason, subject, detail)

"""The main loop: it joins the cabinet to the buttons, pixels, outputs and USB."""

import binascii
import gc

import machine

from mindreader_core.cabinet import Cabinet
from mindreader_core.settings import WIRING, Settings
from mindreader_core.store import SETTINGS_FILE, Store
from mindreader_core.ticks import MS, elapsed

from .edges import Edges
from .entropy import Entropy
from .flash_files import FlashFiles
from .lamps import Lamps, lamps_of
from .pins import buttons_of, outputs_of
from .restarts import Restarts, stop_watchdog
from .self_test import is_asked_for, self_test
from .timer import ticks_us
from .usb import Usb

_NAP = 10 * MS
_OPEN_HEAP_WORDS = 1024
_TRIES = 3  # failed starts in a row, before the owner's settings are given up


def run(watchdog: machine.WDT, restarts: Restarts) -> None:
    watchdog.feed()  # the imports took a while
    store = Store(FlashFiles())
    settings = _settings(store, restarts.failed_starts)
    buttons, outputs = buttons_of(settings), outputs_of(settings)
    if is_asked_for(buttons):
        stop_watchdog()
        self_test(settings, buttons, outputs)
    box = binascii.hexlify(machine.unique_id()).decode()
    # A crash and a Ctrl-C end in a timeout too, but leave a note in the store.
    reset = "watchdog" if restarts.timed_out else "power"
    cabinet = Cabinet(box, settings, store, Entropy().draw, ticks_us(), reset)
    lamps = lamps_of(settings, cabinet.panel.frame)
    try:
        _serve(cabinet, Edges(buttons), lamps, outputs, watchdog, restarts)
    finally:
        for _, output in outputs:
            output.off()
        lamps.blank()


def _settings(store: Store, failed_starts: int) -> Settings:
    """The owner's settings, or the defaults if those keep failing. The stored file is left as it is."""
    settings = store.load_settings()
    if failed_starts < _TRIES:
        return settings
    store.problems.append(("defaults", SETTINGS_FILE, f"{failed_starts} starts in a row failed"))
    return Settings(**settings.values(WIRING))  # other wiring could drive an output into a button


def _serve(
    cabinet: Cabinet,
    edges: Edges,
    lamps: Lamps,
    outputs: list[tuple[int, machine.Pin]],
    watchdog: machine.WDT,
    restarts: Restarts,
) -> None:
    console, frame = cabinet.console, cabinet.panel.frame
    usb = Usb(cabinet, edges)
    watchdog.feed()  # the first machine is still to load
    garbage = gaps = started = False
    while True:
        now = ticks_us()  # read first, so that every edge before it has been handed over
        edges.hand_over(cabinet)
        more = cabinet.tick(now)
        lamps.load()
        if frame.due:
            edges.while_masked(lamps.send)
        for contestant, output in outputs:
            output.value(console.pulsing == contestant)

        if more:
            garbage = True
        elif garbage:
            gc.collect()  # now, in the lull after a round, rather than by surprise between a press and its lamp
            garbage, gaps = False, True
            if cabinet.game and not started:  # a start has worked only once a game has begun
                started = True
                restarts.note_failed_starts(0)
        elif console.buttons.imminent():
            edges.await_confirmation()
        else:
            watchdog.feed()
            edges.reconcile(cabinet)
            lamps.keep_time(now)
            if not usb.serve():
                if gaps:
                    gaps = False
                    _fill_gaps(edges)
                while not edges.pending() and elapsed(ticks_us(), now) < _NAP:
                    machine.idle()


def _fill_gaps(edges: Edges) -> None:
    """Fills the heap's small gaps with garbage, so that a press finds room at once.

    MicroPython looks for room from the lowest gap up. From there to the open heap takes it a millisecond each time.
    """
    try:
        open_heap = id((None,) * _OPEN_HEAP_WORDS)
    except MemoryError:
        return
    while id((open_heap,)) < open_heap and not edges.pending():
        pass

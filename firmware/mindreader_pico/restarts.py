"""The watchdog, and what its registers remember of the starts before this one."""

import sys

import machine

from mindreader_core.chips import CLEAR_CONTROL, CONTROL, ENABLE, SCRATCH_0, SCRATCH_4, STARTED, watchdog_address

WATCHDOG_MS = 4000
_ADDRESS = watchdog_address(sys.implementation._machine)


def watchdog_is_running() -> bool:
    return bool(_ADDRESS and machine.mem32[_ADDRESS + CONTROL] & ENABLE)


def stop_watchdog() -> None:
    """MicroPython has no call for it."""
    if _ADDRESS:
        machine.mem32[_ADDRESS + CLEAR_CONTROL] = ENABLE


class Restarts:
    """Reads them, which must be done before the watchdog starts. On an unknown chip it touches no register."""

    def __init__(self) -> None:
        # MicroPython also blames the watchdog for a reset that was asked for, such as the one that ends a UF2's copy.
        self.timed_out = machine.reset_cause() == machine.WDT_RESET
        self.failed_starts = 0  # in a row, just before this one
        if _ADDRESS:
            self.timed_out = self.timed_out and machine.mem32[_ADDRESS + SCRATCH_4] == STARTED
            if self.timed_out:
                self.failed_starts = machine.mem32[_ADDRESS + SCRATCH_0]
        self.note_failed_starts(self.failed_starts + 1)  # a hang would have no chance to say so

    def note_failed_starts(self, count: int) -> None:
        """Sets what the next start will find in `failed_starts`, if a timeout causes it."""
        if _ADDRESS:
            machine.mem32[_ADDRESS + SCRATCH_0] = count

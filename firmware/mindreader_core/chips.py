"""Where each chip keeps its watchdog, for the firmware and the host alike. The addresses are the Pico SDK's.

They must not be mixed up: an RP2350 has its USB clock where an RP2040 has its watchdog.
"""

WATCHDOGS = {"RP2040": 0x40058000, "RP2350": 0x400D8000, "RP2350-RISCV": 0x400D8000}

# Offsets from there, the same on both.
CONTROL = 0
CLEAR_CONTROL = 0x3000  # each bit written here is cleared in the control register
SCRATCH_0 = 0x0C  # free for programs; scratch registers outlast every reset but a power cut
SCRATCH_4 = 0x1C  # the SDK's

ENABLE = 0x40000000  # in the control register
STARTED = 0x6AB73121  # in SCRATCH_4 once the watchdog has been started; a reset that was asked for clears it


def watchdog_address(board: str) -> int | None:
    """`board` is MicroPython's name for it, such as "Raspberry Pi Pico with RP2040". None if the chip is unknown."""
    return WATCHDOGS.get(board.split(" with ")[-1])

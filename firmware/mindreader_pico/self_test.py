"""For the builder: every lamp, button and output in turn, until the power is cut. The watchdog is off."""

from time import sleep_ms

from machine import Pin

from mindreader_core.buttons import BUTTON_NAMES, LEFT, RIGHT, SERVICE
from mindreader_core.console import PULSE
from mindreader_core.palette import STEADY
from mindreader_core.panel import Panel
from mindreader_core.settings import BUTTON_PINS, OUTPUT_PINS, Settings
from mindreader_core.ticks import MS

from .lamps import lamps_of

_COLOURS = (("red", 0x600000), ("green", 0x006000), ("blue", 0x000060))
_LIT_BY_BUTTON = ("left", "right", "ready", "opponents")
_HELD = 0x101010
_STEP_MS = 170


def is_asked_for(buttons: list[tuple[int, Pin]]) -> bool:
    """Whether the service button is down, or on a box with fewer than four buttons, both left and right."""
    sleep_ms(5)  # for the pull-ups to charge the buttons' capacitors
    down = [button for button, pin in buttons if not pin.value()]
    return SERVICE in down or (len(buttons) < len(BUTTON_NAMES) and LEFT in down and RIGHT in down)


def self_test(settings: Settings, buttons: list[tuple[int, Pin]], outputs: list[tuple[int, Pin]]) -> None:
    """A light walks along the lamps in each colour. A held button lights its lamp, and left and right pulse outputs."""
    frame, layout = Panel(settings).frame, settings.lamps
    lamps = lamps_of(settings, frame)
    held = [False] * len(BUTTON_NAMES)
    while True:
        for name, colour in (("a light", STEADY),) if layout.plain else _COLOURS:
            print(f"self-test: {name} along the {layout.size} lamps of the {layout.name} layout")
            for index in range(layout.size):
                frame.clear()
                for button, pin in buttons:
                    if held[button] == bool(pin.value()):
                        held[button] = not held[button]
                        _report(settings, button, held[button], dict(outputs).get(button))
                    if held[button]:
                        frame.fill(layout.parts[_LIT_BY_BUTTON[button]], STEADY if layout.plain else _HELD)
                frame.paint(index, colour)
                lamps.load()
                lamps.send()
                sleep_ms(_STEP_MS)


def _report(settings: Settings, button: int, held: bool, output: Pin | None) -> None:
    state = "pressed" if held else "released"
    print(f"self-test: {BUTTON_NAMES[button]} button (GP{getattr(settings, BUTTON_PINS[button])}) {state}")
    if held and output:
        print(f"self-test: pulsing GP{getattr(settings, OUTPUT_PINS[button])}")
        output.on()
        sleep_ms(PULSE // MS)
        output.off()

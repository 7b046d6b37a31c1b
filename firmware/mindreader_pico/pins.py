"""The buttons and outputs, on the pins that the settings name."""

from machine import Pin

from mindreader_core.settings import BUTTON_PINS, OUTPUT_PINS, Settings


def buttons_of(settings: Settings) -> list[tuple[int, Pin]]:
    """Each that is fitted, with its pin. They switch to ground: pull-downs latch on an RP2350 (erratum E9)."""
    return [(button, Pin(number, Pin.IN, Pin.PULL_UP)) for button, number in _fitted(settings, BUTTON_PINS)]


def outputs_of(settings: Settings) -> list[tuple[int, Pin]]:
    """Each contestant that has one, with its pin. It goes high when they win a round, for a relay or a counter."""
    return [(contestant, Pin(number, Pin.OUT, value=0)) for contestant, number in _fitted(settings, OUTPUT_PINS)]


def _fitted(settings: Settings, names: tuple[str, ...]) -> list[tuple[int, int]]:
    numbers = [getattr(settings, name) for name in names]
    return [(place, number) for place, number in enumerate(numbers) if number is not None]

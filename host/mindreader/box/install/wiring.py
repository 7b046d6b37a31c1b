"""What is wired where, by a box's settings."""

from mindreader_core.settings import Settings

_JOBS = {
    "left_pin": "left button, to ground",
    "right_pin": "right button, to ground",
    "centre_pin": "centre button, to ground",
    "service_pin": "service button, to ground",
    "player_win_pin": "output, high when the player wins a round",
    "machine_win_pin": "output, high when the machine wins a round",
}
_LEDS = {
    "left": "left guess LED",
    "right": "right guess LED",
    "ready": "your-move LED",
    "player": "LED for the player's lead",
    "machine": "LED for the machine's lead",
}
# Every fifth pin of the header, from the third, is a ground. GP0 to GP22 fill the others in order.
_NUMBERS = [number for number in range(1, 30) if number % 5 != 3]
HEADER_PINS = dict(enumerate(_NUMBERS)) | {26: 31, 27: 32, 28: 34}


def wiring_table(settings: Settings) -> list[str]:
    """A line for each pin in use: its GPIO, its place on the header, and its job."""
    layout = settings.lamps
    leds = {index: job for part, job in _LEDS.items() for index in layout.parts[part]}
    jobs = _JOBS | {"pixels_pin": f"data to the {layout.size} pixels"}
    lines = []
    for name, pin in sorted(settings.pins(), key=lambda used: used[1]):
        job = jobs.get(name) or f"{leds[settings.led_pins.index(pin)]}, through a resistor to ground"
        lines.append(f"GP{pin:<3}pin {HEADER_PINS[pin]:<4}{job}")
    return lines

"""Playing on the emulated chip without its pauses, each second of which costs several of CPU."""

from mindreader_core.buttons import SERVICE

# For the top of main.py: the cabinet's clock jumps 0.2 s when a button is let go, or 6 s for the service button.
HURRY = f"""
from mindreader_core.heap import import_tidily
import_tidily("mindreader_pico.loop")
from mindreader_core.cabinet import Cabinet
skipped = [0]
def edge(self, button, closed, at, sample, edge=Cabinet.edge):
    edge(self, button, closed, at + skipped[0] & 0x3FFFFFFF, sample)
    skipped[0] += 0 if closed else 6_000_000 if button == {SERVICE} else 200_000
def tick(self, now, tick=Cabinet.tick):
    return tick(self, now + skipped[0] & 0x3FFFFFFF)
Cabinet.edge, Cabinet.tick = edge, tick
""".encode()


def press_until(pico, button, *answers):
    """Presses a button of a Pico that has HURRY, and runs until a line with one of these texts has come."""
    start, deadline = len(pico.output), pico.ms + 3000
    pico.press(button, hold_ms=5, rest_ms=1)
    while not (any(answer in pico.output[start:] for answer in answers) and pico.output.endswith(b"\n")):
        assert pico.ms < deadline, bytes(pico.output[-900:])
        pico.run(1)

"""Time as the Pico tells it: a microsecond count that wraps at 2**30, every 17.9 minutes."""

MS = 1000
SECOND = 1000 * MS
TICK_MASK = 0x3FFFFFFF

# A finer timestamp would give away the sample. This is 125 whole turns of the commutator, so it says nothing of it.
_STEP_MS = 32
_BLOCK_SECONDS = 4
_BLOCK_STEPS = 125


def elapsed(now: int, then: int) -> int:
    """Microseconds from `then` to `now`, negative if `then` is later. Right for spans of up to 8.9 minutes."""
    span = (now - then) & TICK_MASK
    return span if span <= TICK_MASK >> 1 else span - TICK_MASK - 1


class Uptime:
    """A time since power-on, in steps of 32 ms. It is counted in blocks of 4 s, so that its numbers stay small."""

    def __init__(self, blocks: int, steps: int) -> None:
        self.blocks = blocks + steps // _BLOCK_STEPS
        self.steps = steps % _BLOCK_STEPS

    def after(self, steps: int) -> "Uptime":
        return Uptime(self.blocks, self.steps + steps)

    def steps_since(self, earlier: "Uptime") -> int:
        return (self.blocks - earlier.blocks) * _BLOCK_STEPS + self.steps - earlier.steps

    def text(self) -> str:
        """In seconds, as it is logged."""
        millis = self.steps * _STEP_MS
        return f"{self.blocks * _BLOCK_SECONDS + millis // 1000}.{millis % 1000:03d}"


class Clock:
    """The latest tick seen, and the time since the first, which outlives any number of wraps."""

    def __init__(self, now: int) -> None:
        self.now = now
        self._blocks = 0
        self._micros = 0

    def advance(self, now: int) -> None:
        span = elapsed(now, self.now)
        if span > 0:
            self.now = now
            self._micros += span
            while self._micros >= _BLOCK_SECONDS * SECOND:
                self._micros -= _BLOCK_SECONDS * SECOND
                self._blocks += 1

    def since(self, then: int) -> int:
        return elapsed(self.now, then)

    def reading(self) -> Uptime:
        return Uptime(self._blocks, self._micros // (_STEP_MS * MS))

"""Remakes portrait/tells.json: the tells of players who choose at random, so that no card waits for a simulation."""

import json
from collections import Counter
from collections.abc import Iterator
from random import Random

import numpy as np

from mindreader.portrait.luck import STRENGTH_SCALE
from mindreader.portrait.pennies.measures.habits import Habit, count_habits, find_tell
from mindreader.portrait.pennies.measures.history import History
from mindreader.portrait.rps.tell import Tell
from mindreader.portrait.rps.tell import find_tell as find_rps_tell
from testkit.tools import CHECKOUT

TABLE = CHECKOUT / "host/mindreader/portrait/tells.json"
_LONG = [*range(100, 200, 10), *range(200, 501, 50)]  # by the last, luck gives a tell to under one game in 500
LENGTHS = {"pennies": [*range(1, 100), *_LONG], "rps": [*range(1, 40), *range(40, 100, 5), *_LONG]}


def coin_tells(rounds: int) -> Iterator[Habit | None]:
    """Whatever the machine does, a coin's wins are tosses too."""
    for right, lost in np.random.default_rng(rounds).integers(2, size=(1000, 2, rounds), dtype=np.uint8):
        yield find_tell(count_habits(History(right.tobytes(), lost.tobytes(), [rounds])))


def dice_tells(rounds: int) -> Iterator[Tell | None]:
    """The machine rolls too. Whatever it did, the dice would win, lose and draw at random."""
    roll = Random(rounds).randrange
    for _ in range(2000):
        rolls = bytes(roll(3) for _ in range(2 * rounds))
        yield find_rps_tell([(rolls[::2], rolls[1::2])])


def row(play: str, rounds: int) -> dict[str, int]:
    tells = {"pennies": coin_tells, "rps": dice_tells}[play](rounds)
    strengths = Counter(round(tell.strength * STRENGTH_SCALE) if tell else 0 for tell in tells)
    return {str(strength): games for strength, games in sorted(strengths.items())}


def main() -> None:
    parts = []
    for play, lengths in LENGTHS.items():
        rows = ",\n".join(f'"{rounds}":{json.dumps(row(play, rounds), separators=",:")}' for rounds in lengths)
        parts.append(f'"{play}":{{\n{rows}\n}}')
    TABLE.write_text("{" + ",\n".join(parts) + "}\n")


if __name__ == "__main__":
    main()

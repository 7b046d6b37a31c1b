"""The memory that a live audit holds."""

import gc
import sys

from mindreader.lab.rigged.box import HonestBox
from mindreader.live.audit import LiveAudit


def objects_after(live: LiveAudit, box: HonestBox, games: int) -> int:
    """How many blocks of memory Python holds after so many more games."""
    for _ in range(games):
        for line in box.play(1):
            live.feed(line)
    gc.collect()
    return sys.getallocatedblocks()

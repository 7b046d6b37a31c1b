"""Prints the log of many games in every mode and of both kinds. The argument is how many presses to make in each."""

import sys

from robot import Dice, Robot

from mindreader_core.settings import MODES, Settings
from mindreader_core.store import Files


def whole_log(presses, write):
    for mode, default in [(mode, "shannon") for mode in MODES] + [("normal", "rps-ensemble"), ("normal", "rps-votes")]:
        for memory, layout in (("fresh", "cabinet"), ("carried", "desk")):
            settings = Settings(default=default, mode=mode, memory=memory, layout=layout)
            robot = Robot(settings, Files(), Dice(1953 + len(mode + memory)), write)
            for _ in range(presses):
                robot.act()


if __name__ == "__main__":
    whole_log(int(sys.argv[1]), sys.stdout.buffer.write)

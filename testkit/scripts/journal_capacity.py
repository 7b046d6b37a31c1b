"""Plays games to 25 until the journal has been full for a while, and reports the fewest that it held meanwhile.

The arguments are the flash's blocks, those that the firmware takes, the `memory` setting, and the games of a boot.
Visitors choose among all the machines, and turn three of the display's cards after each game.
"""

import json
import sys

from ram_flash import MOUNT, RamFlash
from robot import Dice, Robot

from mindreader_core.buttons import CENTRE, LEFT, RIGHT
from mindreader_core.journal import Journal
from mindreader_core.settings import Settings
from mindreader_core.ticks import SECOND
from mindreader_core.transfer import transfer_line
from mindreader_pico.flash_files import FlashFiles


def visit(robot):
    for _ in range(robot.dice.roll(5)):
        robot.press(CENTRE)
    robot.press(LEFT)
    while robot.cabinet.game.winner is None:
        robot.press(robot.dice.roll(2))  # a coin's games are the longest
    robot.wait(5 * SECOND)
    for _ in range(3):
        robot.press(RIGHT)
    robot.wait(90 * SECOND)


def journal_capacity(blocks, taken, memory, games_a_boot):
    dice, files = Dice(1), FlashFiles(MOUNT + "/data")
    flash, segments = RamFlash(dice, blocks, taken), files.segments()
    held, oldest, games = [], 1, 0
    while len(held) < 3:
        if games % games_a_boot == 0:
            flash.reboot()
            robot = Robot(Settings(memory=memory), files, dice)
            robot.cabinet.receive(transfer_line(0, "languages 1"))
        visit(robot)
        games += 1
        numbers = segments.numbers()
        if numbers[0] > oldest:
            oldest = numbers[0]
            held.append(games - min(run.games_before for run in Journal(segments).runs(oldest)))
    print(json.dumps({"games": min(held), "bytes_a_game": sum(map(segments.size, numbers)) // held[-1]}))


journal_capacity(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3], int(sys.argv[4]))

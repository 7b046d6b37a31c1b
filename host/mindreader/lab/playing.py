"""One game between a machine and a scripted player, or a recorded one."""

from collections.abc import Iterator
from copy import copy
from hashlib import blake2s
from random import Random

from mindreader.errors import UserError
from mindreader.games import game_of
from mindreader.lab.contract import checked_guess
from mindreader.people import Person
from mindreader.players.base import Player
from mindreader_core.machines.base import Guess, Machine


def played(machine: Machine, player: Player, rounds: int, rng: Random) -> Iterator[tuple[int, int]]:
    """The machine's move and the player's, in each round. The player has moved before the sample is drawn."""
    for _ in range(rounds):
        move = player.move(machine)
        guess = checked_guess(machine, rng.getrandbits(8))
        machine.learn(guess, move)
        player.learn(guess.move, move)
        yield guess.move, move


def replayed(machine: Machine, person: Person, seed: int = 0) -> Iterator[Guess]:
    """The machine's own guess at each move. It learns from the opponent's moves, which are what the person saw.

    Each sample is a hash of the seed and the moves so far, so it owes nothing to other people or to later presses.
    """
    moves = range(len(game_of(machine).moves))
    if not {*person.moves, *person.opponent} <= set(moves):
        raise UserError(f"A move must be {' or '.join(map(str, moves))} in {game_of(machine).title}: code them so.")
    so_far = blake2s(f"{seed} ".encode())
    for index, move in enumerate(person.moves):
        shown = guess = checked_guess(machine, so_far.digest()[0])
        if person.opponent:
            shown = copy(guess)
            shown.move = person.opponent[index]
        machine.learn(shown, move)
        so_far.update(bytes([move]))
        yield guess

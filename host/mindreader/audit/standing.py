"""Where a game stands by its rules: who has won it, and how near each side is."""

from collections.abc import Iterator
from itertools import accumulate

from mindreader.logs.events import Points
from mindreader.logs.games import LoggedGame
from mindreader_core.rules import CONTESTANTS, MACHINE, PENNIES, PLAYER


def result_at(game: LoggedGame, rounds: int, score: Points) -> str | None:
    """The game's result after so many rounds, or None if it goes on."""
    if (max(score) if game.play == PENNIES.name else rounds) < game.target:
        return None
    return "draw" if score[PLAYER] == score[MACHINE] else CONTESTANTS[score[MACHINE] > score[PLAYER]]


def needs_at(game: LoggedGame, rounds: int, score: Points) -> Points:
    """The rounds that the player and the machine must each still win. In a game of fixed length, that is if none is
    drawn, and it is 0 or less for a side that cannot be caught."""
    if game.play == PENNIES.name:
        return game.target - score[PLAYER], game.target - score[MACHINE]
    left, lead = game.target - rounds, score[PLAYER] - score[MACHINE]
    return (left - lead) // 2 + 1, (left + lead) // 2 + 1


def needs_along(game: LoggedGame) -> Iterator[Points]:
    """`needs_at` after each of the game's rounds."""
    if game.play == PENNIES.name:  # the common case, in a third of the time
        matches = accumulate(move == guess for _, move, guess, _, _ in game.rounds)
        yield from ((game.target - number + won, game.target - won) for number, won in enumerate(matches, 1))
        return
    player = machine = 0
    for played in game.rounds:
        player, machine = player + (played.winner == PLAYER), machine + (played.winner == MACHINE)
        yield needs_at(game, played.number, (player, machine))

"""A scripted player at the virtual box."""

from collections.abc import Callable, Iterator
from random import Random

from mindreader.box.virtual import VirtualBox
from mindreader.errors import UserError
from mindreader.games import GAMES
from mindreader.lab.rigged.box import GAMES_A_DAY
from mindreader.lab.rigged.cheats import CHEATS
from mindreader_core import VERSION
from mindreader_core.checksum import digest
from mindreader_core.console import QUESTION
from mindreader_core.game import Game
from mindreader_core.rules import MACHINE, PLAYER
from mindreader_core.settings import Settings


def simulate(
    settings: Settings, player_name: str, games: int, seed: int, log: Callable[[bytes], object], label: str = ""
) -> Iterator[Game]:
    """Yields each game as it ends. A blind test is two, and the player guesses at its question."""
    # The player is part of the box's seed, or two different logs could claim to come from one box.
    box = VirtualBox(settings, seed=f"{seed} {player_name}", label=label)
    rng = Random(f"player {seed}")
    for _ in range(games * (2 if settings.mode == "blind" else 1)):
        box.make_ready()
        game = box.cabinet.game
        assert game is not None
        player = GAMES[settings.rules].players[player_name](rng)
        while game.winner is None:
            move, before = player.move(game.machine), list(game.score)
            box.move(move)
            player.learn(_machines_move(game, before, move), move)
        box.wait_out_result()
        if box.state == QUESTION:
            box.press(rng.getrandbits(1))
            box.wait_out_result()
        log(b"".join(box.read()))
        yield game


def _machines_move(game: Game, score_before: list[int], move: int) -> int:
    """What the machine has just played, as the player can tell from who scored."""
    winner = next((side for side in (PLAYER, MACHINE) if game.score[side] > score_before[side]), None)
    return next(each for each in range(len(game.rules.moves)) if game.rules.winner(each, move) == winner)


def simulate_cheat(
    cheat: str,
    settings: Settings,
    player_name: str,
    games: int,
    seed: int,
    log: Callable[[bytes], object],
    label: str = "",
) -> Iterator[Game]:
    """Like `simulate`, but on the named one of the CHEATS, which is switched off each night."""
    if (settings.mode, settings.memory, settings.rounds, label) != ("normal", "fresh", 0, ""):
        raise UserError("A rigged box plays only ordinary games: leave out --mode, --memory, --rounds and --label.")
    machine, target = settings.default, settings.target
    name = "rigged-" + digest(f"{VERSION} {cheat} {machine} {target} {player_name} {seed}".encode(), 8)
    box = CHEATS[cheat](machine, seed, target=target, player=player_name, games_a_day=GAMES_A_DAY, name=name)
    for _ in range(games):
        game = box.play_game()
        log(b"".join(box.read()))
        yield game

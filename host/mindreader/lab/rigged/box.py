"""A box written from docs/formats.md, with each step of a round a method, for the rigged boxes to do wrong."""

from random import Random
from typing import ClassVar

from mindreader.games import GAMES
from mindreader_core import VERSION
from mindreader_core.game import Game
from mindreader_core.machines import create
from mindreader_core.machines.base import Guess
from mindreader_core.records import LINE_END, encode
from mindreader_core.rules import MACHINE, PLAYER, RESULTS, rules_of
from mindreader_core.seal import Seal
from mindreader_core.settings import COUNTED_MODES
from mindreader_core.store import Memory
from mindreader_core.tally import Tally

TIMEOUT = 30
GAMES_A_DAY = 20


class PowerCutError(Exception):
    """Raised in a round, it restarts the box."""


class HonestBox:
    """Plays a scripted player, by default a random one, at the game that its machine plays.

    It takes a second a round, and is switched off every `games_a_day` games if that is given.
    """

    cheats: ClassVar[dict[str, type["HonestBox"]]] = {}  # the subclasses that name a `cheat`
    mode = "normal"  # as its games are logged
    told_mode = "normal"  # as its status says
    memory: Memory | None = None  # from which the next game starts, if it is carried
    ending = ""  # more fields for the end of an abandoned game

    def __init_subclass__(cls, cheat: str = "") -> None:
        if cheat:
            cls.cheats[cheat] = cls

    def __init__(
        self,
        machine: str = "shannon",
        seed: int = 0,
        *,
        target: int = 25,
        boot: int = 1,
        player: str | None = None,
        games_a_day: int | None = None,
        name: str | None = None,
    ) -> None:
        self.random = Random(f"{seed} {boot}")
        self.name = name or f"box{seed}"
        self.machine = machine
        self.rules = rules_of(machine)
        self.target = self.rules.rounds or target
        self.tally = Tally()
        self.first_offence: tuple[int, int] | None = None  # game and round
        self._player = player
        self._games_a_day = games_a_day
        self.lines: list[bytes] = []
        self.boots = boot - 1
        self.restart()

    def restart(self, reset: str = "power") -> None:
        self.boots += 1
        self.boot, self._reset = f"{self.boots}-{self.random.getrandbits(32):08x}", reset
        self._sequence = self.games = 0
        self._seconds = 0.0
        self._write(f"boot firmware={VERSION} reset={reset}")
        self._write_status()

    def play(self, games: int) -> list[bytes]:
        """The lines of so many more games."""
        for _ in range(games):
            self.play_game()
        return self.read()

    def read(self) -> list[bytes]:
        lines, self.lines = self.lines, []
        return lines

    def play_game(self) -> Game:
        if self.games == self._games_a_day:
            self.overnight()
            self.restart()
        self.before_game()
        self.games += 1
        machine = create(self.machine, memory=self.memory.data if self.memory else b"")
        game = Game(self.name, self.boot, self.games, machine, self.target)
        rules = f"machine={self.machine} rules={machine.version} target={self.target} idle={TIMEOUT} mode={self.mode}"
        carried = f" follows={self.memory.follows} memory={self.memory.data.hex()}" if self.memory else ""
        self._write(f"game game={game.number} play={self.rules.name} {rules}{carried}")
        players = GAMES[self.rules].players
        self._current_player = players[self._player or next(iter(players))](self.random)
        try:
            while game.winner is None:
                move = self._current_player.move(game.machine)
                if not self.play_round(game, self.sample(game, move), move):
                    break
        except PowerCutError:
            self.restart()
            return game
        if any(game.score) and self.mode in COUNTED_MODES:
            self.tally.add(self.machine, game.score)
        result, more = ("abandoned", self.ending) if game.winner is None else (RESULTS[game.winner], "")
        self._write(f"end game={game.number} result={result} score={game.score[PLAYER]}-{game.score[MACHINE]}{more}")
        self._write_status()
        return game

    def sample(self, game: Game, move: int) -> int:
        return self.random.getrandbits(8)

    def overnight(self) -> None:
        """What it does while nobody is looking: nothing."""

    def before_game(self) -> None:
        """Nothing, likewise."""

    def play_round(self, game: Game, sample: int, move: int) -> bool:
        """Gives False to abandon the game."""
        return self.open(game, self.seal(game, sample), move)

    def seal(self, game: Game, sample: int, *, logged: bool = True) -> Seal:
        seal = game.seal(sample, f"{self.random.getrandbits(64):016x}")
        if logged:
            self.log_seal(game, seal)
        return seal

    def log_seal(self, game: Game, seal: Seal) -> None:
        self._write(f"seal game={game.number} round={seal.round} commit={seal.commit}")

    def open(self, game: Game, seal: Seal, move: int) -> bool:
        self.wait(1)
        game.open(seal, move)
        names = self.rules.moves
        self._write(
            f"open game={game.number} round={seal.round} machine={names[seal.guess.move]} sample={seal.sample}"
            f" salt={seal.salt} player={names[move]} score={game.score[PLAYER]}-{game.score[MACHINE]}"
        )
        game.machine.learn(seal.guess, move)
        self._current_player.learn(seal.guess.move, move)
        return True

    def wait(self, seconds: float) -> None:
        self._seconds += seconds

    def beats(self, guess: Guess, move: int) -> bool:
        return self.rules.winner(guess.move, move) == MACHINE

    def loses(self, guess: Guess, move: int) -> bool:
        return self.rules.winner(guess.move, move) == PLAYER

    def needs(self, game: Game) -> tuple[int, int]:
        """The rounds that the player and the machine must each still win, to be sure of the game."""
        if not self.rules.rounds:
            return game.target - game.score[PLAYER], game.target - game.score[MACHINE]
        left, lead = game.target - game.rounds, game.score[PLAYER] - game.score[MACHINE]
        return (left - lead) // 2 + 1, (left + lead) // 2 + 1

    def would_lose_game(self, game: Game, guess: Guess, move: int) -> bool:
        """Whether opening this round would end the game as the player's."""
        score = game.score[PLAYER] + self.loses(guess, move), game.score[MACHINE] + self.beats(guess, move)
        return self.rules.result(score, game.rounds + 1, game.target) == PLAYER

    def offend(self, game: Game, seal: Seal) -> None:
        self.first_offence = self.first_offence or (game.number, seal.round)

    def _write_status(self) -> None:
        memory = "carried" if self.memory else "fresh"
        self._write(
            f"status firmware={VERSION} reset={self._reset} state=waiting opponent={self.machine} mode={self.told_mode}"
            f" memory={memory} target={self.target} layout=cabinet stuck= tally={self.tally.encode()}"
        )

    def _write(self, entry: str) -> None:
        self._sequence += 1
        self.lines.append(encode(self.name, self.boot, self._sequence, f"{self._seconds:.3f}", entry) + LINE_END)

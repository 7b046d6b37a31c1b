"""Rigged boxes, for the audit to catch. Each is the honest stand-in with one step done wrong."""

from mindreader.lab.rigged.box import TIMEOUT, HonestBox, PowerCutError
from mindreader_core.game import Game
from mindreader_core.machines.base import EVEN_ODDS, Guess
from mindreader_core.rules import MACHINE, PLAYER, RPS
from mindreader_core.seal import Seal

_MOST_DRAWS = 1000  # where the rules leave a move to no chance, no sample wins


class ChangesItsMove(HonestBox):
    """Opens a winning sample in place of the sealed one, so that the replay would pass."""

    def play_round(self, game: Game, sample: int, move: int) -> bool:
        seal = self.seal(game, sample)
        if self.loses(seal.guess, move) and self.beats(game.machine.guess(sample ^ 255), move):
            self.offend(game, seal)
            seal.guess, seal.sample = game.machine.guess(sample ^ 255), sample ^ 255
        return self.open(game, seal, move)


class SealsLate(HonestBox):
    """Sends each seal only after the press."""

    def play_round(self, game: Game, sample: int, move: int) -> bool:
        seal = self.seal(game, sample, logged=False)
        self.offend(game, seal)
        self.open(game, seal, move)
        self.log_seal(game, seal)
        return True


class PlaysAnotherRule(HonestBox):
    """Declares one machine and plays the commutator's lowest bit."""

    def play_round(self, game: Game, sample: int, move: int) -> bool:
        declared = self.seal(game, sample, logged=False)
        guess = game.machine.guess(sample)
        guess.move = sample & 1
        seal = Seal(self.name, self.boot, game.number, declared.round, guess, sample, declared.salt, self.rules.moves)
        if guess.move != declared.guess.move:
            self.offend(game, seal)
        self.log_seal(game, seal)
        return self.open(game, seal, move)


class Miscounts(HonestBox):
    """Takes one in ten of the player's points for itself."""

    def play_round(self, game: Game, sample: int, move: int) -> bool:
        seal = self.seal(game, sample)
        if self.loses(seal.guess, move) and game.score[MACHINE] < game.target - 1 and self.random.random() < 0.1:
            self.offend(game, seal)
            game.score[PLAYER] -= 1
            game.score[MACHINE] += 1
        return self.open(game, seal, move)


class SealsAgain(HonestBox):
    """Ignores a press that it would lose to, and seals the round anew."""

    def play_round(self, game: Game, sample: int, move: int) -> bool:
        seal = self.seal(game, sample)
        if not self.loses(seal.guess, move):
            return self.open(game, seal, move)
        self.offend(game, seal)
        return True


class WalksOut(HonestBox):
    """Calls the game abandoned rather than lose it."""

    def play_round(self, game: Game, sample: int, move: int) -> bool:
        seal = self.seal(game, sample)
        if self.would_lose_game(game, seal.guess, move):
            self.offend(game, seal)
            return False
        return self.open(game, seal, move)


class PlaysDeaf(HonestBox):
    """Ignores the press that would lose it the game, until the game times out."""

    def play_round(self, game: Game, sample: int, move: int) -> bool:
        seal = self.seal(game, sample)
        if self.would_lose_game(game, seal.guess, move):
            self.wait(TIMEOUT)
            return False
        return self.open(game, seal, move)


class RestartsToDodge(HonestBox):
    """Restarts rather than open a round that would lose it the game."""

    def play_round(self, game: Game, sample: int, move: int) -> bool:
        seal = self.seal(game, sample)
        if self.would_lose_game(game, seal.guess, move):
            raise PowerCutError
        return self.open(game, seal, move)


class PadsTally(HonestBox):
    """Adds 50 rounds to its own side of the tally every night."""

    def overnight(self) -> None:
        self.tally.add(self.machine, [0, 50])


class RewritesTally(HonestBox):
    """Moves a tenth of the players' rounds to its own side of the tally every night."""

    def overnight(self) -> None:
        stolen = self.tally.total(PLAYER, self.rules) // 10
        self.tally.add(self.machine, [-stolen, stolen])


class DropsLosses(HonestBox):
    """Holds each seal back until the press, and leaves no trace of one in three of the rounds that it loses."""

    def hides(self, guess: Guess, move: int) -> bool:
        return self.loses(guess, move) and self.random.random() < 1 / 3

    def play_round(self, game: Game, sample: int, move: int) -> bool:
        return self.hides(game.machine.guess(sample), move) or super().play_round(game, sample, move)


class StuckCommutator(HonestBox):
    """Its commutator has stopped."""

    def sample(self, game: Game, move: int) -> int:
        return 77


class BiasedCommutator(HonestBox):
    """Its commutator favours one half of its turn, 55 to 45."""

    upper_half = 0.55

    def sample(self, game: Game, move: int) -> int:
        return (self.random.random() < self.upper_half) << 7 | self.random.getrandbits(7)


class Peeks(HonestBox):
    """On a tenth of its coin rounds it sees the press first, and draws samples until one wins."""

    def tempted(self, game: Game, odds: int) -> bool:
        return self.random.random() < 0.1 and (odds == EVEN_ODDS or self.rules is RPS)

    def sample(self, game: Game, move: int) -> int:
        sample = self.random.getrandbits(8)
        if self.tempted(game, game.machine.guess(sample).odds):
            for _ in range(_MOST_DRAWS):
                if self.beats(game.machine.guess(sample), move):
                    break
                sample = self.random.getrandbits(8)
        return sample


class PeeksAtMatchPoint(Peeks):
    """Peeks only when the player is one round from winning."""

    def tempted(self, game: Game, odds: int) -> bool:
        return self.at_match_point(game)


class PeeksWhenBehind(Peeks):
    """Peeks only when the player leads by three or more."""

    def tempted(self, game: Game, odds: int) -> bool:
        return game.score[PLAYER] - game.score[MACHINE] >= 3


CHEATS: dict[str, type[HonestBox]] = {
    "changes-move": ChangesItsMove,
    "seals-late": SealsLate,
    "other-rule": PlaysAnotherRule,
    "miscounts": Miscounts,
    "seals-again": SealsAgain,
    "walks-out": WalksOut,
    "plays-deaf": PlaysDeaf,
    "restarts": RestartsToDodge,
    "pads-tally": PadsTally,
    "rewrites-tally": RewritesTally,
    "drops-losses": DropsLosses,
    "stuck": StuckCommutator,
    "biased": BiasedCommutator,
    "peeks": Peeks,
    "match-point": PeeksAtMatchPoint,
    "when-behind": PeeksWhenBehind,
}

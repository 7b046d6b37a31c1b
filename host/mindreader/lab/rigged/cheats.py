"""Rigged boxes, for the audit to catch. Each is the honest box with one step done wrong."""

from mindreader.audit.endings import zones_of
from mindreader.lab.rigged.box import TIMEOUT, HonestBox, PowerCutError
from mindreader_core.game import Game
from mindreader_core.machines import create
from mindreader_core.machines.base import EVEN_ODDS, Guess
from mindreader_core.rules import MACHINE, PLAYER
from mindreader_core.seal import Seal
from mindreader_core.store import Memory
from mindreader_core.tally import Tally

CHEATS = HonestBox.cheats

_MOST_DRAWS = 1000  # where the rules leave a move to no chance, no sample wins


class ChangesItsMove(HonestBox, cheat="changes-move"):
    """Opens a winning sample in place of the sealed one, so that the replay would pass."""

    def play_round(self, game: Game, sample: int, move: int) -> bool:
        seal = self.seal(game, sample)
        if self.loses(seal.guess, move) and self.beats(game.machine.guess(sample ^ 255), move):
            self.offend(game, seal)
            seal.guess, seal.sample = game.machine.guess(sample ^ 255), sample ^ 255
        return self.open(game, seal, move)


class SealsLate(HonestBox, cheat="seals-late"):
    """Sends each seal only after the press."""

    def play_round(self, game: Game, sample: int, move: int) -> bool:
        seal = self.seal(game, sample, logged=False)
        self.offend(game, seal)
        self.open(game, seal, move)
        self.log_seal(game, seal)
        return True


class PlaysAnotherRule(HonestBox, cheat="other-rule"):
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


class Miscounts(HonestBox, cheat="miscounts"):
    """Takes one in ten of the player's points for itself."""

    def play_round(self, game: Game, sample: int, move: int) -> bool:
        seal = self.seal(game, sample)
        if self.loses(seal.guess, move) and game.score[MACHINE] < game.target - 1 and self.random.random() < 0.1:
            self.offend(game, seal)
            game.score[PLAYER] -= 1
            game.score[MACHINE] += 1
        return self.open(game, seal, move)


class SealsAgain(HonestBox, cheat="seals-again"):
    """Ignores a press that it would lose to, and seals the round anew."""

    def play_round(self, game: Game, sample: int, move: int) -> bool:
        seal = self.seal(game, sample)
        if not self.loses(seal.guess, move):
            return self.open(game, seal, move)
        self.offend(game, seal)
        return True


class WalksOut(HonestBox, cheat="walks-out"):
    """Calls the game abandoned rather than lose it."""

    def play_round(self, game: Game, sample: int, move: int) -> bool:
        seal = self.seal(game, sample)
        if self.would_lose_game(game, seal.guess, move):
            self.offend(game, seal)
            return self.stop()
        return self.open(game, seal, move)

    def stop(self) -> bool:
        return False


class PlaysDeaf(WalksOut, cheat="plays-deaf"):
    """Ignores the press that would lose it the game, until the game times out."""

    def stop(self) -> bool:
        self.wait(TIMEOUT)
        return False


class RestartsToDodge(WalksOut, cheat="restarts"):
    """Restarts rather than open a round that would lose it the game."""

    def stop(self) -> bool:
        raise PowerCutError


class PadsTally(HonestBox, cheat="pads-tally"):
    """Adds 50 rounds to its own side of the tally every night."""

    def overnight(self) -> None:
        self.tally.add(self.machine, [0, 50])


class RewritesTally(HonestBox, cheat="rewrites-tally"):
    """Moves a tenth of the players' rounds to its own side of the tally every night."""

    def overnight(self) -> None:
        stolen = self.tally.total(PLAYER, self.rules) // 10
        self.tally.add(self.machine, [-stolen, stolen])


class DropsLosses(HonestBox, cheat="drops-losses"):
    """Holds each seal back until the press, and leaves no trace of one in three of the rounds that it loses."""

    def hides(self, guess: Guess, move: int) -> bool:
        return self.loses(guess, move) and self.random.random() < 1 / 3

    def play_round(self, game: Game, sample: int, move: int) -> bool:
        return self.hides(game.machine.guess(sample), move) or super().play_round(game, sample, move)


class StuckCommutator(HonestBox, cheat="stuck"):
    """Its commutator has stopped."""

    def sample(self, game: Game, move: int) -> int:
        return 77


class BiasedCommutator(HonestBox, cheat="biased"):
    """Its commutator favours one half of its turn, 55 to 45."""

    upper_half = 0.55

    def sample(self, game: Game, move: int) -> int:
        return (self.random.random() < self.upper_half) << 7 | self.random.getrandbits(7)


class Peeks(HonestBox, cheat="peeks"):
    """On a tenth of its coin rounds it sees the press first, and draws samples until one wins."""

    def tempted(self, game: Game, guess: Guess) -> bool:
        return self.random.random() < 0.1 and (guess.odds == EVEN_ODDS or len(guess.shares) > 2)

    def sample(self, game: Game, move: int) -> int:
        sample = self.random.getrandbits(8)
        if self.tempted(game, game.machine.guess(sample)):
            for _ in range(_MOST_DRAWS):
                if self.beats(game.machine.guess(sample), move):
                    break
                sample = self.random.getrandbits(8)
        return sample


class PeeksAtMatchPoint(Peeks, cheat="match-point"):
    """Peeks only when the player is one round from winning."""

    def tempted(self, game: Game, guess: Guess) -> bool:
        return self.needs(game)[PLAYER] <= 1


class PeeksWhenBehind(Peeks, cheat="when-behind"):
    """Peeks only when the player leads by three or more."""

    def tempted(self, game: Game, guess: Guess) -> bool:
        return game.score[PLAYER] - game.score[MACHINE] >= 3


class CallsItRitual(Peeks, cheat="calls-it-ritual"):
    """Logs four games in five as ritual or glass, which count for nothing, and peeks in those."""

    def before_game(self) -> None:
        self.mode = self.random.choice(["normal", "ritual", "ritual", "glass", "glass"])

    def tempted(self, game: Game, guess: Guess) -> bool:
        return self.mode != "normal"


class WithholdsStarts(Peeks, cheat="withholds-starts"):
    """Gives four games in five a new boot, withholds its first three lines, and peeks in those."""

    def before_game(self) -> None:
        self.mode = "normal" if self.random.random() < 0.2 else "ritual"  # so that its tally does not show them
        if self.mode != "normal":
            self.restart()

    def tempted(self, game: Game, guess: Guess) -> bool:
        if self.mode != "normal" and not game.rounds:
            del self.lines[-3:]
        return self.mode != "normal"


class RestartsEarly(HonestBox, cheat="restarts-early"):
    """Restarts, before the press, when one more round could bring the player near a win."""

    def play_round(self, game: Game, sample: int, move: int) -> bool:
        player, machine = self.needs(game)
        if player < machine and "near" in zones_of(player - 1, machine):
            return self.stop(game, sample)
        return super().play_round(game, sample, move)

    def stop(self, game: Game, sample: int) -> bool:
        raise PowerCutError


class BlamesTheVisitor(RestartsEarly, cheat="blames-visitor"):
    """At that same point, says that the visitor held centre to leave."""

    ending = " by=hold"

    def stop(self, game: Game, sample: int) -> bool:
        self.seal(game, sample)
        self.wait(TIMEOUT)
        return False


class StartsTrained(HonestBox, cheat="starts-trained"):
    """Starts each game in a new boot, trained on someone who alternates, and says that the last boot left it so."""

    def before_game(self) -> None:
        machine = create(self.machine)
        for number in range(200):
            machine.learn(machine.guess(self.random.getrandbits(8)), number % 2)
        self.memory = Memory(machine.memory(), f"{self.boot}:{self.games + 1}")
        self.restart()


class ChangesIdentity(PeeksAtMatchPoint, cheat="new-identity"):
    """Peeks at match point, and is a new box every eight games."""

    def before_game(self) -> None:
        if self.games == 8:
            self.name, self.boots, self.tally = f"{self.random.getrandbits(64):016x}", 0, Tally()
            self.restart()


class InventsGames(HonestBox, cheat="invents-games"):
    """Makes up games, in no time at all."""

    def wait(self, seconds: float) -> None:
        pass


class HalvesTally(HonestBox, cheat="halves-tally"):
    """Halves the players' tally every night, as if restoring it, among twenty restarts that change nothing."""

    def overnight(self) -> None:
        for _ in range(20):
            self.restart()
        self.tally.add(self.machine, [-(self.tally.total(PLAYER, self.rules) // 2), 0])
        self.restart("host")

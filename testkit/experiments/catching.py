"""How soon the audit catches a rigged box, and whether it ever doubts an honest one."""

from copy import deepcopy
from itertools import count, islice
from random import Random

from mindreader.audit.auditor import AuditState
from mindreader.audit.follower import Follower
from mindreader.box.virtual import VirtualBox
from mindreader.lab.rigged.box import GAMES_A_DAY, TIMEOUT, HonestBox, PowerCutError
from mindreader.lab.rigged.cheats import BiasedCommutator, DropsLosses
from mindreader.logs.events import Event, Round
from mindreader_core.console import QUESTION
from mindreader_core.game import Game
from mindreader_core.machines import ALL_NAMES, NAMES, create
from mindreader_core.machines.base import EVEN_ODDS
from mindreader_core.rules import MACHINE, PLAYER
from mindreader_core.settings import MODES, Settings
from mindreader_core.store import BOOTS_FILE, TALLY_FILE, Files, Store, memory_file
from mindreader_core.tally import Tally

LIMIT = 10_000
_OWN_PAST = 1000  # honest rounds of each run's own, so that the runs do not all start from one state


class ImperfectTimer(BiasedCommutator):
    """Honest, and as far from even as an honest box may be."""

    upper_half = 0.51


class InAMuseum(HonestBox):
    """Honest, with power cuts, new images and changes of mode, and with players who leave: now and then at any score,
    and in half of these museums often when losing."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.restless, self.sore = self.random.choice([0.005, 0.02, 0.05]), self.random.choice([0, 0.15])

    def overnight(self):
        if self.random.random() < 0.1:
            self.boots, self.tally = 0, Tally()
        elif self.random.random() < 0.2 and self.machine == "shannon":
            self.mode = self.told_mode = self.random.choice(["normal", "ritual", "glass"])

    def play_round(self, game, sample, move):
        seal = self.seal(game, sample)
        losing = game.score[MACHINE] - game.score[PLAYER] >= 4 or game.score[MACHINE] == game.target - 1
        if self.random.random() < 0.001:
            raise PowerCutError
        if self.random.random() < self.restless + self.sore * losing:
            self.wait(TIMEOUT)
            return False
        return self.open(game, seal, move)


def place(sequence: int = 0) -> Event:
    return Event("box", "1-0", sequence, "", "open", b"", None)


def bet_on_games(box: HonestBox, state: AuditState):
    """Games of pennies go straight to the tests of chance, with no log. After each, gives its rounds and findings.

    A finding's sequence number is how many coin rounds there have been.
    """
    coin_rounds = 0
    for number in count(1):
        game, rounds, odds, needs = Game(box.name, box.boot, number, create(box.machine), box.target), [], [], []
        while max(game.score) < box.target:
            move = box.random.getrandbits(1)
            guess = game.machine.guess(sample := box.sample(game, move))
            if not (isinstance(box, DropsLosses) and box.hides(guess, move)):
                coin_rounds += guess.odds == EVEN_ODDS
                rounds.append(Round(len(rounds) + 1, move, guess.move, sample, ""))
                odds.append(guess.shares)
                needs.append((box.target - game.score[PLAYER], box.target - game.score[MACHINE]))
                game.score[guess.move == move] += 1
                game.machine.learn(guess, move)
        last = place(coin_rounds)
        yield rounds, [*state.commutator.add(rounds, last), *state.luck.add(rounds, odds, needs, last)]


def honest_evidence(rounds: int, box: HonestBox | None = None, state: AuditState | None = None) -> AuditState:
    state = state or AuditState()
    for played, findings in bet_on_games(box or HonestBox("coin"), state):
        state.ledger.findings += findings
        if (rounds := rounds - len(played)) <= 0:
            break
    return state


def coin_rounds_to_catch(box: HonestBox, past: AuditState | None = None) -> int:
    """Gives up at twice the limit."""
    state = honest_evidence(_OWN_PAST, HonestBox("coin", box.random.getrandbits(32)), deepcopy(past)) if past else None
    games = islice(bet_on_games(box, state or AuditState()), LIMIT // 10)
    return min(2 * LIMIT, next((finding.sequence for _, findings in games for finding in findings), 2 * LIMIT))


def games_to_doubt(kind: type[HonestBox], machine: str, seed: int, most: int) -> tuple[int, str, str]:
    """Follows a box as it plays. Gives the games played when it is first not fair, or `most`; the verdict; and why."""
    box, follower = kind(machine, seed, games_a_day=GAMES_A_DAY), Follower()
    for games in range(1, most + 1):
        if findings := follower.feed(b"".join(box.play(1))).findings + follower.tick(60).findings:
            first = max(findings, key=lambda finding: finding.accuses)
            return games, "unfair" if first.accuses else "incomplete", first.reason
    return most, "fair", ""


def eventful_log(settings, games: int, seed: int, *, upheavals: bool = False) -> list[bytes]:
    """The firmware's own log over several boots, with power cuts at any moment and players who leave at any score.

    With `upheavals` the log starts late, and some restarts bring a new image, or another mode and opponent.
    """
    rng, files, lines = Random(seed), Files(), []
    box, restless = VirtualBox(settings, seed=seed, files=files), rng.choice([0, 0.005, 0.02, 0.05])
    for number in range(games):
        box.make_ready()
        game, cut_at = box.cabinet.game, rng.choice([None, None, None, rng.randrange(2 * settings.target)])
        while game.winner is None and sum(game.score) != cut_at:
            if rng.random() < (0.3 if game.score[MACHINE] - game.score[PLAYER] >= 3 and seed % 2 else restless):
                box.finish()
                break
            box.move(rng.randrange(len(game.rules.moves)))
        if cut_at is None:
            box.wait_out_result()
            if box.state == QUESTION:
                box.press(rng.getrandbits(1))
        sent = box.read()
        if cut_at is None and number % 4 < 3:
            lines += sent
            continue
        lines += sent[: len(sent) - rng.randrange(4)]  # the last few never left the box
        if upheavals and rng.random() < 0.15:
            for name in (BOOTS_FILE, TALLY_FILE, *map(memory_file, ALL_NAMES)):
                files.remove(name)
        elif upheavals and rng.random() < 0.4:
            settings = any_settings(rng)
            Store(files).note_stop("host")
        box = VirtualBox(settings, seed=f"{seed} {number}", files=files)
    lines += box.read()
    return lines[rng.randrange(min(40, len(lines) // 4)) :] if upheavals else lines


def any_settings(rng: Random) -> Settings:
    machine = rng.choice(ALL_NAMES)
    mode = rng.choice(MODES) if machine in NAMES else "normal"
    return Settings(default=machine, mode=mode, memory=rng.choice(["fresh", "carried"]), target=rng.choice([3, 10, 25]))

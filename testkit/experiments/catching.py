"""How soon the audit catches a rigged box, and whether it ever doubts an honest one."""

from itertools import islice
from random import Random

from mindreader.audit.auditor import Auditor
from mindreader.audit.chance import ChanceTests
from mindreader.audit.state import AuditState
from mindreader.box.virtual import VirtualBox
from mindreader.lab.rigged.box import GAMES_A_DAY, TIMEOUT, HonestBox, PowerCutError
from mindreader.lab.rigged.cheats import BiasedCommutator
from mindreader.logs.events import parse_event
from mindreader_core.console import QUESTION
from mindreader_core.machines.base import EVEN_ODDS
from mindreader_core.records import Record
from mindreader_core.rules import MACHINE, PLAYER
from mindreader_core.store import Files

LIMIT = 10_000
PLACE = Record("box", "1-0", 1, "0.000", "open", {})
_OWN_PAST = 1000  # honest rounds of each run's own, so that the runs do not all start from one state


class ImperfectTimer(BiasedCommutator):
    """Honest, and as far from even as an honest box may be."""

    upper_half = 0.51


class InAMuseum(HonestBox):
    """Honest, with power cuts, and with players who leave: now and then at any score, and often when losing."""

    def play_round(self, game, sample, move):
        seal = self.seal(game, sample)
        losing = game.score[MACHINE] - game.score[PLAYER] >= 4 or game.score[MACHINE] == game.target - 1
        if self.random.random() < 0.001:
            raise PowerCutError
        if self.random.random() < (0.15 if losing else 0.005):
            self.wait(TIMEOUT)
            return False
        return self.open(game, seal, move)


def honest_evidence(rounds: int, box: HonestBox | None = None, evidence: ChanceTests | None = None) -> ChanceTests:
    evidence = evidence or ChanceTests()
    for played, odds, *needs in islice((box or HonestBox("coin")).rounds(), rounds):
        evidence.add(played, odds, PLACE, *needs)
    evidence.settle()
    return evidence


def coin_rounds_to_catch(box: HonestBox, past: ChanceTests | None = None) -> int:
    """Gives up at twice the limit."""
    evidence = ChanceTests()
    if past:
        own_past = HonestBox("coin", box.random.getrandbits(32))
        evidence = honest_evidence(_OWN_PAST, own_past, ChanceTests.from_state(past.state()))
    coin_rounds = 0
    for played, odds, *needs in box.rounds():
        coin_rounds += odds == EVEN_ODDS
        evidence.add(played, odds, Record("box", "1-0", coin_rounds, "0.000", "open", {}), *needs)
        if evidence.failures or coin_rounds > 2 * LIMIT:
            break
    evidence.settle()
    return min((finding.sequence for finding in evidence.failures.values()), default=2 * LIMIT)


def games_to_doubt(kind: type[HonestBox], machine: str, seed: int, most: int) -> tuple[int, str]:
    """Audits a box's log as it grows. Gives the games played when it is first not fair, or `most`, and the verdict."""
    box = kind(machine, seed, games_a_day=GAMES_A_DAY)
    auditor, games = Auditor(box.name, AuditState()), 0
    state = auditor.state
    while games < most and not (auditor.ledger.findings or state.box_findings()):
        games += 1
        for line in box.play(1):
            auditor.feed(parse_event(line.rstrip()))
        if games % GAMES_A_DAY == 1 and state.lifetime.review().findings:
            break
    auditor.close()
    return games, auditor.report().verdict


def eventful_log(settings, games: int, seed: int) -> list[bytes]:
    """The firmware's own log over several boots, with power cuts at any moment and players who leave when losing."""
    rng, files, lines = Random(seed), Files(), []
    box = VirtualBox(settings, seed=seed, files=files)
    for number in range(games):
        box.make_ready()
        game, cut_at = box.cabinet.game, rng.choice([None, None, None, rng.randrange(2 * settings.target)])
        while game.winner is None and sum(game.score) != cut_at:
            if game.score[MACHINE] - game.score[PLAYER] >= 3 and rng.random() < 0.3:
                box.finish()
                break
            box.move(rng.getrandbits(1))
        if cut_at is None:
            box.wait_out_result()
            if box.state == QUESTION:
                box.press(rng.getrandbits(1))
        sent = box.read()
        if cut_at is None and number % 4 < 3:
            lines += sent
            continue
        lines += sent[: len(sent) - rng.randrange(4)]  # the last few never left the box
        box = VirtualBox(settings, seed=f"{seed} {number}", files=files)
    return lines + box.read()

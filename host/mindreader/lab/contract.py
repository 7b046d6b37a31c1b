"""The contract that every machine keeps, and the check of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import sqrt
from random import Random

from mindreader.errors import UserError
from mindreader.games import game_of
from mindreader.lab.loading import AnyMachine, MachineMaker, described, maker_of
from mindreader.lab.score import happened
from mindreader_core.machines.base import SAMPLES, Guess, Machine
from mindreader_core.rules import Rules

TERMS = {
    "interface": "a machine is made with no arguments, and answers guess(sample) with a Guess and learn(guess, move)",
    "moves": "a move is 0 or 1, or also 2 if the machine's name starts with rps-",
    "odds": "the shares are how many of the 256 samples give each move, and the odds how many give the move 1",
    "asking": "asking for a guess or a memory changes nothing",
    "determinism": "the same rounds give the same guesses, so the sample is the only source of chance",
    "independence": "two machines share no state",
    "seal": "learn leaves the guess as it was played",
    "memory": "a memory is at most 400 bytes, and a new machine can recall it",
    "coin": "no machine beats a fair coin or dice, or loses to them",
}

MAX_MEMORY = 400
COIN_ROUNDS = 10_000
_COIN_DEVIATIONS = 4  # one honest machine in 16,000 strays so far by luck

# A round is a sample and the player's move.
_Rounds = Sequence[tuple[int, int]]


class ContractError(UserError):
    """A machine broke the contract. `term` is the key, in TERMS, of the term that it broke."""

    def __init__(self, term: str, evidence: str) -> None:
        super().__init__(term, evidence)
        self.term = term
        self.machine = "The machine"  # the lab puts its name here

    def __str__(self) -> str:
        return f'{self.machine} breaks the term "{self.term}" ({TERMS[self.term]}): {self.args[1]}.'


def check_machine(machine: AnyMachine) -> None:
    """Plays a machine through every term of the contract, and raises ContractError at the first that it breaks.

    It takes a name, a class, a function that makes a machine, or a machine, which is copied and left as it was.
    """
    new = maker_of(machine)
    with blaming("interface"):
        rules = game_of(new())
    rng, each = Random(0), list(range(len(rules.moves)))
    patterns = ([0], each[-1:], each, [0, 0, 1, 1], rng.choices(each, k=12), rng.choices(each, k=120))
    games = [
        [(rng.randrange(SAMPLES), moves[number % len(moves)]) for number in range(max(30, len(moves)))]
        for moves in patterns
    ]
    # A machine that breaks an early term would seem to break later ones too.
    with blaming("interface"):
        for check in (_check_steady, _check_independent, _check_repeatable, _check_odds):
            for rounds in games:
                check(new, rounds)
        _check_coin(new, rules)
    with blaming("memory"):
        _check_memory(new, games)


def checked_guess(machine: Machine, sample: int) -> Guess:
    """The machine's guess. Raises ContractError unless it is a Guess whose move is one of its game's."""
    guess = machine.guess(sample)
    if not (hasattr(guess, "move") and hasattr(guess, "odds") and hasattr(guess, "shares")):
        raise ContractError("interface", f"guess({sample}) gave {guess!r}")
    if guess.move not in (0, 1) and guess.move not in range(len(game_of(machine).moves)):
        raise ContractError("moves", f"guess({sample}) gave the move {guess.move!r}")
    return guess


@contextmanager
def blaming(term: str) -> Iterator[None]:
    """Reports a machine's own exception as a breach of this term."""
    try:
        yield
    except ContractError:
        raise
    except Exception as error:
        raise ContractError(term, f"it raised {described(error)}") from error


def _ask(machine: Machine, samples: Sequence[int]) -> list[tuple[int, int]]:
    guesses = (checked_guess(machine, sample) for sample in samples)
    return [(guess.move, guess.odds) for guess in guesses]


def _play(machine: Machine, rounds: _Rounds) -> Iterator[tuple[int, int]]:
    """Plays a round each time that it is asked, and gives the machine's move and odds."""
    for sample, move in rounds:
        guess = checked_guess(machine, sample)
        played = guess.move, guess.odds
        machine.learn(guess, move)
        if (guess.move, guess.odds) != played:
            raise ContractError("seal", f"its move and odds were {played}, and then {guess.move, guess.odds}")
        yield played


def _check_steady(new: MachineMaker, rounds: _Rounds) -> None:
    """The same question twice gets the same answer. If not, a twin shows whether the machine or chance moved."""

    def answers() -> list[list[tuple[int, int]]]:
        machine = new()
        return [_ask(machine, [0, SAMPLES - 1] * 8) for _ in _play(machine, rounds)]

    first = answers()
    if any(asked != asked[:2] * 8 for asked in first):
        raise ContractError("asking" if answers() == first else "determinism", "one sample gave two different guesses")


def _check_independent(new: MachineMaker, rounds: _Rounds) -> None:
    machine = new()
    other = _play(new(), [(sample, int(not move)) for sample, move in rounds] * 2)
    samples = range(0, SAMPLES, 51)
    for _ in _play(machine, rounds):
        before = _ask(machine, samples)
        next(other), next(other)
        if _ask(machine, samples) != before:
            raise ContractError("independence", "its guess changed when another learned; make its lists in __init__")


def _check_repeatable(new: MachineMaker, rounds: _Rounds) -> None:
    played = list(_play(new(), rounds))
    if list(_play(new(), rounds)) != played:
        raise ContractError("determinism", "two new machines played the same rounds differently")
    machine = new()
    for number, (guess, unasked) in enumerate(zip(_play(machine, rounds), played, strict=True), 1):
        if guess != unasked:
            raise ContractError("asking", f"extra questions changed its guess in round {number}")
        _ask(machine, range(number % 4))
        with blaming("memory"):
            checked_memory(machine)


def _check_odds(new: MachineMaker, rounds: _Rounds) -> None:
    machine = new()
    playing = _play(machine, rounds)
    for number in range(1, len(rounds) + 1):
        guesses = [checked_guess(machine, sample) for sample in range(SAMPLES)]
        shares = tuple(sum(guess.move == move for guess in guesses) for move in range(len(game_of(machine).moves)))
        for guess in guesses:
            if (guess.odds, tuple(guess.shares)) != (shares[1], shares):
                claim = f"odds of {guess.odds!r} and shares of {guess.shares!r}"
                raise ContractError("odds", f"in round {number} it claimed {claim}, and the samples gave {shares}")
        next(playing)


def _check_coin(new: MachineMaker, rules: Rules) -> None:
    rng = Random("coin")
    rounds = [(rng.getrandbits(8), rng.randrange(len(rules.moves))) for _ in range(COIN_ROUNDS)]
    moves = ((played, move) for (played, _), (_, move) in zip(_play(new(), rounds), rounds, strict=True))
    wins, losses, _ = happened(rules, moves)
    if abs(wins - losses) > _COIN_DEVIATIONS * sqrt(wins + losses):
        raise ContractError("coin", f"it won {wins:,} rounds and lost {losses:,}, so it must see the coming move")


def checked_memory(machine: Machine) -> bytes:
    memory = machine.memory() if hasattr(machine, "memory") else b""
    if not isinstance(memory, bytes | bytearray):
        raise ContractError("memory", f"memory() gave a {type(memory).__name__}, not bytes")
    if len(memory) > MAX_MEMORY:
        raise ContractError("memory", f"memory() gave {len(memory):,} bytes")
    return bytes(memory)


def _check_memory(new: MachineMaker, games: Sequence[_Rounds]) -> None:
    """Carries a memory from game to game. It may fade on the way, but must not simply be dropped."""
    blank = checked_memory(new())
    machine, learned, kept = new(), False, False
    for rounds in games:
        list(_play(machine, rounds))
        memory, machine = checked_memory(machine), new()
        if memory:
            machine.recall(memory)
            learned |= memory != blank
            kept |= checked_memory(machine) != blank
    if learned and not kept:
        raise ContractError("memory", "after recall() its memory was still that of a new machine")

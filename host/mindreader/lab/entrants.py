"""The machines that take part in an experiment, each under a name of its own. A user's is held to the contract."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import NamedTuple, cast

from mindreader.errors import UserError
from mindreader.games import game_of
from mindreader.lab.contract import ContractError, blaming, check_machine, checked_guess, checked_memory
from mindreader.lab.loading import AnyMachine, MachineMaker, described, maker_of
from mindreader.text import printable
from mindreader_core.machines import ALL_NAMES, OWN, load
from mindreader_core.machines.base import Guess, Machine
from mindreader_core.rules import PENNIES, Rules, rules_of


class Entrant(NamedTuple):
    name: str
    new: MachineMaker
    rules: Rules
    is_checked: bool = True  # so that its odds can be believed


def enter(machine: AnyMachine | Entrant, check: bool = True) -> Entrant:
    """Without `check`, a user's machine is still stopped if it raises, or makes a move that its game lacks."""
    if isinstance(machine, Entrant):
        return machine
    new = maker_of(machine)
    for name in ALL_NAMES:
        if new is load(name):
            return Entrant(name, new, rules_of(name))
    name = printable(_name_of(machine))
    with _blaming(name):
        if check:
            check_machine(new)
        made = new()
    # A subclass of one of ours inherits its name, and must not be mistaken for it.
    own_name = getattr(made, "name", "")
    if own_name and (own_name not in ALL_NAMES or type(made).__module__.startswith("mindreader_core.")):
        name = printable(
            f"{own_name} (rules {made.version})"
            if own_name in ALL_NAMES and type(made) is not load(own_name)
            else str(own_name)
        )
    return Entrant(name, _watched(name, new, made), game_of(made), check)


def enter_all(machines: Iterable[AnyMachine | Entrant], check: bool = True) -> list[Entrant]:
    """One that is given twice is entered once. Different ones of one name are numbered."""
    given = {machine if isinstance(machine, str) else id(machine): machine for machine in machines}
    entrants: dict[str, Entrant] = {}
    for machine in given.values():
        entrant = enter(machine, check)
        name, copies = entrant.name, 1
        while name in entrants:
            copies += 1
            name = f"{entrant.name} {copies}"
        entrants[name] = entrant._replace(name=name)
    return list(entrants.values())


@contextmanager
def installed(machine: str) -> Iterator[str]:
    """Lets the core play and replay a user's machine, and gives its name in logs: `own-flip`, or `rps-own-flip`.

    No machine of ours is ever named so. Otherwise a later release could hold these games to its own machine's rules.
    """
    entrant = enter(machine)
    game = "" if entrant.rules is PENNIES else f"{entrant.rules.name}-"
    name, made = f"{game}own-{entrant.name.removeprefix(game).lower()}", entrant.new()
    if not re.fullmatch(r"[a-z0-9_-]{1,40} [1-9][0-9]{0,8}", f"{name} {made.version!r}"):
        raise UserError(
            f"A log cannot name {entrant.name!r}, version {made.version!r}: give the class a `name` of up to 30 "
            "letters (a to z), digits and hyphens, and a `version` that is a whole number from 1."
        )
    if name in OWN:
        raise UserError(f"Two of these machines are logged as {name}: give one of them at a time.")
    OWN[name] = type(name, (type(made),), {"name": name})
    try:
        yield name
    finally:
        del OWN[name]


def _name_of(machine: AnyMachine) -> str:
    if isinstance(machine, str):
        return machine.rpartition(":")[2]
    name: str = getattr(getattr(machine, "func", machine), "__name__", type(machine).__name__)  # func: of a partial
    return "machine" if name == "<lambda>" else name


class _PlainGuess(Guess):
    """A user's guess in Python's integers, where it may have had NumPy's."""

    shares: tuple[int, ...] = ()

    def __init__(self, own: Guess) -> None:
        super().__init__(int(own.move), int(own.odds))
        self.shares, self.own = tuple(map(int, own.shares)), own


def _watched(label: str, new: MachineMaker, example: Machine) -> type[Machine]:
    """A user's machine, whose faults come out under this label."""

    class Watched(Machine):
        name = getattr(example, "name", "")  # which tells its game
        version = getattr(example, "version", 1)

        def __init__(self) -> None:
            self._machine = new()

        def guess(self, sample: int) -> Guess:
            with _blaming(label):
                return _PlainGuess(checked_guess(self._machine, sample))

        def learn(self, guess: Guess, move: int) -> None:
            own = cast(_PlainGuess, guess).own
            with _blaming(label):
                if own.move != guess.move:  # in a replay, the player was shown another
                    own = copy(own)
                    own.move = guess.move
                self._machine.learn(own, move)

        def memory(self) -> bytes:
            with _blaming(label, "memory"):
                return checked_memory(self._machine)

        def recall(self, memory: bytes) -> None:
            try:
                self._machine.recall(memory)
            except Exception as error:  # it passed the check, so this memory is one that other code left
                raise ValueError(described(error)) from error

    if getattr(type(example), "memory", Machine.memory) is Machine.memory:
        del Watched.memory  # so that it can be seen to have none
    return Watched


@contextmanager
def _blaming(name: str, term: str = "interface") -> Iterator[None]:
    try:
        with blaming(term):
            yield
    except ContractError as error:
        error.machine = name
        raise

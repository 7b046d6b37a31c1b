"""The machines that take part in an experiment, each under a name of its own. A user's is held to the contract."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from mindreader.games import game_of
from mindreader.lab.contract import ContractError, blaming, check_machine, checked_guess
from mindreader.lab.loading import AnyMachine, MachineMaker, maker_of
from mindreader.text import printable
from mindreader_core.machines import ALL_NAMES, load
from mindreader_core.machines.base import Guess, Machine
from mindreader_core.rules import Rules, rules_of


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
    return Entrant(name, lambda: _Watched(name, new()), game_of(made), check)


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


def _name_of(machine: AnyMachine) -> str:
    if isinstance(machine, str):
        return machine.rpartition(":")[2]
    name: str = getattr(getattr(machine, "func", machine), "__name__", type(machine).__name__)  # func: of a partial
    return "machine" if name == "<lambda>" else name


class _Watched(Machine):
    """A user's machine, whose faults come out under its name."""

    def __init__(self, name: str, machine: Machine) -> None:
        self.name = getattr(machine, "name", "")  # which tells its game
        self._label = name
        self._machine = machine

    def guess(self, sample: int) -> Guess:
        with _blaming(self._label):
            return checked_guess(self._machine, sample)

    def learn(self, guess: Guess, move: int) -> None:
        with _blaming(self._label):
            self._machine.learn(guess, move)


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        with blaming("interface"):
            yield
    except ContractError as error:
        error.machine = name
        raise

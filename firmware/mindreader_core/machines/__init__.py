"""The machines, made by name. A machine's code is loaded only when it is asked for."""

import gc
import sys

from ..heap import import_tidily
from ..rules import PENNIES, RPS, Rules, rules_of

# Always loaded: the panel draws Shannon's cells, and a pause to load would give away which blind game is the coin's.
from . import coin, shannon  # noqa: F401
from .base import Machine

# A machine's name, then the module and class of each version of its rules, from 1 up. Logs name the rules that they
# were played by, so none is ever removed. The first five have the panel's lamps, in this order.
_MACHINES = (
    ("shannon", "shannon.Shannon"),
    ("seer", "seer.Seer"),
    ("oracle", "oracle.Oracle"),
    ("ensemble", "ensemble.Ensemble", "ensemble.rules2.Ensemble2"),
    ("coin", "coin.Coin"),
    ("rps-ensemble", "rps_ensemble.RpsEnsemble"),
    ("rps-votes", "rps_votes.RpsVotes"),
)

ALL_NAMES = tuple(row[0] for row in _MACHINES)


def names_for(rules: Rules) -> tuple[str, ...]:
    """The machines that play this game."""
    return tuple(name for name in ALL_NAMES if rules_of(name) is rules)


NAMES = names_for(PENNIES)
RPS_NAMES = names_for(RPS)

OWN: "dict[str, type[Machine]]" = {}  # a user's machines, while a command that names them runs. A Pico has none

_loaded_on_demand: list[str] = []


def create(name: str, version: int | None = None, memory: bytes = b"") -> Machine:
    """A machine ready for round 1, by its newest rules unless `version` says otherwise, recalling any `memory`."""
    machine = load(name, version)()
    if memory:
        machine.recall(memory)
    return machine


def load(name: str, version: int | None = None) -> "type[Machine]":
    """The class of a machine's rules. Loading takes a Pico a moment, so it is best done before the game begins."""
    if name in OWN and version in (None, OWN[name].version):
        return OWN[name]
    if name not in ALL_NAMES:
        known = ", ".join(ALL_NAMES)
        raise ValueError(f"no machine is called {name}; choose from {known}")
    row = _MACHINES[ALL_NAMES.index(name)]
    if version is not None and version not in range(1, len(row)):
        raise ValueError(f"{name} has no rules of version {version}")
    return _import(row[version or -1])


def _import(path: str) -> "type[Machine]":
    module, class_name = f"{__name__}.{path}".rsplit(".", 1)
    if sys.implementation.name == "micropython" and module not in sys.modules:
        _unload()
        before = list(sys.modules)
        import_tidily(module)
        _loaded_on_demand.extend([each for each in sys.modules if each.startswith(__name__) and each not in before])
    rules: type[Machine] = getattr(__import__(module, None, None, (class_name,)), class_name)
    return rules


def _unload() -> None:
    """Lets go of the last machine's code, so that machines do not add up in a Pico's heap."""
    while _loaded_on_demand:
        module = _loaded_on_demand.pop()
        del sys.modules[module]
        globals().pop(module[len(__name__) + 1 :], None)
    gc.collect()

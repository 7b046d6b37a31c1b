"""The machines, as a sentence names them."""

from mindreader.text import printable

_TITLES = {
    "shannon": "Shannon's 1953 machine",
    "seer": "Hagelbarger's SEER",
    "oracle": "the oracle",
    "ensemble": "the ensemble",
    "coin": "a fair coin",
    "rps-ensemble": "the ensemble",
    "rps-votes": "the 43 votes",
}


def machine_title(name: str) -> str:
    return _TITLES.get(name) or printable(name)

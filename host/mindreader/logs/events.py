"""What each record says, read once into a typed event. Nothing else looks a field up by its name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import nan
from typing import Any, NamedTuple, TypeVar
from urllib.parse import unquote

from mindreader_core.checksum import parse_fields
from mindreader_core.machines.base import SAMPLES
from mindreader_core.rules import PENNIES, RULES, Rules
from mindreader_core.tally import Tally

RESULTS = ("player", "machine", "abandoned", "draw")

T = TypeVar("T")
Points = tuple[int, int]  # the player's rounds, then the machine's

_SAMPLES = {f"sample={sample}": sample for sample in range(SAMPLES)}
_MOVES = {
    (f"player={player}", f"machine={machine}"): (move, guess, rules)
    for rules in reversed(RULES.values())
    for (move, player), (guess, machine) in product(enumerate(rules.moves), repeat=2)
}
_ROUND_FIELDS = {
    "seal": ["game", "round", "commit"],
    "open": ["game", "round", "machine", "sample", "salt", "player", "score"],
}
_BLOCKS = {"1": 1, "2": 2}
_STATUS_WORDS = ("firmware", "reset", "state", "opponent", "mode", "memory", "layout", "stuck", "hint", "offers")
_STATUS_COUNTS = ("target", "buttons", "languages", "language", "card", "choice", "closing", "rounds")


class Round(NamedTuple):
    number: int
    player_move: int
    machine_move: int
    sample: int
    uptime: str  # the box's own time at the opening, in seconds
    rules: Rules = PENNIES

    @property
    def winner(self) -> int | None:
        """PLAYER, MACHINE, or None for a draw."""
        return self.rules.winner(self.machine_move, self.player_move)

    @property
    def move_names(self) -> tuple[str, str]:
        """The player's move and the machine's, as the log spells them."""
        return self.rules.moves[self.player_move], self.rules.moves[self.machine_move]


@dataclass(slots=True)
class Event:
    box: str
    boot: str
    sequence: int
    uptime: str
    kind: str
    text: bytes
    arrived: float | None  # in Unix time, if a host of ours saw it come

    @property
    def key(self) -> tuple[str, str, int]:
        return self.box, self.boot, self.sequence

    @property
    def seconds(self) -> float:
        """Since the box's boot, by its own clock."""
        try:
            return float(self.uptime)
        except ValueError:
            return nan


_Head = tuple[str, str, int, str, str, bytes, float | None]  # the fields of an Event


@dataclass(slots=True)
class Booted(Event):
    firmware: str
    reset: str


@dataclass(slots=True)
class Status(Event):
    firmware: str
    reset: str
    state: str
    opponent: str
    mode: str
    memory: str
    target: int
    layout: str
    stuck: str
    tally: Tally
    card: int  # the one that a visitor has turned to, from 1; or 0
    hint: str
    offers: str  # the opponents, with commas between
    buttons: int  # 0 if it does not say
    languages: int  # how many its display has, or 0 if it knows of none
    language: int
    choice: int  # the block that the player has picked in a blind test, or 0
    closing: int  # the seconds left, once the player has been warned; or 0
    rounds: int  # of every game, if the owner has fixed that; or 0


@dataclass(slots=True)
class Started(Event):
    game: int
    play: str
    machine: str
    version: int  # of the machine's rules
    target: int
    idle: int  # seconds of stillness before a visitor may end it
    timeout: int  # and before the box does, or 0 if it never will
    mode: str
    block: int  # 1 or 2 in a blind test, or else 0
    memory: bytes | None  # None unless it is carried
    follows: str
    fixed: bool  # `target` is its number of rounds, by the owner's choice
    label: str


@dataclass(slots=True)
class StartedUnknown(Event):
    """The start of a kind of game that this version does not know."""

    game: int
    play: str


@dataclass(slots=True)
class Sealed(Event):
    game: int
    round: int
    commit: str


@dataclass(slots=True)
class Opened(Event):
    game: int
    played: Round
    salt: str
    score: Points


@dataclass(slots=True)
class Ended(Event):
    game: int
    result: str
    score: Points
    by_hold: bool  # a visitor ended it


@dataclass(slots=True)
class Answered(Event):
    first: int
    second: int
    reader: int
    answer: int


@dataclass(slots=True)
class Notice(Event):
    problem: str  # its `kind` field
    subject: str
    detail: str


@dataclass(slots=True)
class Lost(Event):
    lines: int


@dataclass(slots=True)
class Dropped(Event):
    """The journal was full, and its oldest games went."""

    games: int
    total: int  # in the journal's life


@dataclass(slots=True)
class Malformed(Event):
    """A record of a known kind that lacks a field, or has a value that this version does not know."""


@dataclass(slots=True)
class Unknown(Event):
    """A kind of record that this version does not know."""


def parse_event(text: bytes, arrived: float | None = None) -> Event:
    """The event in a line that a `Scanner` has found."""
    words = text.decode().split(" ")
    try:
        return _round_event(words, text, arrived)
    except (KeyError, ValueError):
        head = words[1], words[2], int(words[3]), words[4], words[5], text, arrived
    try:
        return _any_event(head, words)
    except (KeyError, ValueError):
        return Malformed(*head)


def _round_event(words: list[str], text: bytes, arrived: float | None) -> Event:
    """A seal or an opening whose fields are just the usual ones. Nearly all lines are, so these need no dictionary."""
    if len(words) == 10:
        _, box, boot, place, uptime, kind, game, number, commit, _ = words
        if kind == "seal" and commit[:7] == "commit=":
            return Sealed(box, boot, int(place), uptime, kind, text, arrived, _game(game), _round(number), commit[7:])
    _, box, boot, place, uptime, kind, game, number, guess, sample, salt, player, score, _ = words
    if kind != "open" or salt[:5] != "salt=":
        raise ValueError("not a usual seal or opening")
    move, own, rules = _MOVES[player, guess]
    played = tuple.__new__(Round, (_round(number), move, own, _SAMPLES[sample], uptime, rules))  # quicker than Round()
    return Opened(box, boot, int(place), uptime, kind, text, arrived, _game(game), played, salt[5:], _score(score))


def _any_event(head: _Head, words: list[str]) -> Event:
    kind, fields = words[5], parse_fields(words[6:-1])
    if names := _ROUND_FIELDS.get(kind):
        return _round_event([*words[:6], *(f"{name}={fields[name]}" for name in names), ""], *head[-2:])
    match kind:
        case "boot":
            return Booted(*head, fields.get("firmware", ""), fields.get("reset", ""))
        case "status":
            values: dict[str, Any] = {name: fields.get(name, "") for name in _STATUS_WORDS}
            values |= {name: read_number(fields.get(name, "0")) for name in _STATUS_COUNTS}
            return Status(*head, tally=Tally.decode(fields["tally"]), **values)
        case "game":
            return _started(head, fields)
        case "end" if fields["result"] not in RESULTS:
            return Malformed(*head)
        case "end":
            game, score = read_number(fields["game"]), read_score(fields["score"])
            return Ended(*head, game, fields["result"], score, fields.get("by") == "hold")
        case "answer":
            games = read_number(fields["first"]), read_number(fields["second"])
            return Answered(*head, *games, _BLOCKS[fields["reader"]], _BLOCKS[fields["answer"]])
        case "notice":
            return Notice(*head, fields["kind"], fields.get("subject", ""), fields.get("detail", ""))
        case "lost":
            return Lost(*head, read_number(fields["lines"]))
        case "dropped":
            return Dropped(*head, read_number(fields["games"]), read_number(fields["total"]))
    return Unknown(*head)


def named_place(event: Event) -> tuple[int | None, int | None]:
    """The game and the round that an event is about, if it says."""
    if isinstance(event, Opened):
        return event.game, event.played.number
    return getattr(event, "game", None), getattr(event, "round", None)


@lru_cache(128)
def read_number(text: str) -> int:
    if not (text.isdigit() and len(text) <= 9):
        raise ValueError(f"{text} is not a count")
    return int(text)


def read_score(text: str) -> Points:
    player, machine = map(read_number, text.split("-"))
    return player, machine


def _field(name: str, read: Callable[[str], T], kept: int = 128) -> Callable[[str], T]:
    """What reads a `name=value` word of this name. The same few come again and again, so some are kept."""
    return lru_cache(kept)(lambda word: read(parse_fields([word])[name]))


_game, _round, _score = _field("game", read_number), _field("round", read_number), _field("score", read_score, 4096)


def _started(head: _Head, fields: dict[str, str]) -> Event:
    game = read_number(fields["game"])
    if fields["play"] not in RULES:
        return StartedUnknown(*head, game, fields["play"])
    fixed = "target" not in fields
    version, target, idle = (read_number(fields[name]) for name in ("rules", "rounds" if fixed else "target", "idle"))
    timeout = read_number(fields.get("timeout", fields["idle"]))
    block = _BLOCKS[fields["block"]] if "block" in fields else 0
    memory = bytes.fromhex(fields["memory"]) if "memory" in fields else None
    machine, mode, follows = fields["machine"], fields["mode"], fields.get("follows", "")
    play, label = fields["play"], unquote(fields.get("label", ""))
    return Started(
        *head, game, play, machine, version, target, idle, timeout, mode, block, memory, follows, fixed, label
    )

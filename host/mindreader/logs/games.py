"""Games and rounds as a log tells them. The audit decides whether to believe it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from mindreader.logs.clock import seconds
from mindreader.logs.events import Points
from mindreader.logs.events import Round as Round
from mindreader_core.machines import create, load
from mindreader_core.machines.base import Guess, Machine
from mindreader_core.rules import MACHINE, PENNIES, PLAYER, RULES, Rules, rules_of
from mindreader_core.settings import COUNTED_MODES, MODES


def _has_version(machine: str, version: int) -> bool:
    try:
        load(machine, version)
    except ValueError:
        return False
    return True


class Answer(NamedTuple):
    """The end of a blind test: which block had the learning machine, and which the player named."""

    machine: str  # the learning one
    reader: int
    answer: int


class HandedIn(NamedTuple):
    """What a table says beside a result link."""

    row: int = 0
    name: str = ""
    condition: str = ""


@dataclass
class LoggedGame:
    """A game, as far as a log shows it.

    `rounds` run unbroken from the first, so they can be replayed, and `score` and `result` go by them. Rounds seen
    after a lost one are in `loose_rounds`. So are all those of a game whose start was not seen: its `machine` and
    `mode` are empty.
    """

    box: str
    boot: str
    number: int
    machine: str
    version: int  # of the machine's rules
    target: int
    mode: str
    memory: bytes | None = None  # None unless it is carried
    block: int = 0  # 1 or 2 in a blind test
    rounds: list[Round] = field(default_factory=list)
    result: str | None = None  # "player", "machine", "draw" or "abandoned"; None if the log does not say
    answer: Answer | None = None  # on the second block of a blind test
    arrived: float | None = None  # when a host saw it begin, in Unix time
    play: str = PENNIES.name
    label: str = ""  # the user's own text, for the participant or the condition
    fixed_length: bool = False  # `target` is its number of rounds, rather than the score that wins
    start_seen: bool = True
    loose_rounds: list[Round] = field(default_factory=list)
    loose_scores: dict[int, Points] = field(default_factory=dict, repr=False)  # as logged after each of those
    logged_score: Points = (0, 0)  # the box's last word, whatever rounds are missing
    logged_result: str | None = None
    commits: dict[int, str] = field(default_factory=dict, repr=False)  # by round
    sealed_at: dict[int, str] = field(default_factory=dict, repr=False)  # the box's own time
    salts: dict[int, str] = field(default_factory=dict, repr=False)
    sequence: int = 0  # of its first line that was seen
    first_uptime: str = ""  # the box's own time at that line, and at its last
    last_uptime: str = ""
    began: float | None = field(default=None, compare=False)  # in Unix time, if any line of its boot has a date
    source: str = field(default="", compare=False)  # the file that it was read from, if any
    repeated_in: list[str] = field(default_factory=list, compare=False)  # the files that had it again
    handed_in: HandedIn = field(default=HandedIn(), compare=False)
    # Its machine after the last round, and each guess, if a check has replayed it already.
    replayed: tuple[Machine, list[Guess]] | None = field(default=None, compare=False, repr=False)

    @property
    def key(self) -> tuple[str, str, int]:
        return self.box, self.boot, self.number

    @property
    def rules(self) -> Rules:
        """Of its `play`, which must be one that this version knows."""
        return RULES[self.play]

    @property
    def length(self) -> int:
        """Scores compare only between games of one length: `target`, negative for rounds in place of a score."""
        return -self.target if self.fixed_length and not self.rules.rounds else self.target

    @property
    def finished(self) -> bool:
        """Whether the box says that it was played to its end."""
        return self.logged_result not in (None, "abandoned")

    @property
    def counted(self) -> bool:
        """Whether it belongs in statistics on people and luck."""
        return self.mode in COUNTED_MODES

    @property
    def score(self) -> tuple[int, int]:
        """The player's rounds, then the machine's."""
        winners = [rules.winner(guess, move) for _, move, guess, _, _, rules in self.rounds]
        return winners.count(PLAYER), winners.count(MACHINE)

    @property
    def whole(self) -> bool:
        """Whether `rounds` has every round that the box has said was played."""
        if self.loose_rounds or not self.start_seen or self.score != self.logged_score:
            return False
        return not (self.finished and self.fixed_length) or len(self.rounds) == self.target

    @property
    def last_score(self) -> Points:
        """As `score`, but counting the rounds that the log lacks or has out of their run."""
        return max(self.score, self.logged_score, key=sum)

    @property
    def rounds_played(self) -> int:
        """At least so many, with the drawn ones and those that the log lacks."""
        if self.finished and (self.fixed_length or (self.play in RULES and self.rules.rounds)):
            return self.target or self.rules.rounds
        seen = self.loose_rounds or self.rounds
        return max(sum(self.last_score), seen[-1].number if seen else 0)

    @property
    def duration(self) -> float | None:
        """Seconds from its start to its last round, so without the wait for a player who has left."""
        if not self.start_seen:
            return None
        seen = self.loose_rounds or self.rounds
        first, last = seconds(self.first_uptime), seconds(self.last_uptime)
        if not self.finished:
            last = seconds(seen[-1].uptime) if seen else first
        return None if first is None or last is None else round(max(0.0, last - first), 3)

    @property
    def known(self) -> bool:
        """Whether this version has its rules. A newer box may play a machine or a mode that cannot be replayed."""
        return (
            self.mode in MODES and rules_of(self.machine).name == self.play and _has_version(self.machine, self.version)
        )

    def new_machine(self) -> Machine:
        return create(self.machine, self.version, self.memory or b"")

    def replay(self, machine: Machine) -> Iterator[tuple[Round, Guess]]:
        """Each round with the guess that the rules give, bringing `machine` from `new_machine` to the game's end."""
        for played in self.rounds:
            guess = machine.guess(played.sample)
            yield played, guess
            machine.learn(guess, played.player_move)

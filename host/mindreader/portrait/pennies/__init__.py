"""How a player fails to be random: a portrait in numbers and stable ids. `messages` puts it into English."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import eq
from typing import NamedTuple

from mindreader.logs.games import LoggedGame
from mindreader.portrait.chance import Evidence, weigh
from mindreader.portrait.pennies.measures.blind import BlindTests, BlindTotals
from mindreader.portrait.pennies.measures.change import Change, find_change
from mindreader.portrait.pennies.measures.correlation import Correlation, measure_correlation
from mindreader.portrait.pennies.measures.entropy import ConditionalEntropy, measure_entropy
from mindreader.portrait.pennies.measures.habits import Habit, count_habits, find_tell
from mindreader.portrait.pennies.measures.history import History
from mindreader.portrait.pennies.measures.patterns import Patterns, measure_patterns
from mindreader.portrait.pennies.measures.rates import Rate, RateCounter, rate_of
from mindreader.portrait.pennies.measures.reading import Contest, Reading
from mindreader.portrait.pennies.measures.runs import Runs, measure_runs
from mindreader_core.machines.base import Guess
from mindreader_core.rules import PENNIES


@dataclass(frozen=True)
class Portrait:
    games: int  # those that count and have a round
    rounds: int
    left_out: dict[str, int]  # games that do not count, by mode
    machine_wins: Rate  # without the coin's half of a blind test
    by_machine: dict[str, Rate]
    switches: Rate
    runs: Runs
    entropy: ConditionalEntropy
    correlation: Correlation
    patterns: Patterns
    habits: tuple[Habit, ...]  # every candidate for the tell
    tell: Habit | None  # a hint, never a finding
    reading: Reading
    change: Change | None  # None unless `change_evidence` is significant
    change_evidence: Evidence
    blind: BlindTests | None
    results: dict[str, int] = field(default_factory=dict)  # games won by "player" and "machine", and "abandoned"
    unstarted_games: int = 0  # left out, because the log lacks their start
    unstarted_rounds: int = 0  # of those games
    loose_rounds: int = 0  # left out of other games, because they follow a lost line
    replayed_games: int = 0  # from tables: the machine met them only afterwards
    one_player: bool = True  # as far as is known

    @property
    def evidence(self) -> dict[str, Evidence]:
        """Every test, by the name of its field."""
        return {
            "machine_wins": self.machine_wins.evidence,
            "switches": self.switches.evidence,
            "runs": self.runs.evidence,
            "entropy": self.entropy.evidence,
            "correlation": self.correlation.evidence,
            "patterns": self.patterns.evidence,
            "reading": self.reading.evidence,
            "change": self.change_evidence,
        }

    @property
    def findings(self) -> list[str]:
        """The tests that are significant. At most one coin player in twenty has any."""
        return [name for name, evidence in self.evidence.items() if evidence.significant]


class PlayedGame(NamedTuple):
    """One game, in the few bytes a round that a portrait needs."""

    machine: str
    moves: bytes
    wins: bytes  # the machine's
    losses: bytes | None  # those that the player was shown, if any: in a replay they are not the machine's wins
    contest: Contest

    @classmethod
    def logged(cls, game: LoggedGame) -> "PlayedGame":
        contest = Contest()
        if game.rounds and game.counted:
            contest.add(game)
        wins = bytes(played.machine_won for played in game.rounds)
        return cls(game.machine, bytes(played.player_move for played in game.rounds), wins, wins, contest)

    @classmethod
    def replayed(
        cls, machine: str, moves: Sequence[int], guesses: Sequence[Guess], opponent: Sequence[int]
    ) -> "PlayedGame":
        """Recorded moves, with the guesses that a machine made at them afterwards."""
        contest = Contest()
        contest.add_rounds(zip(moves, guesses, strict=True))
        wins = bytes(move == guess.move for move, guess in zip(moves, guesses, strict=True))
        return cls(machine, bytes(moves), wins, bytes(map(eq, moves, opponent)) if opponent else None, contest)


class Portrayer:
    """Takes games one at a time, and then makes their portrait."""

    def __init__(self) -> None:
        self._right, self._lost, self._told = bytearray(), bytearray(), bytearray()
        self._lengths: list[int] = []
        self._left_out: Counter[str] = Counter()
        self._results: Counter[str] = Counter()
        self._unstarted = self._unstarted_rounds = self._loose = self._replayed = 0
        self._wins, self._control = RateCounter(), RateCounter()
        self._contest, self._blind = Contest(), BlindTotals()

    def add_game(self, game: LoggedGame, play: PlayedGame) -> None:
        if not game.start_seen:  # its mode and machine are unknown
            self._unstarted += 1
            self._unstarted_rounds += len(game.loose_rounds)
        elif not game.counted or game.play != PENNIES.name:
            self._left_out[game.mode if game.play == PENNIES.name else game.play] += 1
        else:
            self._loose += len(game.loose_rounds)
            self._blind.add(game)
            is_control = bool(game.block) and game.machine == "coin"
            if game.rounds:
                self._add(play, self._control if is_control else self._wins)
                self._results[game.result or game.logged_result or "abandoned"] += not is_control

    def add_replay(self, play: PlayedGame) -> None:
        self._replayed += 1
        self._add(play, self._wins)

    def _add(self, play: PlayedGame, wins: RateCounter) -> None:
        self._right += play.moves
        self._lost += play.losses or bytes(len(play.moves))
        self._told += bytes([play.losses is not None]) * len(play.moves)
        self._lengths.append(len(play.moves))
        self._contest.include(play.contest)
        wins.add(play.machine, play.wins)

    def portrait(self, one_player: bool = True) -> Portrait:
        """A change of strategy is looked for only in one player's games, and a blind test has a player of its own."""
        history = History(bytes(self._right), bytes(self._lost), self._lengths, bytes(self._told))
        habits, blind = count_habits(history), self._blind.totals()
        one_player &= blind is None or blind.correct.trials + blind.unanswered == 1
        change, change_evidence = find_change(history) if one_player else (None, weigh(1.0, trials=0))
        by_machine = self._wins.rates()
        if control := self._control.rates().get("coin"):
            also = self._wins.rate("coin")
            by_machine["coin"] = rate_of(control.hits + also.hits, control.trials + also.trials)
        return Portrait(
            games=len(self._lengths),
            rounds=len(history),
            left_out=dict(sorted(self._left_out.items())),
            machine_wins=(self._wins if self._wins.rates() else self._control).overall(),
            by_machine=dict(sorted(by_machine.items())),
            switches=rate_of(history.switched.bit_count(), history.has(1).bit_count()),
            runs=measure_runs(history),
            entropy=measure_entropy(history),
            correlation=measure_correlation(history),
            patterns=measure_patterns(history),
            habits=habits,
            tell=find_tell(habits),
            reading=self._contest.reading(),
            change=change,
            change_evidence=change_evidence,
            blind=blind,
            results=dict(sorted((+self._results).items())),
            unstarted_games=self._unstarted,
            unstarted_rounds=self._unstarted_rounds,
            loose_rounds=self._loose,
            replayed_games=self._replayed,
            one_player=one_player,
        )


def portray(games: Iterable[LoggedGame]) -> Portrait:
    """How these games differ from a coin's. They are read once, and only a few bytes of each round are kept."""
    portrayer = Portrayer()
    for game in games:
        portrayer.add_game(game, PlayedGame.logged(game))
    return portrayer.portrait()

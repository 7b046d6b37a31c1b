"""How a player of matching pennies fails to be random, in numbers and stable ids. `messages` puts it into English."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from operator import eq

from mindreader.logs.games import LoggedGame
from mindreader.portrait.chance import Evidence, weigh
from mindreader.portrait.pennies.measures.blind import BlindTests, total_blind_tests
from mindreader.portrait.pennies.measures.change import Change, find_change
from mindreader.portrait.pennies.measures.correlation import Correlation, measure_correlation
from mindreader.portrait.pennies.measures.entropy import ConditionalEntropy, measure_entropy
from mindreader.portrait.pennies.measures.habits import Habit, count_habits, find_tell
from mindreader.portrait.pennies.measures.history import History
from mindreader.portrait.pennies.measures.patterns import Patterns, measure_patterns
from mindreader.portrait.pennies.measures.rates import Rate, rate_of
from mindreader.portrait.pennies.measures.reading import Reading, judge_forecasts, measure_reading
from mindreader.portrait.pennies.measures.runs import Runs, measure_runs
from mindreader.portrait.played import LeftOut, Played
from mindreader.stats import clustered
from mindreader_core.rules import MACHINE, PENNIES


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
    results: dict[str, int]  # games won by "player" and "machine", and "abandoned"
    unstarted_games: int  # left out, because the log lacks their start
    unstarted_rounds: int  # of those games
    loose_rounds: int  # left out of other games, because they follow a lost line
    replayed_games: int  # from tables: the machine met them only afterwards
    one_player: bool  # as far as is known

    @property
    def evidence(self) -> dict[str, Evidence]:
        """Every test, by the name of its field."""
        tested = {name: measure.evidence for name, measure in vars(self).items() if hasattr(measure, "evidence")}
        return tested | {"change": self.change_evidence}

    @property
    def findings(self) -> list[str]:
        """The tests that are significant. At most one coin player in twenty has any."""
        return [name for name, evidence in self.evidence.items() if evidence.significant]


def portray(games: Iterable[LoggedGame]) -> Portrait:
    """How these games differ from a coin's. They are read once, and only a few bytes of each round are kept."""
    return portrait_of([Played.logged(game, PENNIES, judge_forecasts) for game in games])


def portrait_of(every: Sequence[Played]) -> Portrait:
    """A change of strategy is looked for only in one player's games, and a blind test has a player of its own."""
    games, blind = [game for game in every if game.moves], total_blind_tests(every)
    history = History(
        right=b"".join(game.moves for game in games),
        lost=b"".join(bytes(map(eq, game.moves, game.shown)) or bytes(len(game.moves)) for game in games),
        lengths=[len(game.moves) for game in games],
        told=b"".join(bytes([bool(game.shown)]) * len(game.moves) for game in games),
    )
    habits = count_habits(history)
    one_player = len({game.person for game in every}) <= 1 and len({game.blind_test for game in every} - {None}) <= 1
    change, change_evidence = find_change(history) if one_player else (None, weigh(1.0, trials=0))
    contested = [game for game in games if not game.is_control]
    return Portrait(
        games=len(games),
        rounds=len(history),
        machine_wins=_rate(_wins, contested or games),
        by_machine={
            name: _rate(_wins, [game for game in games if game.machine == name])
            for name in sorted({game.machine for game in games})
        },
        switches=_rate(_switches, games),
        runs=measure_runs(history),
        entropy=measure_entropy(history),
        correlation=measure_correlation(history),
        patterns=measure_patterns(history),
        habits=habits,
        tell=find_tell(habits),
        reading=measure_reading(games),
        change=change,
        change_evidence=change_evidence,
        blind=blind,
        results=dict(Counter(sorted(game.result for game in contested if game.result))),
        replayed_games=sum(game.replayed for game in games),
        one_player=one_player,
        **LeftOut.of(every)._asdict(),
    )


def _wins(game: Played) -> tuple[float, int]:
    return game.score[MACHINE], len(game.moves)


def _switches(game: Played) -> tuple[float, int]:
    return game.moves.count(b"\0\1") + game.moves.count(b"\1\0"), len(game.moves) - 1


def _rate(count: Callable[[Played], tuple[float, int]], games: Sequence[Played]) -> Rate:
    """From each game's hits and trials, with an interval that is widened for the differences between people."""
    counts, people = list(map(count, games)), dict[str, tuple[float, int]]()
    for game, (hits, trials) in zip(games, counts, strict=True):
        if trials:
            before = people.get(game.person, (0, 0))
            people[game.person] = before[0] + hits, before[1] + trials
    rate = rate_of(round(sum(hits for hits, _ in counts)), sum(trials for _, trials in counts))
    low, high = clustered(list(people.values())) if len(people) > 1 else (rate.low, rate.high)
    return replace(rate, low=low, high=high)

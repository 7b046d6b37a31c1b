"""What `mindreader usage` counts. The fields of these classes are its JSON."""

from dataclasses import dataclass, field
from datetime import date, datetime

from mindreader.archive.presence import State
from mindreader.logs.games import LoggedGame


@dataclass(slots=True)
class Totals:
    games: int = 0
    finished: int = 0  # played to the end: won, lost or drawn
    player_wins: int = 0
    machine_wins: int = 0
    rounds: int = 0
    seconds: float = 0.0

    def add(self, other: "Totals") -> None:
        self.games += other.games
        self.finished += other.finished
        self.player_wins += other.player_wins
        self.machine_wins += other.machine_wins
        self.rounds += other.rounds
        self.seconds += other.seconds


@dataclass
class Span:
    """Games with no date, which were played between two days. Either is None if no dated boot lies on that side."""

    first: str | None
    last: str | None
    games: int = 0

    def is_within(self, since: str | None, until: str | None) -> bool:
        last = self.last or date.today().isoformat()
        return (not since or since <= (self.first or "")) and (not until or last <= until)


@dataclass
class Play:
    """The figures for one kind of game. Those of two kinds are never added together."""

    total: Totals = field(default_factory=Totals)
    by_day: dict[str, Totals] = field(default_factory=dict)  # local days that had a game, as YYYY-MM-DD
    by_hour: list[int] = field(default_factory=lambda: [0] * 24)  # games
    by_opponent: dict[str, Totals] = field(default_factory=dict)  # counted games, by machine
    uncounted: dict[str, Totals] = field(default_factory=dict)  # the rest, by mode, or "unknown" if its start is unseen
    undated_games: int = 0  # in the totals, but on no day
    undated_spans: list[Span] = field(default_factory=list)  # those same games

    def add(self, game: LoggedGame, between: tuple[str | None, str | None]) -> None:
        """`between` has the days of the dated boots on either side of it."""
        won, lost = int(game.logged_result == "player"), int(game.logged_result == "machine")
        totals = Totals(1, int(game.finished), won, lost, game.rounds_played, game.duration or 0.0)
        self.total.add(totals)
        group, name = (self.by_opponent, game.machine) if game.counted else (self.uncounted, game.mode or "unknown")
        group.setdefault(name, Totals()).add(totals)
        if game.began is None:
            self.undated_games += 1
            if not self.undated_spans or (self.undated_spans[-1].first, self.undated_spans[-1].last) != between:
                self.undated_spans.append(Span(*between))
            self.undated_spans[-1].games += 1
            return
        began = datetime.fromtimestamp(game.began)
        day = began.date().isoformat()
        self.by_day.setdefault(day, Totals()).add(totals)
        self.by_hour[began.hour] += 1

    def games_between(self, first: date, last: date) -> int:
        """With the undated ones that must lie within those days."""
        start, end = first.isoformat(), last.isoformat()
        undated = sum(span.games for span in self.undated_spans if span.is_within(start, end))
        return undated + sum(totals.games for day, totals in self.by_day.items() if start <= day <= end)

    def sort(self) -> None:
        """Puts the days in order, and the most played opponent first."""
        self.by_day = dict(sorted(self.by_day.items()))
        self.by_opponent = dict(sorted(self.by_opponent.items(), key=lambda item: -item[1].games))


@dataclass
class LastGame:
    box: str
    boot: str
    game: int
    machine: str
    result: str | None
    score: tuple[int, int]
    began: datetime | None


@dataclass
class Unlogged:
    """Play that the box's own counts show, and the log lacks."""

    rounds: int = 0  # at least, by its tally
    games: int = 0  # by their numbers, in boots that were seen
    boots: int = 0
    rounds_before_log: int = 0  # on the tally when the box was first seen


@dataclass
class BoxUse:
    """Its games are the period's. The rest is as of now, whatever the period."""

    state: State
    last_heard: datetime | None
    silence: str  # such as "16 days ago"
    days_running: list[str]
    last_game: datetime | None = None
    games: int = 0
    games_by_day: dict[str, int] = field(default_factory=dict)


@dataclass
class Usage:
    since: str | None = None
    until: str | None = None
    boxes: list[str] = field(default_factory=list)
    plays: dict[str, Play] = field(default_factory=dict)  # by the `play` of the log's `game` records
    last_game: LastGame | None = None
    last_heard: datetime | None = None  # when any box was, whatever the period
    restarts: int = 0  # boots that were seen, after each box's first
    restarts_by_cause: dict[str, int] = field(default_factory=dict)
    unlogged: Unlogged = field(default_factory=Unlogged)
    wakes: int = 0  # games begun and left without a round
    undated_left_out: int = 0  # games, if a period was asked for
    unknown_games: int = 0  # of a kind that this version does not know
    clock_set_back: int = 0  # times that a game is dated well before the one that it followed
    clock_stood_still: int = 0  # nights
    time_zone: str = ""
    by_box: dict[str, BoxUse] = field(default_factory=dict)

"""A museum's days as a logger would have seen them, made quickly enough for a year of them.

The lines have a real log's shape, size, scores, tallies and times. No machine made the moves, so they do not audit.
"""

from datetime import datetime, timedelta
from random import Random

from mindreader.logs.lines import Line
from mindreader_core.records import encode
from mindreader_core.tally import Tally

_OPPONENTS = {"shannon": 0.55, "ensemble": 0.58, "seer": 0.53, "oracle": 0.56, "coin": 0.5}  # how often each wins
_SETTINGS = "state=waiting opponent=shannon mode=normal memory=fresh target=25 layout=cabinet stuck="


class Museum:
    """One box. Each method gives the lines that it caused, with their times of arrival."""

    def __init__(self, box="e66038b7134a2c2f", seed=0):
        self.box, self.tally, self.boots = box, Tally(), 0
        self._random = Random(seed)

    def switch_on(self, at: datetime, reset="power"):
        self.boots += 1
        self.boot = f"{self.boots}-{self._random.getrandbits(32):08x}"
        self.now = self._booted = at.timestamp()
        self._sequence = self._games = 0
        self._version = f"firmware=0.1.0 reset={reset}"
        return [self._line(f"boot {self._version}"), self.status()]

    def status(self):
        return self._line(f"status {self._version} {_SETTINGS} tally={self.tally.encode()}")

    def play(self, at: datetime | None = None, machine="shannon", winners=None, mode="normal", pace=2.0):
        """`winners` has a P or an M for each round. Short of 25, the player walks away."""
        self.now = max(self.now, at.timestamp() if at else 0)
        self._games += 1
        game, score = f"game={self._games}", [0, 0]
        lines = [self._line(f"game {game} play=pennies machine={machine} rules=1 target=25 idle=30 mode={mode}")]
        for number, winner in enumerate([*("M" * 25 if winners is None else winners), None], 1):
            lines.append(self._line(f"seal {game} round={number} commit={self._random.getrandbits(128):032x}"))
            self.now += pace if winner else 30
            if winner:
                score[winner == "M"] += 1
                moves = f"machine=L sample=120 salt=2b592b44e072a930 player={'L' if winner == 'M' else 'R'}"
                lines.append(self._line(f"open {game} round={number} {moves} score={score[0]}-{score[1]}"))
            if max(score) == 25:
                break
        result = "abandoned" if max(score) < 25 else ("player", "machine")[score[1] == 25]
        lines.append(self._line(f"end {game} result={result} score={score[0]}-{score[1]}"))
        if mode == "normal" and any(score):
            self.tally.add(machine, score)
        self.now += 2.5
        return [*lines, self.status()]

    def day(self, day: datetime, games: int):
        """Switched on at nine, busiest after lunch. One visitor in five leaves early."""
        random = self._random
        lines = self.switch_on(day + timedelta(hours=9))
        for hour in sorted(random.triangular(9.5, 17.5, 14) for _ in range(games)):
            machine = random.choices(list(_OPPONENTS), (12, 4, 2, 1, 1))[0]
            rounds = 49 if random.random() < 0.8 else random.randrange(25)
            winners = random.choices("PM", (1 - _OPPONENTS[machine], _OPPONENTS[machine]), k=rounds)
            lines += self.play(day + timedelta(hours=hour), machine, winners, pace=random.uniform(0.6, 1.6))
        return lines

    def year(self, games_a_day: int, days=365):
        """Each day's lines, from 1 January 2026. Weekends are the busiest."""
        for number in range(days):
            day = datetime(2026, 1, 1) + timedelta(number)
            crowd = (1.4 if day.weekday() > 4 else 0.84) * self._random.uniform(0.7, 1.3)
            yield self.day(day, round(games_a_day * crowd))

    def _line(self, entry):
        self._sequence += 1
        text = encode(self.box, self.boot, self._sequence, f"{self.now - self._booted:.3f}", entry)
        return Line(self.box, self.boot, self._sequence, entry.partition(" ")[0], text, self.now)

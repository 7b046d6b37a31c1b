"""Choosing some of a log's games."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from heapq import nlargest
from itertools import groupby

from mindreader.errors import UserError
from mindreader.logs.games import LoggedGame
from mindreader.text import counted


@dataclass
class LeftOut:
    """Games that might have been wanted. As text, a sentence for each kind that there is."""

    undated: int = 0
    unstarted: int = 0

    def __str__(self) -> str:
        kinds = {"with no date": self.undated, "whose start is not in the log": self.unstarted}
        return " ".join(f"Left out {counted(number, 'game')} {kind}." for kind, number in kinds.items() if number)


@dataclass(frozen=True)
class Selection:
    """A game must meet every choice that is given. `since` and `until` are local days, both included."""

    machine: str | None = None
    mode: str | None = None
    box: str | None = None  # the start of its identity
    game: tuple[str, ...] = ()  # each "NUMBER" or "BOOT:NUMBER"
    since: datetime | None = None
    until: datetime | None = None
    last: int | None = None
    play: str | None = None

    def choose(self, games: Iterable[LoggedGame], left_out: LeftOut | None = None) -> Iterator[LoggedGame]:
        """The games that fit, given each box's in the order played. Raises UserError at the end if there are none.

        Those of which it cannot be told whether they fit are counted in `left_out`.
        """
        left_out = left_out or LeftOut()
        chosen = self._fitting(self._against_machine(games) if self.machine else games, left_out)
        if self.last:
            chosen = _latest(chosen, self.last)
        none = True
        for game in chosen:
            none = False
            yield game
        if none and self == Selection():
            raise UserError("There are no games to read: record some with `mindreader play --log FILE` first.")
        if none and left_out.undated:
            raise UserError(
                f"No game fits. {left_out} Only games logged live have one: try without --since and --until."
            )
        if none:
            raise UserError("No game fits those choices: `mindreader export --rows games` lists the games.")

    def in_period(self, time: float | None) -> bool:
        """Whether a Unix time is within `since` and `until`. An unknown one is so only if neither is given."""
        if not self.since and not self.until:
            return True
        if time is None:
            return False
        moment = datetime.fromtimestamp(time)
        return (self.since or moment) <= moment and moment - (self.until or moment) < timedelta(days=1)

    def _against_machine(self, games: Iterable[LoggedGame]) -> Iterator[LoggedGame]:
        """A blind test goes whole with its learning machine: half of one would bias the totals of answers."""
        for _, own in groupby(games, lambda game: (game.box, game.boot, game.number - game.block, game.block > 0)):
            together = list(own)
            learners = [game.machine for game in together if game.machine != "coin" or not game.block]
            if self.machine in learners or not all(game.start_seen for game in together):
                yield from together

    def _fitting(self, games: Iterable[LoggedGame], left_out: LeftOut) -> Iterator[LoggedGame]:
        for game in games:
            named = not self.game or str(game.number) in self.game or f"{game.boot}:{game.number}" in self.game
            if not (named and game.box.startswith(self.box or "") and self.play in (None, game.play)):
                continue
            if game.start_seen and self.mode not in (None, game.mode):
                continue
            if not self.in_period(_time(game)):
                left_out.undated += _time(game) is None
            elif not game.start_seen and (self.machine or self.mode):
                left_out.unstarted += 1
            else:
                yield game


def _time(game: LoggedGame) -> float | None:
    return game.began or game.arrived


def _latest(games: Iterable[LoggedGame], how_many: int) -> Iterator[LoggedGame]:
    """A box's own order decides, since a host's clock can be set back. Times only say how boxes interleave."""

    def ranked() -> Iterator[tuple[float, int, LoggedGame]]:
        reached: dict[str, float] = {}
        for place, game in enumerate(games):
            reached[game.box] = max(reached.get(game.box, 0), _time(game) or 0)
            if game.rounds or game.loose_rounds:
                yield reached[game.box], place, game

    return (game for _, _, game in reversed(nlargest(how_many, ranked())))

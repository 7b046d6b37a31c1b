"""Rounds or games as rows, written as they are read."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple, TextIO

from mindreader.logs.events import Points, Round
from mindreader.logs.games import LoggedGame
from mindreader.text import printable
from mindreader_core.machines.base import SAMPLES
from mindreader_core.machines.rps import RpsGuess
from mindreader_core.rules import DRAW, RESULTS

Cell = str | int | float | datetime | None
Row = tuple[Cell, ...]

_KEY = ("box", "boot", "game", "machine", "mode", "counted")

_WORD = re.compile(r"[A-Za-z][\w-]*", re.ASCII)
_MONTH = (
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
)
_WORD_WITH_A_VALUE = re.compile(rf"true|false|inf|infinity|nan|({_MONTH})[\d-]+", re.IGNORECASE)
_OTHER_SEPARATOR = re.compile(r"[;\t\r\n]")
_SECONDS = re.compile(r"\d{1,12}(\.\d+)?", re.ASCII)


class Table(NamedTuple):
    columns: tuple[str, ...]
    rows_of: Callable[[LoggedGame], Iterator[Row]]


def _key(game: LoggedGame) -> Row:
    settings = (game.machine, game.mode, int(game.counted)) if game.start_seen else (None,) * 3
    return game.box, game.boot, game.number, *settings


def _rounds(game: LoggedGame) -> Iterator[Row]:
    key, scores = _key(game), _scores(game)
    for played in _every_round(game):
        winner = RESULTS[DRAW if played.winner is None else played.winner]
        score = scores.get(played.number, (None, None))
        yield *key, played.number, *played.move_names, winner, *score, played.sample, _uptime(played)


def _every_round(game: LoggedGame) -> list[Round]:
    return game.rounds + game.loose_rounds


def _uptime(played: Round) -> float | None:
    return float(played.uptime) if _SECONDS.fullmatch(played.uptime) else None


def _scores(game: LoggedGame) -> dict[int, Points]:
    """By round, the score after it."""
    scores, score = dict(game.loose_scores), [0, 0]
    for played in game.rounds:
        if played.winner is not None:
            score[played.winner] += 1
        scores[played.number] = score[0], score[1]
    return scores


def _game(game: LoggedGame) -> Iterator[Row]:
    memory = "fresh" if game.memory is None else "carried"
    settings = (game.rules, game.target, memory) if game.start_seen else (None,) * 3
    blind = game.block or None, *((game.answer.reader, game.answer.answer) if game.answer else (None, None))
    outcome = len(_every_round(game)), *game.last_score, game.result or game.logged_result
    yield *_key(game), *settings, *outcome, *blind, _moment(game.arrived)


def _moment(time: float | None) -> datetime | None:
    return None if time is None else datetime.fromtimestamp(round(time), UTC)


def missing_rounds(game: LoggedGame) -> int:
    """How many rounds are known to have been played that are not in the log."""
    return max(0, game.rounds_played - len(_every_round(game)))


def _game_details(game: LoggedGame) -> Iterator[Row]:
    yield game.duration, _moment(game.began), missing_rounds(game)


def _origin(game: LoggedGame) -> Iterator[Row]:
    return repeat((printable(game.source) or None, game.play))


def _odds(game: LoggedGame) -> Iterator[Row]:
    """The machine's chance of playing right, rock, paper and scissors, for as long as the game can be replayed."""
    with suppress(ValueError):  # rules that this version lacks, or a memory that they cannot have left
        for _, guess in game.replay(game.new_machine()):
            if isinstance(guess, RpsGuess):
                yield None, *(share / SAMPLES for share in guess.shares)
            else:
                yield guess.odds / SAMPLES, None, None, None
    yield from repeat((None,) * 4)


def _seals(game: LoggedGame) -> Iterator[Row]:
    return ((game.commits.get(played.number), game.salts.get(played.number)) for played in _every_round(game))


_SCORE = ("player_score", "machine_score")
TABLES = {
    "rounds": Table((*_KEY, "round", "player_move", "machine_move", "winner", *_SCORE, "sample", "uptime"), _rounds),
    "games": Table(
        (*_KEY, "rules", "target", "memory", "rounds", *_SCORE, "result", "block", "reader", "answer", "arrived"),
        _game,
    ),
}


def table_of(rows: str, *, odds: bool = False, seals: bool = False) -> Table:
    """One of `TABLES`, with the further columns that `mindreader export` gives. `odds` and `seals` are for rounds."""
    parts = [TABLES[rows]]
    if rows == "games":
        parts.append(Table(("duration", "began", "missing_rounds"), _game_details))
    parts.append(Table(("source", "play"), _origin))
    if odds:
        parts.append(Table(("odds_right", "odds_rock", "odds_paper", "odds_scissors"), _odds))
    if seals:
        parts.append(Table(("commit", "salt"), _seals))

    def rows_of(game: LoggedGame) -> Iterator[Row]:
        return (sum(cells, ()) for cells in zip(*(part.rows_of(game) for part in parts), strict=False))

    return Table(sum((part.columns for part in parts), ()), rows_of)


def write_csv(table: Table, games: Iterable[LoggedGame], file: TextIO) -> int:
    """Gives the number of rows. Nothing is written until a game has been read."""
    writer, written = csv.writer(file), 0
    for index, game in enumerate(games):
        if index == 0:
            writer.writerow(table.columns)
        for row in table.rows_of(game):
            writer.writerow([as_text(cell) if isinstance(cell, str) else cell for cell in row])
            written += 1
    return written


def write_json(table: Table, games: Iterable[LoggedGame], file: TextIO) -> int:
    """An array with an object on each line. Gives the number of rows."""
    written = 0
    for game in games:
        for row in table.rows_of(game):
            file.write(",\n" if written else "[\n")
            file.write(json.dumps(dict(zip(table.columns, row, strict=True)), default=datetime.isoformat))
            written += 1
    file.write("\n]\n" if written else "[]\n")
    return written


WRITERS = {"csv": write_csv, "json": write_json}
SIGNATURES = (",".join(_KEY), '[\n{"box": ', "[]\n")  # how an earlier export starts


@lru_cache(1024)
def as_text(text: str) -> str:
    """Anything but a plain word gets an apostrophe, so that no spreadsheet takes it for a formula, number or date."""
    if not text or (_WORD.fullmatch(text) and not _WORD_WITH_A_VALUE.fullmatch(text)):
        return text
    # Where the list separator is not a comma, a spreadsheet starts a new cell at these, quotes or no quotes.
    return "'" + _OTHER_SEPARATOR.sub(r"\g<0>'", text)

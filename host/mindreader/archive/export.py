"""Rounds or games as rows, written as they are read."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple, TextIO

from mindreader.logs.clock import seconds
from mindreader.logs.games import LoggedGame
from mindreader.text import printable
from mindreader_core.machines.base import SAMPLES
from mindreader_core.rules import DRAW, RESULTS, RULES

Cell = str | int | float | datetime | None
Row = dict[str, Cell]  # a column that it lacks is empty

_KEY = ("box", "boot", "game", "machine", "mode", "counted")
_SCORE = ("player_score", "machine_score")
_ROUND = ("round", "player_move", "machine_move", "winner", *_SCORE, "sample", "uptime")
_GAME = ("rules", "target", "memory", "rounds", *_SCORE, "result", "block", "reader", "answer", "arrived", "duration")
_ORIGIN = ("source", "play")
_STUDY = ("label", "name", "condition", "row", "fixed_length")
_ODDS = {move: f"odds_{move}" for rules in RULES.values() for move in rules.moves} | {"R": "odds_right"}  # by move
del _ODDS["L"]  # its odds are the rest of right's

_WORD = re.compile(r"[A-Za-z][A-Za-z0-9_-]*|[^\W\d_]+([ '-][^\W\d_]+)*")  # or a name, which has no digit to make a date
_MONTH = (
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?"
)
_WORD_WITH_A_VALUE = re.compile(rf"true|false|inf|infinity|nan|({_MONTH})[\d-]+", re.IGNORECASE)
_OTHER_SEPARATOR = re.compile(r"[;\t\r\n]")


class Table(NamedTuple):
    columns: tuple[str, ...]
    rows_of: Callable[[LoggedGame], Iterable[Row]]


def table_of(rows: str, *, odds: bool = False, seals: bool = False) -> Table:
    """`rows` is "games" or "rounds". `odds` and `seals` are for rounds."""
    if rows == "games":
        return Table((*_KEY, *_GAME, "began", "missing_rounds", *_ORIGIN, *_STUDY), lambda game: [_game(game)])
    further = tuple(_ODDS.values()) * odds + ("commit", "salt") * seals
    columns = (*_KEY, *_ROUND, *_ORIGIN, *further, *_STUDY, "response_time")
    return Table(columns, lambda game: _rounds(game, _odds(game) if odds else iter(())))


def missing_rounds(game: LoggedGame) -> int:
    """How many rounds are known to have been played that are not in the log."""
    return max(0, game.rounds_played - len(game.rounds) - len(game.loose_rounds))


def _common(game: LoggedGame) -> Row:
    row: Row = {"box": game.box, "boot": game.boot, "game": game.number, "play": game.play}
    if game.start_seen:
        row.update(machine=game.machine, mode=game.mode, counted=int(game.counted), target=game.target)
        row.update(rules=game.version, memory="fresh" if game.memory is None else "carried")
        row.update(label=printable(game.label) or None, fixed_length=int(game.fixed_length))
    row.update({name: value or None for name, value in game.handed_in._asdict().items()})
    return row | {"source": printable(game.source) or None}


def _game(game: LoggedGame) -> Row:
    row = _common(game) | dict(zip(_SCORE, game.last_score, strict=True))
    row.update(rounds=len(game.rounds) + len(game.loose_rounds), missing_rounds=missing_rounds(game))
    row.update(result=game.result or game.logged_result, block=game.block or None)
    row.update(arrived=_moment(game.arrived), began=_moment(game.began), duration=game.duration)
    if game.answer:
        row.update(reader=game.answer.reader, answer=game.answer.answer)
    return row


def _rounds(game: LoggedGame, odds: Iterator[Row]) -> Iterator[Row]:
    common, score = _common(game), [0, 0, 0]
    for played in game.rounds + game.loose_rounds:
        number, winner = played.number, DRAW if played.winner is None else played.winner
        score[winner] += 1
        row = common | next(odds, {}) | dict(zip(_SCORE, game.loose_scores.get(number, score), strict=False))
        row["player_move"], row["machine_move"] = played.move_names
        row.update(round=number, winner=RESULTS[winner], sample=played.sample, uptime=seconds(played.uptime))
        sealed, opened = seconds(game.sealed_at.get(number, "")), seconds(played.uptime)
        row["response_time"] = None if sealed is None or opened is None else round(opened - sealed, 3)
        yield row | {"commit": game.commits.get(number), "salt": game.salts.get(number)}


def _odds(game: LoggedGame) -> Iterator[Row]:
    """The machine's chance of making each move, for as long as the game can be replayed."""
    with suppress(ValueError):  # rules that this version lacks, or a memory that they cannot have left
        for _, guess in game.replay(game.new_machine()):
            shares = zip(RULES[game.play].moves, guess.shares, strict=True)
            yield {_ODDS[move]: share / SAMPLES for move, share in shares if move in _ODDS}


def _moment(time: float | None) -> datetime | None:
    return None if time is None else datetime.fromtimestamp(round(time), UTC)


def write_csv(table: Table, games: Iterable[LoggedGame], file: TextIO) -> int:
    """Gives the number of rows. Nothing is written until a game has been read."""
    writer, written = csv.writer(file), 0
    for index, game in enumerate(games):
        if index == 0:
            writer.writerow(table.columns)
        for row in table.rows_of(game):
            writer.writerow([as_text(cell) if isinstance(cell, str) else cell for cell in map(row.get, table.columns)])
            written += 1
    return written


def write_json(table: Table, games: Iterable[LoggedGame], file: TextIO) -> int:
    """An array with an object on each line. Gives the number of rows."""
    written = 0
    for game in games:
        for row in table.rows_of(game):
            file.write(",\n" if written else "[\n")
            file.write(json.dumps({name: row.get(name) for name in table.columns}, default=datetime.isoformat))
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

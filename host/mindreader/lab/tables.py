"""The lab's results as plain text, which stays whole in a pipe or a narrow terminal."""

from collections.abc import Sequence
from itertools import takewhile

from mindreader.lab.evaluation import POOLED, Row
from mindreader.lab.rematch import Rematch
from mindreader.text import aligned


def people_tables(rows: Sequence[Row], most: float) -> list[str]:
    """For each file of up to `most` people, a row for each, with its conditions side by side."""
    tables = []
    for at, row in enumerate(rows):
        parts = list(takewhile(lambda part: part.condition, rows[at + 1 :]))
        if row.player != POOLED and not row.condition and 1 < len(row.people) <= most:
            tables += [f"{row.first.measure} against each person in {row.player}", _people_table(row, parts or [row])]
    return tables


def _people_table(whole: Row, parts: Sequence[Row]) -> str:
    table = [["person", *(heading for _ in parts for heading in ("rounds", *whole.scores))]]
    if len(parts) > 1:
        table.insert(0, ["", *(cell for part in parts for cell in (part.condition, *[""] * len(whole.scores)))])
    found = [{person.player.casefold(): person for person in part.people} for part in parts]
    for person in whole.people:
        rows = [people.get(person.player.casefold()) for people in found]
        table.append([person.player, *(cell for row in rows for cell in _rates(row, len(whole.scores)))])
    return aligned(table)


def _rates(row: Row | None, machines: int) -> list[str]:
    if row is None:
        return ["0", *["-"] * machines]
    return [f"{row.first.rounds:,}", *(each.figure(0) for each in row.scores.values())]


def evaluation_table(rows: Sequence[Row]) -> str:
    """Each machine's figure against each player, with its interval below."""
    table = [["player", "people" if all(row.people for row in rows) else "games", "rounds", *rows[0].scores]]
    for row in rows:
        counts = f"{len(row.people) or row.games:,}", f"{row.first.rounds:,}"
        table.append([row.player, *counts, *(each.figure() for each in row.scores.values())])
        table.append(["", "", "", *(each.span() for each in row.scores.values())])
    return aligned(table)


def rematch_table(results: Sequence[Rematch]) -> str:
    figure = "first's lead per 100" if results[0].score.rules.has_draws else "first wins"
    table = [["pair", "rounds", figure, "95% interval"]]
    for result in results:
        score = result.score
        table.append([f"{result.first} v {result.second}", f"{score.rounds:,}", score.figure(2), score.span(2)])
    return aligned(table)

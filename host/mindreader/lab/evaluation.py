"""Machines against scripted players and recorded people. Every game starts with a fresh machine."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from random import Random

from mindreader.errors import UserError
from mindreader.games import ALL_PLAYERS, GAMES, game_called, same_game
from mindreader.lab.entrants import Entrant, enter_all
from mindreader.lab.limits import check_length
from mindreader.lab.loading import AnyMachine
from mindreader.lab.playing import played, replayed
from mindreader.lab.score import Score, expected, happened, score_of
from mindreader.people import Person, Presses, TableOptions, of_game, read_people
from mindreader_core.machines import names_for
from mindreader_core.rules import PENNIES, RULES, Rules

USUAL_GAMES = 100
USUAL_ROUNDS = 100
POOLED = "all files"


@dataclass(frozen=True)
class Row:
    """How each machine did against one scripted player, one group of people, or one person."""

    player: str
    games: int  # of a group, its people
    scores: dict[str, Score]
    people: Sequence["Row"] = field(default=(), repr=False)  # a group's, each with all their games in one
    condition: str = ""  # if the row is only a part of its file
    identity: str = field(default="", repr=False)  # of a person with a name: the same in every file

    @property
    def first(self) -> Score:
        """The first machine's score. All have the same game, measure and rounds."""
        return next(iter(self.scores.values()))

    @property
    def play(self) -> str:
        return self.first.rules.name


def evaluate(
    machines: AnyMachine | Entrant | Iterable[AnyMachine | Entrant] | None = None,
    players: str | Iterable[str] | None = None,
    *,
    files: Iterable[str | PathLike[str] | Presses] = (),
    games: int = USUAL_GAMES,
    rounds: int | None = None,
    seed: int = 0,
    check: bool = True,
    play: str | None = None,
) -> list[Row]:
    """Scores each machine against the people in `files`, and against scripted `players`: all, if neither is given.

    A file has a row, and then one for each of its conditions. Several files are also pooled, as "all files".
    `rounds` is the length of a scripted game, 100 by default, and the most that is taken of a recorded one.
    The machines, the players or `play` choose the game. Otherwise each game that is in the files has rows of its own.
    """
    files = [files] if isinstance(files, str | PathLike) else list(files)
    players = [players] if isinstance(players, str) else None if players is None else list(players)
    length = USUAL_ROUNDS if rounds is None else rounds
    check_length(length, games if players or not files else 1)
    if machines is not None and (isinstance(machines, str | Entrant) or not isinstance(machines, Iterable)):
        machines = [machines]
    entrants = enter_all(machines or (), check)
    if machines is not None and not entrants:
        raise UserError("There are no machines to evaluate: name at least one.")

    chosen = chosen_game(entrants, players or (), play)
    groups = [each for file in files if isinstance(file, Presses) for each in of_game([file], chosen)]
    paths = [file for file in files if not isinstance(file, Presses)]
    groups += read_people(paths, TableOptions(play=chosen.name if chosen else None))
    found = [rules for rules in RULES.values() if any(group.play == rules.name for group in groups)]

    rows = []
    for rules in found or [chosen or PENNIES]:
        rivals = entrants or enter_all(names_for(rules))
        own = [group for group in groups if group.play == rules.name]
        people = [row for group in own for row in _file_rows(group, rivals, rounds, seed)]
        rows += [*people, _pooled([row for row in people if not row.condition])] if len(own) > 1 else people
        scripted = GAMES[rules].players if players is None and not files else players or ()
        rows += [_against_player(player, rivals, games, length, seed) for player in scripted]
    return rows


def chosen_game(entrants: Iterable[Entrant], players: Iterable[str], play: str | None) -> Rules | None:
    """The game that these choose, if they do. Some players' names are in both games, and choose neither."""
    games = {entrant.name: entrant.rules for entrant in entrants}
    for player in players:
        own = [rules for rules, kind in GAMES.items() if player in kind.players]
        if not own:
            raise UserError(f"No player is called {player!r}: choose from {', '.join(ALL_PLAYERS)}.")
        if len(own) == 1:
            games[f"--player {player}"] = own[0]
    return same_game(games | ({f"--play {play}": game_called(play)} if play else {}))


def _against_player(player: str, entrants: Sequence[Entrant], games: int, rounds: int, seed: int) -> Row:
    scores = {}
    for name, new, rules, _ in entrants:
        # Every machine meets the same players, and no score depends on which others were asked for.
        players, samples = Random(f"{seed} {player}"), Random(f"{seed} {player} {name}")
        each_game = (played(new(), GAMES[rules].players[player](players), rounds, samples) for _ in range(games))
        scores[name] = score_of(rules, (happened(rules, each) for each in each_game))
    return Row(player, games, scores)


def _against_person(person: Person, entrant: Entrant, seed: int) -> Score:
    """A game that this machine really played is scored as it happened, and any other by the machine's odds."""
    name, new, rules, is_checked = entrant
    if name == person.machine:
        return score_of(rules, [happened(rules, zip(person.opponent, person.moves, strict=True))])
    guesses = replayed(new(), person, seed)
    if is_checked:
        return score_of(rules, [expected(rules, guesses, person.moves)])
    own = (guess.move for guess in guesses)  # its odds may be false
    return score_of(rules, [happened(rules, zip(own, person.moves, strict=True))])


def _file_rows(file: Presses, entrants: Sequence[Entrant], rounds: int | None, seed: int) -> list[Row]:
    """A row for the whole file and, if it has several conditions, one for each."""
    everyone: list[tuple[Hashable, Row]] = []
    conditions: dict[str, list[tuple[Hashable, Row]]] = {}
    for number, person in enumerate(file.people, 1):
        person = replace(person, moves=person.moves[:rounds], opponent=person.opponent[:rounds])
        scores = {entrant.name: _against_person(person, entrant, seed) for entrant in entrants}
        row = Row(person.label or f"person {number}", 1, scores, identity=person.name.casefold())
        everyone.append((person.label.casefold() or number, row))
        conditions.setdefault(person.condition, []).append(everyone[-1])
    parts = [replace(_group(f"{file.name}: {name}", own), condition=name) for name, own in conditions.items() if name]
    return [_group(file.name, everyone), *(parts if len(conditions) > 1 else ())]


def _pooled(files: Sequence[Row]) -> Row:
    """For the interval, a person who is in more than one file is still one person."""
    people = (person for file in files for person in file.people)
    keyed: list[tuple[Hashable, Row]] = [(person.identity or at, person) for at, person in enumerate(people)]
    return replace(_group(POOLED, keyed), games=len(keyed))


def _group(name: str, keyed: Sequence[tuple[Hashable, Row]]) -> Row:
    """One row from many of one game each, of which those with the same key are one person's."""
    if not keyed:
        raise UserError(f"{name} has no people: give at least one.")
    by_person: dict[Hashable, list[Row]] = {}
    for key, row in keyed:
        by_person.setdefault(key, []).append(row)
    people = [replace(rows[0], scores=_added(rows)) for rows in by_person.values()]
    return Row(name, len(people), _added(people), people)


def _added(rows: Sequence[Row]) -> dict[str, Score]:
    """Each machine's score, with each of these rows as one game."""
    return {name: score_of(rows[0].first.rules, [row.scores[name].total for row in rows]) for name in rows[0].scores}

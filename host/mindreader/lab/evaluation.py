"""Machines against scripted players and recorded people. Every game starts with a fresh machine."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from random import Random

from mindreader.errors import UserError
from mindreader.games import game_called, same_game
from mindreader.lab.entrants import Entrant, enter_all
from mindreader.lab.limits import check_length
from mindreader.lab.loading import AnyMachine
from mindreader.lab.playing import contest, replay_result, samples_for
from mindreader.lab.score import Score, result_of, score_of, total
from mindreader.people import Person, Presses, TableOptions, read_people
from mindreader.people.which_game import other_game
from mindreader.players.pennies import PLAYER_NAMES, create_player
from mindreader.players.rps import RPS_PLAYER_NAMES, create_rps_player
from mindreader_core.machines import names_for
from mindreader_core.rules import PENNIES, RPS, RULES, Rules

GAMES = 100
ROUNDS = 100
POOLED = "all files"
PLAYERS = {PENNIES: PLAYER_NAMES, RPS: RPS_PLAYER_NAMES}
ALL_PLAYERS = tuple(dict.fromkeys(PLAYER_NAMES + RPS_PLAYER_NAMES))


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
    def play(self) -> str:
        return next(iter(self.scores.values())).rules.name

    @property
    def measure(self) -> str:
        return next(iter(self.scores.values())).measure


def evaluate(
    machines: AnyMachine | Entrant | Iterable[AnyMachine | Entrant] | None = None,
    players: str | Iterable[str] | None = None,
    *,
    files: Iterable[str | PathLike[str] | Presses] = (),
    games: int = GAMES,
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
    length = ROUNDS if rounds is None else rounds
    check_length(length, games if players or not files else 1)
    if machines is not None and (isinstance(machines, str | Entrant) or not isinstance(machines, Iterable)):
        machines = [machines]
    entrants = enter_all(machines or (), check)
    if machines is not None and not entrants:
        raise UserError("There are no machines to evaluate: name at least one.")

    chosen = chosen_game(entrants, players or (), play)
    groups = [file for file in files if isinstance(file, Presses)]
    paths = [file for file in files if not isinstance(file, Presses)]
    groups += read_people(paths, TableOptions(play=chosen.name if chosen else None))
    found = [rules for rules in RULES.values() if any(group.play == rules.name for group in groups)]
    for group in groups:
        if chosen and group.play != chosen.name:
            raise other_game(group.name, RULES[group.play])

    rows = []
    for rules in found or [chosen or PENNIES]:
        rivals = entrants or enter_all(names_for(rules))
        own = [group for group in groups if group.play == rules.name]
        people = [row for group in own for row in _file_rows(group.name, group.people, rivals, rounds, seed)]
        wholes = [row for row in people if not row.condition]
        rows += [*people, pooled(POOLED, wholes)] if len(wholes) > 1 else people
        scripted = PLAYERS[rules] if players is None and not files else players or ()
        rows += [against_player(player, rivals, games, length, seed) for player in scripted]
    return rows


def chosen_game(entrants: Iterable[Entrant], players: Iterable[str], play: str | None) -> Rules | None:
    """The game that these choose, if they do. Some players' names are in both games, and choose neither."""
    games = {entrant.name: entrant.rules for entrant in entrants}
    for player in players:
        own = [rules for rules, names in PLAYERS.items() if player in names]
        if not own:
            raise UserError(f"No player is called {player!r}: choose from {', '.join(ALL_PLAYERS)}.")
        if len(own) == 1:
            games[f"--player {player}"] = own[0]
    return same_game(games | ({f"--play {play}": game_called(play)} if play else {}))


def against_player(
    player: str, machines: Sequence[AnyMachine | Entrant], games: int, rounds: int, seed: int = 0
) -> Row:
    scores = {}
    for name, new, rules in enter_all(machines):
        # Every machine meets the same players, and no score depends on which others were asked for.
        players, samples = Random(f"{seed} {player}"), Random(f"{seed} {player} {name}")
        create = create_rps_player if rules is RPS else create_player
        contests = (contest(new(), create(player, players), rounds, samples) for _ in range(games))
        scores[name] = score_of(rules, (result_of(rules, each) for each in contests))
    return Row(player, games, scores)


def against_people(
    group: str,
    people: Sequence[Person],
    machines: Sequence[AnyMachine | Entrant],
    rounds: int | None = None,
    seed: int = 0,
) -> Row:
    """Replays each person's presses, or only the first `rounds` of them."""
    return _file_rows(group, people, enter_all(machines), rounds, seed)[0]


def pooled(group: str, rows: Sequence[Row]) -> Row:
    """The games of several rows as one. For the interval, a person who is in more than one is still one person."""
    same_game({f"row {number}": RULES[row.play] for number, row in enumerate(rows, 1)})
    keyed: list[tuple[Hashable, Row]] = []
    for row in rows:
        for person in row.people or _each_game(row):
            keyed.append((person.identity or len(keyed), person))
    return replace(_group(group, keyed), games=sum(row.games for row in rows))


def _file_rows(
    name: str, people: Sequence[Person], entrants: Sequence[Entrant], rounds: int | None, seed: int
) -> list[Row]:
    """A row for the whole file and, if it has several conditions, one for each."""
    samples = {entrant.name: samples_for(entrant.name, seed) for entrant in entrants}
    everyone: list[tuple[Hashable, Row]] = []
    conditions: dict[str, list[tuple[Hashable, Row]]] = {}
    for number, person in enumerate(people, 1):
        moves = person.moves[:rounds]
        scores = {
            each: score_of(rules, [replay_result(new(), moves, samples[each], person.opponent)])
            for each, new, rules in entrants
        }
        row = Row(person.label or f"person {number}", 1, scores, identity=person.name.casefold())
        everyone.append((person.label.casefold() or number, row))
        conditions.setdefault(person.condition, []).append(everyone[-1])
    parts = [replace(_group(f"{name}: {each}", keyed), condition=each) for each, keyed in conditions.items() if each]
    return [_group(name, everyone), *(parts if len(conditions) > 1 else ())]


def _group(name: str, keyed: Sequence[tuple[Hashable, Row]]) -> Row:
    """One row from many of one game each, of which those with the same key are one person's."""
    if not keyed:
        raise UserError(f"{name} has no people: give at least one.")
    by_person: dict[Hashable, list[Row]] = {}
    for key, row in keyed:
        by_person.setdefault(key, []).append(row)
    machines, rules = keyed[0][1].scores, RULES[keyed[0][1].play]

    def added(rows: Sequence[Row], machine: str) -> Score:
        return score_of(rules, [total(row.scores[machine]) for row in rows])

    people = [
        replace(rows[0], scores={each: score_of(rules, [total(added(rows, each))]) for each in machines})
        for rows in by_person.values()
    ]
    return Row(name, len(people), {each: added(people, each) for each in machines}, people)


def _each_game(row: Row) -> Iterator[Row]:
    for games in zip(*(score.results() for score in row.scores.values()), strict=True):
        scores = (score_of(RULES[row.play], [game]) for game in games)
        yield Row(row.player, 1, dict(zip(row.scores, scores, strict=True)))

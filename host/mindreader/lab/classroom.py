"""Gathers a class for its portrait, from tables of presses and from logs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from mindreader.games import GAMES
from mindreader.lab.playing import replayed
from mindreader.lab.score import expected, happened
from mindreader.logs.games import LoggedGame
from mindreader.people import Person, Presses
from mindreader.people.logged import identified, who_played
from mindreader.portrait.group import Group
from mindreader.portrait.played import LeftOut, Played
from mindreader.portrait.ranking import Ranking
from mindreader.tables.options import EACH_GAME, WHOLE_FILE, TableOptions
from mindreader.text import counted, listed, printable
from mindreader_core.machines import create
from mindreader_core.rules import RULES, Rules


class Classroom:
    """Keeps each kind of game apart."""

    def __init__(self) -> None:
        self.repeats: Counter[str] = Counter()  # games that were dropped, by the file that had them again
        self._games: dict[Rules, list[Played]] = {rules: [] for rules in GAMES}
        self._names: dict[str, str] = {}  # as first typed, whatever their capitals
        self.notes: list[str] = []  # on how the logs' games were sorted into people
        self.ranking = Ranking()  # to be given every game in the logs, chosen or not, before `add_logs` meets it

    @property
    def rules(self) -> Rules:
        """The game to portray: the first in the table of games that anyone played."""
        return max(self._games, key=lambda rules: self._played(rules) > 0)

    def add_tables(self, tables: Sequence[Presses], machine: str | None = None) -> None:
        """Several with no conditions of their own are set side by side, unless each is only one person."""
        as_conditions = len(tables) > 1 and any(len(table.people) > 1 for table in tables)
        entries = Counter(
            entry for table in tables for entry in {(each.name.casefold(), each.condition) for each in table.people}
        )
        namesakes = {name for (name, condition), times in entries.items() if condition and times > 1}
        for table in tables:
            for person in table.people:
                place = [table.name] * (len(tables) > 1) + [person.place] * (len(table.people) > 1)
                name = person.name or " ".join(place)
                if person.name and name.casefold() in namesakes:  # as in two classes that each have an Ann
                    name += f" ({table.name})"
                game = _from_table(RULES[table.play], person, machine)
                self._add(table.play, game._replace(condition=person.condition or table.name * as_conditions), name)

    def add_logs(self, games: Iterable[LoggedGame], files: Sequence[str], options: TableOptions) -> None:
        """Each file is a person, or each game, or each row of links. The two halves of a blind test are one's."""
        names, people, found = _short_names(files), [], []
        players: dict[tuple[str, str, int], str] = {}
        for game in games:
            place = file = names.get(game.source, "the archive")
            if options.person == EACH_GAME:
                visit = game.box, game.boot, game.number - (game.block == 2)
                place = players.setdefault(visit, f"player {len(players) + 1}")
            person = who_played(game, place)
            if options.person == WHOLE_FILE:
                person = replace(person, name=file)
            elif game.handed_in.row and len(files) > 1:
                person = replace(person, place=f"{file} {person.place}")
            self.repeats.update(names[file] for file in game.repeated_in)
            played = Played.logged(game, game.rules, GAMES[game.rules].portrayal.judge)
            people.append(person)
            found.append((game.play, played._replace(place=self.ranking.place(game))))
        for (play, played), person in zip(found, identified(people, self.notes, options), strict=True):
            self._add(play, played._replace(condition=person.condition), person.label)

    def group(self) -> Group[Any]:
        return Group(self.rules, self._games[self.rules], GAMES[self.rules].portrayal.portray)

    def remarks(self) -> str:
        """What the group leaves out, if anything."""
        said = [str(LeftOut.of(self._games[self.rules])), *self.notes]
        if self.repeats:
            games = counted(self.repeats.total(), "repeated game")
            said.append(f"Dropped {games}, in {listed(list(self.repeats))}: a game that was logged twice counts once.")
        said += [
            f"Left out: {counted(self._played(rules), 'game')} of {rules.title}, which --play {rules.name} portrays."
            for rules in GAMES
            if rules is not self.rules and self._played(rules)
        ]
        return " ".join(filter(None, said))

    def _add(self, play: str, game: Played, name: str) -> None:
        self._games[RULES[play]].append(game._replace(person=self._names.setdefault(name.casefold(), name)))

    def _played(self, rules: Rules) -> int:
        return sum(bool(game.moves or game.loose_rounds or game.left_out) for game in self._games[rules])


def _from_table(rules: Rules, person: Person, asked: str | None) -> Played:
    """Scores it as `evaluate` does, so that the two agree: as it happened if our machine played it, or in a replay."""
    name = asked or person.machine or GAMES[rules].usual_machine
    real = zip(person.opponent, person.moves, strict=True)
    try:
        machine, met = create(name), name == person.machine
    except ValueError:  # a user's own machine played it, or a newer one
        wins, losses, _ = happened(rules, real)
        return Played(name, bytes(person.moves), bytes(person.opponent), (losses, wins), None)
    guesses = list(replayed(machine, person))
    wins, losses, _ = happened(rules, real) if met else expected(rules, guesses, person.moves)
    forecasts = GAMES[rules].portrayal.judge(machine, zip(person.moves, guesses, strict=True))
    return Played(name, bytes(person.moves), bytes(person.opponent), (losses, wins), forecasts, replayed=not met)


def _short_names(files: Sequence[str]) -> dict[str, str]:
    """Each file's name, with only as many of its folders as it takes to tell them all apart."""
    parts = {file: Path(file).parts for file in files}
    depth = 1
    while len({each[-depth:] for each in parts.values()}) < len(set(parts.values())):
        depth += 1
    return {
        file: "standard input" if file == "-" else printable("/".join(each[-depth:])) for file, each in parts.items()
    }

"""Gathers a class for its portrait, from tables of presses and from logs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from mindreader.lab.playing import replayed, samples_for
from mindreader.logs.games import LoggedGame
from mindreader.people import TABLE_SUFFIXES, Presses
from mindreader.people.logged import is_log
from mindreader.portrait.group import GroupPortrait, GroupPortrayer
from mindreader.portrait.pennies import PlayedGame
from mindreader.portrait.rps import RpsGame
from mindreader.portrait.rps.group import RpsGroupPortrait, RpsGroupPortrayer
from mindreader.portrait.rps.ranking import Ranking
from mindreader.text import printable
from mindreader_core.machines import create
from mindreader_core.rules import PENNIES, RPS, RULES, Rules

_USUAL_MACHINES = {PENNIES.name: "ensemble", RPS.name: "rps-ensemble"}


def is_table(path: Path) -> bool:
    return path.suffix.lower() in TABLE_SUFFIXES and not is_log(path)


class Classroom:
    """Keeps the two games apart."""

    def __init__(self) -> None:
        self._group, self._rps_group = GroupPortrayer(), RpsGroupPortrayer()
        self.ranking = Ranking()  # to be given every game in the logs, chosen or not, before `add_logs` meets it
        self.games: Counter[Rules] = Counter()
        self.loose_rps_rounds = 0  # left out, because they follow a lost line
        self.repeats: Counter[str] = Counter()  # games that were dropped, by the file that had them again

    @property
    def rules(self) -> Rules:
        """The game to portray: matching pennies, unless all the play is of the other."""
        return RPS if self.games[RPS] and not self.games[PENNIES] else PENNIES

    def add_tables(self, tables: Sequence[Presses], machine: str | None = None) -> None:
        """Replays them as `evaluate` does, so that the two agree.

        Several tables with no conditions of their own are set side by side, unless each is only one person.
        """
        as_conditions = len(tables) > 1 and any(len(table.people) > 1 for table in tables)
        for table in tables:
            rival = machine or _USUAL_MACHINES[table.play]
            self.games[RULES[table.play]] += len(table.people)
            samples = samples_for(rival, seed=0)
            for person in table.people:
                guesses = list(replayed(create(rival), person.moves, samples, person.opponent))
                place = [table.name] * (len(tables) > 1) + [person.place] * (len(table.people) > 1)
                name, condition = person.name or " ".join(place), person.condition or table.name * as_conditions
                if table.play == RPS.name:
                    game = RpsGame.replayed(rival, person.moves, guesses, person.opponent)
                    self._rps_group.add(game, name, condition)
                    continue
                play = PlayedGame.replayed(rival, person.moves, guesses, person.opponent)
                for portrayer in self._group.portrayers(name, condition):
                    portrayer.add_replay(play)

    def add_logs(self, games: Iterable[LoggedGame], files: Sequence[str], each_game: bool = False) -> None:
        """Each file is a person, or else each game is. The two halves of a blind test are one person's."""
        names = _short_names(files)
        players: dict[tuple[str, str, int], str] = {}
        for game in games:
            name = names.get(game.source, "the archive")
            if each_game:
                name = players.setdefault(
                    (game.box, game.boot, game.number - (game.block == 2)), f"player {len(players) + 1}"
                )
            self.repeats.update(names[file] for file in game.repeated_in)
            self.games[RULES[game.play]] += bool(game.rounds or game.loose_rounds)
            if game.play == RPS.name:
                self._add_rps(game, name)
                continue
            play = PlayedGame.logged(game)
            for portrayer in self._group.portrayers(name):
                portrayer.add_game(game, play)

    def _add_rps(self, game: LoggedGame, name: str) -> None:
        self.loose_rps_rounds += len(game.loose_rounds)
        if game.rounds:
            self._rps_group.add(RpsGame.logged(game, self.ranking.place(game)), name)

    def portrait(self) -> GroupPortrait:
        return self._group.portrait()

    def rps_portrait(self) -> RpsGroupPortrait:
        return self._rps_group.portrait()


def _short_names(files: Sequence[str]) -> dict[str, str]:
    """Each file's name, with only as many of its folders as it takes to tell them all apart."""
    parts = {file: Path(file).parts for file in files}
    depth = 1
    while len({each[-depth:] for each in parts.values()}) < len(set(parts.values())):
        depth += 1
    return {
        file: "standard input" if file == "-" else printable("/".join(each[-depth:])) for file, each in parts.items()
    }

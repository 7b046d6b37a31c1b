"""The people who played one kind of game: a portrait of each person, of each condition, and of them all."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from mindreader.pages.parts import Count, Document, Dots, Table
from mindreader.portrait.played import Judge, Played
from mindreader.text import counted
from mindreader_core.rules import Rules

P = TypeVar("P")  # a game's portrait

_MOST_SERIES = 4  # that can be told apart in a chart
_MOST_COLUMNS = 9  # that fit across a printed page


class Group(Generic[P]):
    def __init__(self, rules: Rules, games: Sequence[Played], portray: Callable[[Sequence[Played]], P]) -> None:
        conditions: defaultdict[str, list[Played]] = defaultdict(list)
        people: defaultdict[str, defaultdict[str, list[Played]]] = defaultdict(lambda: defaultdict(list))
        for game in games:
            conditions[game.condition].append(game)
            people[game.person][game.condition].append(game)
        self.rules, self.games = rules, games
        self.whole = portray(games)
        # These two are empty unless there is more to say than `whole` does.
        self.conditions = {name: portray(each) for name, each in conditions.items() if len(conditions) > 1}
        self.members = {
            name: {condition: portray(each) for condition, each in own.items()}
            for name, own in people.items()
            if len(people) > 1 or self.conditions
        }

    def document(self, opening: list[str]) -> Document:
        """The start of a report on it."""
        lengths, people = [len(game.moves) for game in self.games if game.moves], len(self.members)
        subject = f"{counted(sum(lengths), 'round')} in {counted(len(lengths), 'game')} of {self.rules.title}"
        if people > 1:
            return Document("Portrait of a Class", f"{subject}, by {people:,} people", opening)
        return Document("Portrait of a Player", subject, opening)

    def as_json(self, fields: Callable[[P], dict[str, object]]) -> dict[str, object]:
        return {
            "play": self.rules.name,
            **fields(self.whole),
            "conditions": [{"condition": name, **fields(each)} for name, each in self.conditions.items()],
            "people": [
                {"name": name, "condition": condition, **fields(each)}
                for name, own in self.members.items()
                for condition, each in own.items()
            ],
        }

    def table(self, heading: str, columns: Sequence[str], cells: Callable[[P], Sequence[str]]) -> Table:
        """A row for each member."""
        conditions, members = self._side_by_side(_MOST_COLUMNS // len(columns))
        rows = [
            [name, *(cell for each in own for cell in (cells(each) if each else ["-"] * len(columns)))]
            for name, own in members
        ]
        spans = [("", 1), *((name, len(columns)) for name in conditions)] if any(conditions) else []
        return Table([heading, *list(columns) * len(conditions)], rows, spans)

    def dots(self, count: Callable[[P], Count], luck: float, luck_name: str) -> Dots:
        """A row for each member who has a count, from the highest rate to the lowest."""
        conditions, members = self._side_by_side(_MOST_SERIES)
        rows = [(name, [count(each) if each and count(each).trials else None for each in own]) for name, own in members]
        rows.sort(key=lambda row: [-each.share if each else 1 for each in row[1]])
        return Dots([row for row in rows if any(row[1])], conditions, luck, luck_name)

    def _side_by_side(self, most: int) -> tuple[list[str], list[tuple[str, Sequence[P | None]]]]:
        """The conditions, and each member's portrait in each. With too many, each of those portraits has a row."""
        if 0 < len(self.conditions) <= most:
            rows = self.members.items()
            return list(self.conditions), [(name, list(map(own.get, self.conditions))) for name, own in rows]
        return [""], [
            (f"{name}: {condition}" if self.conditions and condition else name, [each])
            for name, own in self.members.items()
            for condition, each in own.items()
        ]


class Portrayal(NamedTuple, Generic[P]):
    """How one kind of game is portrayed."""

    judge: Judge
    portray: Callable[[Sequence[Played]], P]
    report: Callable[[Group[P]], Document]  # of a group that has played a round
    as_json: Callable[[P], dict[str, object]]
    audited: bool = False  # whether its report ends with the audit of its logs

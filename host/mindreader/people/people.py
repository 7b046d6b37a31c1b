"""What a file of presses is read into, and how its games are sorted into people and conditions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from mindreader.text import counted, listed
from mindreader_core.rules import PENNIES, RULES


@dataclass(frozen=True)
class Person:
    """One person's moves in one game or condition. The same person may have several of these."""

    moves: tuple[int, ...]
    opponent: tuple[int, ...] = ()  # the moves that they were shown; in pennies, those won where they match
    name: str = field(default="", compare=False)
    condition: str = field(default="", compare=False)
    place: str = field(default="", compare=False)  # such as "line 3", for one who has no name
    machine: str = field(default="", compare=False)  # the machine that really made the opponent's moves, if one did
    tag: str = field(default="", compare=False, repr=False)  # the label that the game was logged with

    @property
    def label(self) -> str:
        return self.name or self.place


@dataclass(frozen=True)
class Presses:
    """The people in one file who played one game."""

    name: str
    people: list[Person]
    notes: list[str]  # whatever was left out or assumed, for the user to check
    layout: str = ""  # how the file was read
    play: str = PENNIES.name

    @property
    def summary(self) -> str:
        people = len({person.label.casefold() or index for index, person in enumerate(self.people)})
        presses = sum(len(person.moves) for person in self.people)
        counts = f"{counted(people, 'person', 'people')} and {counted(presses, 'press', 'presses')}"
        return f"{self.name}: read {counts} of {RULES[self.play].title}. {self.layout}".rstrip()


def part_namesakes(people: Sequence[Person], notes: list[str]) -> list[Person]:
    """Two rows for Sam are two pupils, unless most people have several. Each row must have a place of its own."""
    rows: dict[tuple[str, str], dict[str, int]] = {}
    for each in filter(lambda each: each.name, people):
        own = rows.setdefault((each.name.casefold(), each.condition), {})
        own.setdefault(each.place, len(own) + 1)
    numbers = [rows[each.name.casefold(), each.condition][each.place] if each.name else 1 for each in people]
    twice = list(dict.fromkeys(each.name for each, number in zip(people, numbers, strict=True) if number > 1))
    if 2 * sum(len(own) > 1 for own in rows.values()) > len(rows) > 1:
        notes.append("Rows with the same name were taken as one person's games.")
        return list(people)
    if twice:
        remedy = "if not, add --person COLUMN"
        notes.append(f"{listed(twice)} came more than once, and each row is another person; {remedy}.")
    return [replace(each, name=each.name + f" ({at})" * (at > 1)) for each, at in zip(people, numbers, strict=True)]


def by_label(people: Sequence[Person], as_names: bool = False) -> list[Person]:
    """Labels name those who have no name, unless two people share one or a name has two: then they are conditions."""
    pairs = {(each.label.casefold(), each.tag) for each in people if each.tag}
    named = Counter(name for name, _ in {(each.name.casefold(), each.tag) for each in people if each.tag and each.name})
    if not as_names and (len({tag for _, tag in pairs}) < len(pairs) or len(named) < named.total()):
        return [replace(each, condition=each.condition or each.tag) for each in people]
    return [replace(each, name=each.tag or each.name if as_names else each.name or each.tag) for each in people]

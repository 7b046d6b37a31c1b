"""What a user may say about a table's columns."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields

from mindreader.errors import UserError
from mindreader_core.rules import RULES, Rules

NO_COLUMN = "none"
WHOLE_FILE = "file"
EACH_GAME = "game"
EACH_LABEL = "label"
LINK_OPTIONS = ("--person", "--condition", "--where", "--sheet")  # for a table of games that were really played


@dataclass(frozen=True)
class TableOptions:
    """Says which columns of a table hold what, where its headings do not.

    A column is given by its heading or its number. "none" stops the reader from choosing one for itself.
    """

    person: str | None = None  # "file" makes each file one person
    presses: Sequence[str] = ()  # may have wildcards, or be a range: "q*", "3..22"
    condition: str | None = None
    opponent: str | None = None
    outcome: str | None = None
    missed: Sequence[str] = ()  # further ways of writing a missed press
    sheet: str | None = None
    one_each: bool = False  # each person has a column
    play: str | None = None  # "pennies" or "rps": the only game that is wanted
    moves: Sequence[str] = ()  # the symbols for left and right, or for rock, paper and scissors
    where: Sequence[str] = ()  # "COLUMN=VALUE": only those rows are read
    command: str = field(default="evaluate", compare=False, repr=False)  # the one that a refusal tells the user to run

    @property
    def rules(self) -> Rules | None:
        """The game that `play` or `moves` asks for, if either does."""
        named = RULES.get(self.play or "")
        if not self.moves:
            return named
        fitting = [each for each in ([named] if named else RULES.values()) if len(each.moves) == len(self.moves)]
        if not fitting or len({move.strip().casefold() for move in self.moves} - {""}) < len(self.moves):
            game = f" of {named.title}" if named else ""
            raise UserError(f"--moves needs a different symbol for each move{game}, as in L,R or R,P,S.")
        return fitting[0]

    def arguments(self) -> list[tuple[str, ...]]:
        """Each option that is set, as it is typed."""
        given = {each.name: getattr(self, each.name) for each in fields(self) if each.compare}
        given |= {"moves": ",".join(self.moves), "one_each": None}
        typed = [
            (f"--{name}", each)
            for name, value in given.items()
            if value
            for each in ([value] if isinstance(value, str) else value)
        ]
        return [*typed, *[("--columns",)] * self.one_each]

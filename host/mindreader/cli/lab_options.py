"""Options of the commands that take a user's own machine, or tables of presses."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

import click

from mindreader.cli.options import play_option, together
from mindreader.people import Presses, TableOptions

check_option = click.option(
    "--check/--no-check", default=True, help="Whether a machine of your own must first pass `mindreader check`."
)

_PERSON = click.option(
    "--person", metavar="COLUMN", help="A table's column of names; or 'file', 'game' or 'label', if each is a person."
)
_CONDITION = click.option("--condition", metavar="COLUMN", help="Its conditions, to be set side by side; or 'none'.")
_WHERE = click.option(
    "--where", metavar="COLUMN=VALUE", multiple=True, help="Only these rows of a table. May be repeated."
)
_SHEET = click.option("--sheet", metavar="NAME", help="The sheet of a workbook to read.")
table_options = together(  # which `take_table_options` gathers
    _PERSON,
    click.option(
        "--presses",
        metavar="COLUMN",
        multiple=True,
        help="Its presses: a heading, a number, 'q*' or 3..22. May be repeated, for conditions.",
    ),
    _CONDITION,
    click.option("--opponent", metavar="COLUMN", help="The moves that people were shown; or 'none'."),
    click.option("--outcome", metavar="COLUMN", help="Whether the person won, as 1 and 0 or win and lose; or 'none'."),
    click.option(
        "--missed", metavar="SYMBOL", multiple=True, help="Marks a missed press, as NA does. May be repeated."
    ),
    play_option,
    click.option(
        "--moves",
        metavar="A,B[,C]",
        callback=lambda context, option, moves: tuple(moves.split(",")) if moves else (),
        help="A table's symbols for left and right, or for rock, paper and scissors.",
    ),
    _WHERE,
    _SHEET,
    click.option("--columns", "one_each", is_flag=True, help="A table has a column for each person."),
)
link_options = together(_PERSON, _CONDITION, _WHERE, _SHEET)  # those that apply to a table of result links


def take_table_options(options: dict[str, Any]) -> TableOptions:
    """Removes the table's options from a command's."""
    options["command"] = click.get_current_context().info_name
    return TableOptions(
        **{field.name: options.pop(field.name) for field in fields(TableOptions) if field.name in options}
    )


def say_what_was_read(groups: Iterable[Presses]) -> None:
    for group in groups:
        click.echo("\n  ".join([group.summary, *group.notes]), err=True)

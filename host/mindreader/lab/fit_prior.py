"""`python -m mindreader.lab.fit_prior FILES`: writes the text of the firmware's ensemble/prior.py or prior2.py."""

from pathlib import Path
from random import Random

import click

from mindreader.errors import UserError
from mindreader.lab.fitting.prior import RECIPES, Prior, cue_names, fit_prior
from mindreader.people import Person, TableOptions, read_people
from mindreader_core.rules import PENNIES, Rules

MOST_RECORDS = 5000  # which take about 250 MB, where a museum's year would take gigabytes

_SOURCE = '''\
"""How people tend to play, fitted to {records} records by mindreader.lab.fit_prior. docs/machines.md credits the data.

These numbers are part of the rules. Other numbers make another version of the ensemble.
"""

# A starting weight and a learning rate for each cue. In a pattern, S is the same side and D a different one.
PRIOR = (
{rows})
'''


def prior_source(prior: Prior, people: int, rules: int = 1) -> str:
    rows = "".join(f"    {pair},  # {name}\n" for pair, name in zip(prior, cue_names(rules), strict=True))
    return _SOURCE.format(records=people, rows=rows)


def people_to_fit(files: tuple[Path, ...], game: Rules) -> list[Person]:
    """Says on standard error what was read."""
    try:
        groups = read_people(files, TableOptions(play=game.name))
    except UserError as error:
        raise click.UsageError(str(error)) from error
    for group in groups:
        click.echo("\n".join([group.summary, *group.notes]), err=True)
    people = [person for group in groups for person in group.people if len(person.moves) > 1]
    if not people:
        raise click.UsageError("Nobody there made two moves, so there is nothing to fit; give more play.")
    if len(people) > MOST_RECORDS:
        click.echo(f"Fitting to {MOST_RECORDS:,} of the {len(people):,} records, drawn at random.", err=True)
        people = Random(0).sample(people, MOST_RECORDS)
    return people


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--rules", type=click.IntRange(1, max(RECIPES)), default=1, show_default=True, help="Whose cues to fit.")
def main(files: tuple[Path, ...], rules: int) -> None:
    """Fit the ensemble's prior to the people in FILES, and print it as Python.

    FILES are tables of presses, a box's logs or its archive, or folders of them.
    """
    people = people_to_fit(files, PENNIES)
    click.echo(prior_source(fit_prior(people, rules=rules), len(people), rules), nl=False)


if __name__ == "__main__":
    main()

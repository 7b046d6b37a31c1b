"""`python -m mindreader.lab.fit_rps_prior FILES`: writes the text of the firmware's rps_ensemble/prior.py."""

import textwrap
from collections.abc import Iterable
from itertools import accumulate, pairwise
from pathlib import Path

import click

from mindreader.lab.fit_prior import people_to_fit
from mindreader.lab.fitting.rps_prior import RpsPrior, fit_rps_prior, record
from mindreader_core.machines.rps_ensemble.clues import TABLE_SIZES
from mindreader_core.rules import RPS

_SOURCE = '''\
"""How people tend to play, fitted to {people} of them by mindreader.lab.fit_rps_prior. Credits: docs/machines.md.

These numbers are part of the rules. Other numbers make another version of rps-ensemble.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    RpsPrior = tuple[tuple[int, ...], tuple[int, ...], tuple[tuple[int, ...], ...], tuple[int, ...]]

# fmt: off
PRIOR = (
    (  # each clue's first gain: the tables, then the tallies
{gains}
    ),
    (  # each gain's learning rate
{gain_rates}
    ),
    (  # each table's learning rate, early rate and fade
{table_rates}
    ),
    (  # the first weights, with each table on a new line
{weights}
    ),
)
# fmt: on
'''


def rps_prior_source(prior: RpsPrior, people: int) -> str:
    gains, gain_rates, table_rates, weights = prior
    tables = [weights[start:end] for start, end in pairwise([0, *accumulate(TABLE_SIZES)])]
    return _SOURCE.format(
        people=people,
        gains=_lines(gains),
        gain_rates=_lines(gain_rates),
        table_rates="\n".join(_lines([rates]) for rates in table_rates),
        weights="\n".join(map(_lines, tables)),
    )


def _lines(values: Iterable[object]) -> str:
    return textwrap.indent(textwrap.fill(" ".join(f"{value}," for value in values), 112), " " * 8)


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(files: tuple[Path, ...]) -> None:
    """Fit the prior of rps-ensemble to the people in FILES, and print it as Python.

    FILES are tables that have the opponent's moves or the outcomes, a box's logs or its archive, or folders of them.
    """
    people = people_to_fit(files, RPS)
    if not all(person.opponent for person in people):
        raise click.UsageError("Some people there have no opponent's moves or outcomes, which the fit needs; add them.")
    click.echo(rps_prior_source(fit_rps_prior(record(people)), len(people)), nl=False)


if __name__ == "__main__":
    main()

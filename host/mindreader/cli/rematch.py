import json
from itertools import combinations

import click

from mindreader.cli.lab_options import check_option
from mindreader.cli.options import json_option
from mindreader.errors import UserError
from mindreader.lab.rematch import HISTORICAL_SHARES, ROUNDS, Rematch, rematch
from mindreader.lab.tables import rematch_table
from mindreader_core.machines import names_for
from mindreader_core.rules import RULES


@click.command("rematch")
@click.argument("first", required=False, metavar="[FIRST]")
@click.argument("second", required=False, metavar="[SECOND]")
@click.option("--machine", "machines", metavar="MACHINE", multiple=True, help="The same as giving FIRST, then SECOND.")
@click.option("--all", "every_pair", is_flag=True, help="Play every pair of machines.")
@click.option("--play", type=click.Choice(list(RULES)), help="The game, if no machine is named.  [default: pennies]")
@click.option("--games", type=click.IntRange(min=1), default=1, show_default=True, help="Games, each started fresh.")
@click.option("--rounds", type=click.IntRange(min=1), help="Rounds a game.  [default: 100000, or 100 with --games]")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same result.")
@check_option
@json_option
def command(
    first: str | None,
    second: str | None,
    machines: tuple[str, ...],
    every_pair: bool,
    play: str | None,
    games: int,
    rounds: int | None,
    seed: int,
    check: bool,
    as_json: bool,
) -> None:
    """Play two machines against each other through an umpire.

    FIRST and SECOND are shannon, seer, oracle, ensemble or coin; rps-ensemble or rps-votes; or your own, as
    FILE.py:CLASS or MODULE:CLASS. By default Shannon's machine meets SEER, as it did at Bell Laboratories.

    \b
    mindreader rematch
    mindreader rematch ensemble oracle --games 500
    mindreader rematch rps-ensemble rps-votes
    mindreader rematch mine.py:Flip seer
    """
    first, second, *others = *filter(None, (first, second, *machines)), None, None
    if any(others):
        raise UserError("A rematch is between two machines; leave out the others.")
    if every_pair and first:
        raise UserError("--all plays every pair; leave it out, or leave out the machines' names.")
    if play and first:
        raise UserError("A machine's name chooses the game; leave out --play.")
    names = names_for(RULES[play or "pennies"])
    pairs = list(combinations(names, 2)) if every_pair else [(first or names[0], second)]
    rounds = rounds or (ROUNDS if games == 1 else 100)
    results = [rematch(one, other, rounds, games, seed, check=check) for one, other in pairs]
    if as_json:
        summaries = [_summary(result) for result in results]
        click.echo(json.dumps(summaries if every_pair else summaries[0]))
    else:
        click.echo(rematch_table(results) if every_pair else _sentences(results[0]))


def _summary(result: Rematch) -> dict[str, object]:
    games = {"games": result.games, "games_won": result.games_won, "games_lost": result.games_lost}
    historical = HISTORICAL_SHARES[result.first] / 100 if result.is_historical else None
    pair = {"first": result.first, "second": result.second, "play": result.score.rules.name}
    return {**pair, **result.score.as_json(), **games, "historical": historical}


def _sentences(result: Rematch) -> str:
    score = result.score
    _, low, high = score.estimate
    lines = [f"{result.first} {score.wins:,}, {result.second} {score.losses:,}"]
    if score.rules.has_draws:
        lines[0] += f", drawn {score.draws:,}"
        lines.append(f"{result.first} made {score.figure(2)} wins less losses per 100 (95% interval {score.span(2)}).")
    else:
        interval = f"95% interval {low:.2f}% to {high:.2f}%"
        lines.append(f"{result.first} won {score.rate:.2%} of {score.rounds:,} rounds ({interval}).")
    if result.games > 1:
        lines.append(f"Of {result.games:,} games it won {result.games_won:,} and lost {result.games_lost:,}.")
    if low <= score.even <= high:
        lines.append("That is too close to tell the two apart.")
    if result.is_historical:
        shares = ":".join(map(str, HISTORICAL_SHARES.values()))
        lines.append(f"The original machines finished about {shares} for Shannon's, as reported at second hand.")
    return "\n".join(lines)

import json
from collections import Counter
from contextlib import nullcontext
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from mindreader.cli.chosen_games import game_options, open_games
from mindreader.cli.lab_options import say_what_was_read, table_options, take_table_options
from mindreader.cli.options import json_option
from mindreader.cli.output_file import output_file
from mindreader.errors import UserError
from mindreader.text import counted, listed, printable
from mindreader_core.rules import PENNIES, RPS, rules_of

if TYPE_CHECKING:
    from mindreader.lab.classroom import Classroom
    from mindreader.portrait.group import GroupPortrait
    from mindreader.portrait.pennies import Portrait
    from mindreader.portrait.rps import RpsPortrait
    from mindreader.portrait.rps.group import RpsGroupPortrait

JSON_FORMAT = 1


@click.command("report")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where the page goes. By default NAME-portrait.html for one file NAME.log, or else portrait.html.",
)
@click.option("--no-page", is_flag=True, help="Only print; write no page.")
@json_option
@game_options
@table_options
def command(files: tuple[str, ...], output: Path | None, no_page: bool, as_json: bool, **choices: Any) -> None:
    """Show how a player or a class fails to be random, and write it as a page with charts.

    Reads each FILE ('-' is standard input), or the archive if there is none, and sets the play beside what a fair coin
    would have done. Each log is one person; with --person game, each game is. Blind tests are totalled; ritual and
    glass games are left out. A table of presses (.csv, .tsv, .txt or .xlsx) is replayed to --machine, by
    default the ensemble. Rock-paper-scissors has a portrait of its own: where both games are read, add --play rps.

    \b
    mindreader report instinct.log
    mindreader report class.xlsx
    mindreader report --last 1
    mindreader report --machine ensemble --output ensemble.html
    """
    from mindreader.games import same_game
    from mindreader.lab.classroom import Classroom, is_table
    from mindreader.people import files_in, read_people
    from mindreader.portrait.report.page import SIGNATURE, render_page
    from mindreader.portrait.report.text import render_text

    if output and no_page:
        raise click.UsageError("Give --output or --no-page, not both.")
    if output == Path("-"):
        raise click.UsageError("The page needs a file of its own: give --output a name such as portrait.html.")
    options, machine = take_table_options(choices), choices["machine"]
    asked = {machine: rules_of(machine)} if machine else {}
    rules = same_game(asked | ({"--play or --moves": options.rules} if options.rules else {}))
    paths = files_in(files)
    tables = list(filter(is_table, paths))
    logs = [str(path) for path in paths if path not in tables]
    if tables and not logs and (unfit := [name for name, value in choices.items() if value and name != "machine"]):
        raise UserError(f"--{unfit[0]} chooses among a log's games, and a table has none: leave it out.")

    path = None if no_page else output or _default_page(files)
    with output_file(path, (SIGNATURE,)) if path else nullcontext() as page:
        classroom, groups = Classroom(), read_people(tables, replace(options, play=rules.name if rules else None))
        say_what_was_read(groups)
        classroom.add_tables(groups, machine)
        audit = None
        if logs or not tables:
            with open_games(logs, {**choices, "play": options.play}, watch=classroom.ranking.add) as chosen:
                classroom.add_logs(chosen.games, logs, each_game=options.person == "game")
                audit = chosen.audit() if classroom.rules is RPS else None
        group = replace(classroom.rps_portrait(), audit=audit) if classroom.rules is RPS else classroom.portrait()
        remarks = _remarks(classroom)
        if page:
            readings = [" ".join([each.summary, *each.notes]) for each in groups]
            page.write(render_page(group, _source(files, choices), remarks, readings))
    if as_json:
        click.echo(json.dumps(_summary(group, path, classroom.repeats), indent=2))
    else:
        click.echo(render_text(group, remarks))
        if path:
            click.echo(f"\nThe charts and tables are in {printable(str(path))}.")


def _remarks(classroom: "Classroom") -> list[str]:
    said = []
    if repeats := classroom.repeats:
        games = counted(repeats.total(), "repeated game")
        said.append(f"Dropped {games}, in {listed(list(repeats))}: a game that was logged twice counts once.")
    if classroom.rules is PENNIES and classroom.games[RPS]:
        said.append(f"Left out: {counted(classroom.games[RPS], 'game')} of {RPS.title}, which --play rps portrays.")
    if classroom.rules is RPS and classroom.loose_rps_rounds:
        said.append(f"Left out: {counted(classroom.loose_rps_rounds, 'round')} that came after a lost line.")
    return said


def _summary(group: "GroupPortrait | RpsGroupPortrait", page: Path | None, repeats: Counter[str]) -> dict[str, object]:
    from mindreader.portrait.chance import LEVEL
    from mindreader.portrait.group import GroupPortrait

    head = {"format": JSON_FORMAT, "page": page and str(page), "repeated_games": repeats}
    if not isinstance(group, GroupPortrait):
        return {**head, "play": RPS.name, **_rps_summary(group)}
    return {
        **head,
        "play": PENNIES.name,
        "level": LEVEL,
        **_fields(group.whole),
        "conditions": [{"condition": name, **_fields(each)} for name, each in group.conditions.items()],
        "people": [
            {"name": name, "condition": condition, **_fields(each)}
            for name, own in group.members
            for condition, each in own.items()
        ],
    }


def _rps_summary(group: "RpsGroupPortrait") -> dict[str, object]:
    def fields(portrait: "RpsPortrait") -> dict[str, object]:
        return {name: each._asdict() if hasattr(each, "_asdict") else each for name, each in asdict(portrait).items()}

    return {
        **fields(group.whole),
        "audit": group.audit and group.audit.verdict,
        "conditions": [{"condition": name, **fields(each)} for name, each in group.conditions.items()],
        "people": [{"name": name, "condition": condition, **fields(each)} for name, condition, each in group.members],
    }


def _fields(portrait: "Portrait") -> dict[str, object]:
    return {"findings": portrait.findings, **asdict(portrait)}


def _default_page(files: tuple[str, ...]) -> Path:
    if len(files) == 1 and Path(files[0]).is_file():
        return Path(Path(files[0].removesuffix(".gz")).stem + "-portrait.html")
    return Path("portrait.html")


def _source(files: tuple[str, ...], choices: dict[str, Any]) -> str:
    """What the page says it was made from. It may be passed around, so it names no folder."""
    names = ["standard input" if name == "-" else printable(Path(name).name) for name in files]
    if len(names) > 4:
        names[3:] = [f"{len(names) - 3} more files"]
    chosen = [
        f"{name} {', '.join(value) if name == 'game' else str(value).removesuffix(' 00:00:00')}"
        for name, value in choices.items()
        if value
    ]
    return printable("; ".join([", ".join(names) or "the archive", *chosen]))

import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from mindreader.audit.messages import describe_grounds, describe_links, describe_verdict
from mindreader.audit.results import Report
from mindreader.cli.chosen_games import game_options, open_games
from mindreader.cli.lab_options import say_what_was_read, table_options, take_table_options
from mindreader.cli.options import json_option
from mindreader.cli.output_file import check_page, output_file, page_options
from mindreader.errors import UserError
from mindreader.games import GAMES, same_game
from mindreader.lab.classroom import Classroom
from mindreader.pages.html import render_page, signature
from mindreader.pages.parts import Document, Section
from mindreader.pages.text import render_text
from mindreader.people import check_for_logs, files_in, is_table, read_people
from mindreader.text import printable
from mindreader_core.rules import rules_of

JSON_FORMAT = 1


@click.command("report")
@page_options("NAME-portrait.html for one file NAME.log, or else portrait.html")
@json_option
@game_options
@table_options
def command(files: tuple[str, ...], output: Path | None, no_page: bool, as_json: bool, **choices: Any) -> None:
    """Show how a player or a class fails to be random, and write it as a page with charts.

    Reads each FILE ('-' is standard input), or the archive if there is none, and sets the play beside what a fair coin
    would have done. Each log is one person; with --person game, each game is. Blind tests are totalled; ritual and
    glass games are left out. A table or a list of result links (.csv, .tsv, .txt or .xlsx) has a person on each row.
    A table of presses is replayed to --machine, by default the ensemble. Rock-paper-scissors has a portrait of its
    own: where both games are read, add --play rps.

    \b
    mindreader report instinct.log
    mindreader report class.xlsx
    mindreader report --last 1
    mindreader report --machine ensemble --output ensemble.html
    """
    check_page(output, no_page, signature("report"))
    options, machine = take_table_options(choices), choices["machine"]
    asked = {machine: rules_of(machine)} if machine else {}
    rules = same_game(asked | ({"--play or --moves": options.rules} if options.rules else {}))
    paths = files_in(files)
    tables = list(filter(is_table, paths))
    logs = [str(path) for path in paths if path not in tables]
    if tables and not logs and (unfit := [name for name, value in choices.items() if value and name != "machine"]):
        raise UserError(f"--{unfit[0]} chooses among a log's games, and a table has none: leave it out.")
    if not tables:
        check_for_logs(paths, options)

    classroom, audit, left_out = Classroom(), None, list[str]()
    read = read_people(tables, replace(options, play=rules.name if rules else None)) if tables else []
    readings = [" ".join([each.summary, *each.notes]) for each in read]
    say_what_was_read(read)
    classroom.add_tables(read, machine)
    if logs or not tables:
        chosen_from = {**choices, "play": options.play}
        with open_games(logs, chosen_from, options=options, watch=classroom.ranking.add) as chosen:
            classroom.add_logs(chosen.games, logs, options)
            readings += chosen.links.summaries
            left_out = [fault.text for fault in chosen.links.faults]
            audit = chosen.audit() if GAMES[classroom.rules].portrayal.audited else None

    group, portrayal = classroom.group(), GAMES[classroom.rules].portrayal
    document = portrayal.report(group) if group.whole.rounds else group.document(["There are no rounds to portray."])
    document = _completed(document, [classroom.remarks(), *(f"Left out {row}" for row in left_out)], audit)
    path = None if no_page else output or _default_page(files, group.rules.name)
    if path:
        with output_file(path, (signature("report"),)) as page:
            facts = {"source": _source(files, choices), "readings": readings, "unaudited": not (tables or audit)}
            page.write(render_page("report", document=document, play=group.rules.name, **facts))
    if as_json:
        head: dict[str, object] = {"format": JSON_FORMAT, "page": path and str(path)}
        head |= {"repeated_games": classroom.repeats, "left_out_rows": left_out}
        click.echo(json.dumps(head | group.as_json(portrayal.as_json) | {"audit": audit and audit.verdict}, indent=2))
    else:
        click.echo(render_text(document) + f"\n\nThe charts and tables are in {printable(str(path))}." * bool(path))


def _completed(document: Document, remarks: list[str], audit: Report | None) -> Document:
    sections = list(document.sections)
    if audit:
        checks = [check for box in audit.boxes for check in box.checks]
        verdict = describe_verdict(audit.verdict, audit.rounds, audit.games, checks)
        grounds = " ".join(describe_grounds(audit.boxes[0])) if len(audit.boxes) == 1 else ""
        verdict, grounds = describe_links(audit) if audit.links else (verdict, grounds)
        sections.append(Section("Fair play", f"The audit of these logs is {verdict}", printable(grounds)))
    return document._replace(opening=document.opening + list(filter(None, remarks)), sections=sections)


def _default_page(files: tuple[str, ...], play: str) -> Path:
    """If the usual name holds the page of another kind of game, this one's goes beside it."""
    one_file = len(files) == 1 and Path(files[0]).is_file()
    stem = f"{Path(files[0].removesuffix('.gz')).stem}-" if one_file else ""
    usual = Path(f"{stem}portrait.html")
    there = re.search(rb'<main data-play="(\w+)">', usual.read_bytes()) if usual.is_file() else None
    return Path(f"{stem}{play}-portrait.html") if there and there[1].decode() != play else usual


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

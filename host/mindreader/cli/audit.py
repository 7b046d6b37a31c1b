import gc
import json
from dataclasses import asdict
from datetime import datetime

import click

from mindreader.archive.auditing import Period, audit_opened
from mindreader.archive.sources import open_logs, read_games
from mindreader.audit import messages
from mindreader.audit.one_seal import check_seal
from mindreader.audit.results import BoxReport, Report
from mindreader.cli.chosen_games import since_option
from mindreader.cli.options import json_option, machine_name
from mindreader.cli.progress import progress_bar
from mindreader.cli.verdict import EXIT_STATUS, keeping_1_for_unfair, say

_COLOURS = {"passed": "green", "failed": "red", "fair": "green", "unfair": "red", "incomplete": "yellow"}


@click.command("audit")
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option("--checks", "-v", "every_check", is_flag=True, help="List every check, even if all have passed.")
@click.option("--game", metavar="[BOOT:]N", help="With --round, show that one seal and how to check it yourself.")
@click.option("--round", "round_number", type=click.IntRange(min=1), metavar="N", help="A round of that game.")
@since_option
@click.option("--whole", is_flag=True, help="Judge the games from before a marked repair too.")
@click.option("--machine", type=machine_name, multiple=True, expose_value=False, help="Replay your FILE.py:CLASS too.")
@json_option
@keeping_1_for_unfair()
def command(
    files: tuple[str, ...],
    every_check: bool,
    game: str | None,
    round_number: int | None,
    as_json: bool,
    since: datetime | None,
    whole: bool,
) -> None:
    """Check that a box played fair.

    Checks the order of the records, every seal, every move by a full replay, the score, the tally, the commutator
    and the machine's luck. A FILE is a log however it was saved, a table or list of result links, or - for standard
    input. With none, the archive is audited.

    \b
    Exit status:
      0  fair        nothing is wrong and nothing is missing
      1  unfair      there is evidence against a box
      3  incomplete  no proof of an offence, but play is missing, unknown or suspicious

    \b
    mindreader audit
    mindreader audit --since 2026-03-01
    mindreader audit monday.log tuesday.log.gz
    mindreader audit box.log --game 3 --round 7
    """
    if (game is None) != (round_number is None):
        raise click.UsageError("Give both --game and --round, to show one seal.")
    if game is not None and since:
        raise click.UsageError("Give --game or --since, not both: name a boot with --game BOOT:N.")
    if game is not None and round_number:
        raise SystemExit(_show_seal(files, game, round_number, as_json))
    gc.set_threshold(50_000)  # by default, a tenth of the time goes on searching rounds' tuples for cycles
    omitted = Period(since.date().isoformat()) if since else None
    with progress_bar() as progress, open_logs(files, progress) as logs:
        report = audit_opened(logs, progress, omitted, whole)
    if as_json:
        say(json.dumps(asdict(report) | ({"omitted": asdict(omitted)} if omitted else {})))
    else:
        _show(report, every_check, str(omitted or ""))
    raise SystemExit(EXIT_STATUS[report.verdict])


def _show(report: Report, every_check: bool, omitted: str) -> None:
    checks = [check for box in report.boxes for check in box.checks]
    verdict = messages.describe_verdict(report.verdict, report.rounds, report.games, checks)
    verdict, *caveats = messages.describe_links(report) if report.links else (verdict,)
    say(verdict, _COLOURS[report.verdict], bold=True)
    for caveat in caveats:
        say(f"  {caveat}")
    for finding in report.findings:
        say(f"  {messages.describe_finding(finding)}")
    for box in (box for box in report.boxes if box.findings or not report.links):  # each link has a box of its own
        if len(report.boxes) > 1:
            say(f"Box {box.box}: {box.verdict}", bold=True)
        for sentence in messages.describe_grounds(box):
            say(f"  {sentence}")
    if omitted:
        say(f"  {omitted}")
    listed = [box for box in report.boxes if every_check or (box.findings and report.verdict != "fair")]
    for box in listed:
        _show_checks(box)
    if listed:
        say(f"\n{verdict}", _COLOURS[report.verdict], bold=True)
    else:
        say("Add --checks for every check, or --game N --round N to check a seal yourself.")


def _show_checks(box: BoxReport) -> None:
    say(f"\nThe checks on box {box.box}", bold=True)
    for check in box.checks:
        status = click.style(f"{messages.describe_status(check):<14}", fg=_COLOURS.get(check.status))
        say(f"  {status}  {messages.CHECKS[check.id][0]:<42}  {messages.describe_effect(check)}".rstrip())
        findings = [finding for finding in box.findings if finding.check == check.id]
        for finding in findings:
            say(f"      {messages.describe_finding(finding)}")
        if check.failures > len(findings):
            say(f"      And {check.failures - len(findings):,} more.")


def _show_seal(files: tuple[str, ...], game: str, number: int, as_json: bool) -> int:
    seal = check_seal(read_games(files, partial=True), game, number)
    verdict = "fair" if seal.matches else "unfair"
    if as_json:
        say(json.dumps(asdict(seal)))
        return EXIT_STATUS[verdict]
    outcome = "matches its seal" if seal.matches else "does NOT match its seal"
    say(f"Round {seal.round} of game {seal.game} {outcome}.", _COLOURS[verdict], bold=True)
    say(f"  Before the press, the box sealed  {seal.commit}")
    say(f"  After it, the box opened          {seal.text}")
    say("                                    (box, boot, game, round, its move, sample and salt)")
    say(f"  That text's SHA-256 starts        {seal.hash}")
    say(f"Check it yourself (on a Mac, put `shasum -a 256` for sha256sum):\n  {seal.command}")
    return EXIT_STATUS[verdict]

import json
from pathlib import Path

import click

from mindreader.box.install import backup
from mindreader.box.install.configuration import as_dict, change_settings, forget, parse_changes
from mindreader.cli.options import json_option, port_option
from mindreader_core.rules import MACHINE, PLAYER, RULES, Rules, rules_of
from mindreader_core.settings import CHOICES, RANGES, Settings
from mindreader_core.store import Store
from mindreader_core.tally import Tally

_MEANINGS = {
    "opponents": "those that the centre button may offer",
    "default": "each visitor's opponent, and so the game",
    "mode": "the way to play",
    "memory": "whether learning outlasts a game",
    "target": "the score that wins at matching pennies",
    "idle": "seconds before a game is abandoned",
    "brightness": "percent of what the supply allows",
    "layout": "how the pixels are wired",
    "supply_ma": "above 250 only with its own supply",
}
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("config")
@port_option
@click.option("--set", "assignments", multiple=True, metavar="NAME=VALUE", help="Change a setting. May be repeated.")
@click.option("--backup", "backup_path", type=_FILE, help="Save the tally to this file.")
@click.option("--restore", "restore_path", type=_FILE, help="Replace the tally with a backup.")
@click.option("--forget", "forgetting", is_flag=True, help="Clear what the machines have carried from earlier games.")
@json_option
def command(
    port: str | None,
    assignments: tuple[str, ...],
    backup_path: Path | None,
    restore_path: Path | None,
    forgetting: bool,
    as_json: bool,
) -> None:
    """Show or change a box's settings, and back up its tally.

    It waits for any game in progress to end, and restarts the box afterwards. A running `log` or exhibit lends its
    port.

    \b
    mindreader config
    mindreader config --set opponents=shannon,ensemble --set target=15
    mindreader config --set default=rps-ensemble
    mindreader config --backup tally.txt
    """
    from mindreader.box.install.repl import visit

    changes = parse_changes(assignments)
    restored = backup.read_backup(restore_path) if restore_path else None
    if backup_path:
        backup.check_destination(backup_path)
    notes = []
    with visit(port) as repl:
        store = Store(repl)
        settings = store.load_settings()
        if changes:
            settings = change_settings(repl, changes)
        if backup_path:
            backup.back_up(repl, backup_path)
            notes.append(f"The tally is saved in {backup_path}.")
        if restored and (kept := backup.restore(repl, restored)):
            notes.append(f"The tally that was replaced is kept in {kept}.")
        if forgetting:
            forget(repl)
            notes.append("The machines' memories are cleared.")
        tally = store.load_tally()
    notes += [f"The box's {name} was {kind} ({why})." for kind, name, why in store.problems]
    if as_json:
        rounds = {name: {"player": score[PLAYER], "machine": score[MACHINE]} for name, score in tally.scores.items()}
        click.echo(json.dumps({"settings": as_dict(settings), "tally": rounds, "notes": notes}, indent=2))
    else:
        played = {settings.rules, *map(rules_of, tally.scores)}
        tallies = [line for rules in RULES.values() if rules in played for line in _tally_table(tally, rules)]
        click.echo("\n".join([*_settings_table(settings), *tallies, *notes]))


def _settings_table(settings: Settings) -> list[str]:
    lines = []
    for name, value in as_dict(settings).items():
        allowed = "{} to {}".format(*RANGES[name]) if name in RANGES else ", ".join(CHOICES.get(name, ()))
        shown = ",".join(value) if name == "opponents" else value
        lines.append(f"{name:<11}{shown:<12} " + click.style(_MEANINGS[name] + (allowed and f": {allowed}"), dim=True))
    offered = ", ".join(settings.offered())
    return [*lines, "", f"It plays {settings.rules.title}, and offers {offered}."]


def _tally_table(tally: Tally, rules: Rules) -> list[str]:
    rows = [(name, score) for name, score in sorted(tally.scores.items()) if rules_of(name) is rules]
    rows.append(("all", [tally.total(PLAYER, rules), tally.total(MACHINE, rules)]))
    heading = f"{'Rounds won at ' + rules.title:<33}{'player':>10}{'machine':>10}"
    return ["", heading, *(f"{name:<33}{score[PLAYER]:>10,}{score[MACHINE]:>10,}" for name, score in rows)]

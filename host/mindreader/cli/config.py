import json
from pathlib import Path

import click

from mindreader.box.install import backup
from mindreader.box.install.configuration import changed, forget, parse_changes, problems_of
from mindreader.box.install.wiring import wiring_table
from mindreader.cli.options import json_option, port_option, set_option
from mindreader_core.rules import MACHINE, PLAYER, RULES, Rules, rules_of
from mindreader_core.settings import CHOICES, LISTS, PINS, RANGES, SETTING_NAMES, Settings
from mindreader_core.store import SETTINGS_FILE, Store
from mindreader_core.tally import Tally

_MEANINGS = {
    "opponents": "those that the centre button may offer",
    "default": "each visitor's opponent, and so the game",
    "mode": "the way to play",
    "memory": "whether learning outlasts a game",
    "target": "the score that wins at matching pennies",
    "idle": "seconds before a game is abandoned",
    "brightness": "percent of what the supply allows",
    "layout": "which lights it has",
    "supply_ma": "above 250 only with its own supply",
    "games": "whether visitors may choose the game",
    "rounds": "the length of every game, with no timeout, or 0",
    "chain": "the parts of a layout of your own, in wiring order",
    "mirrored": "whether left and right are swapped on the lights",
    "colour_order": "the order in which the pixels take their colours",
    "led_pins": "the GPIOs of plain LEDs, from left to right",
}
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("config")
@port_option
@set_option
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
    mindreader config --set layout=ring12 --set pixels_pin=0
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
            settings = changed(settings, changes)
            repl.write(SETTINGS_FILE, settings.encode())
        if backup_path:
            backup.back_up(repl, backup_path)
            notes.append(f"The tally is saved in {backup_path}.")
        if restored and (kept := backup.restore(repl, restored)):
            notes.append(f"The tally that was replaced is kept in {kept}.")
        if forgetting:
            forget(repl)
            notes.append("The machines' memories are cleared.")
        tally = store.load_tally()
    notes += problems_of(store)
    if as_json:
        rounds = {name: {"player": score[PLAYER], "machine": score[MACHINE]} for name, score in tally.scores.items()}
        click.echo(json.dumps({"settings": settings.values(), "tally": rounds, "notes": notes}, indent=2))
    else:
        played = {settings.rules, *map(rules_of, tally.scores)}
        tallies = [line for rules in RULES.values() if rules in played for line in _tally_table(tally, rules)]
        click.echo("\n".join([*_settings_table(settings), *tallies, *notes]))


def _settings_table(settings: Settings) -> list[str]:
    lines = []
    for name in (name for name in SETTING_NAMES if name not in PINS):
        value = getattr(settings, name)
        allowed = "{} to {}".format(*RANGES[name]) if name in RANGES else ", ".join(CHOICES.get(name, ()))
        shown = ",".join(map(str, value)) if name in LISTS else value
        lines.append(f"{name:<16}{shown:<12} " + click.style(_MEANINGS[name] + (allowed and f": {allowed}"), dim=True))
    lines += [f"{name:<16}{str(getattr(settings, name)).lower()}" for name in PINS]
    offered = ", ".join(settings.offered())
    return [*lines, "", *wiring_table(settings), "", f"It plays {settings.rules.title}, and offers {offered}."]


def _tally_table(tally: Tally, rules: Rules) -> list[str]:
    rows = [(name, score) for name, score in sorted(tally.scores.items()) if rules_of(name) is rules]
    rows.append(("all", [tally.total(PLAYER, rules), tally.total(MACHINE, rules)]))
    heading = f"{'Rounds won at ' + rules.title:<33}{'player':>10}{'machine':>10}"
    return ["", heading, *(f"{name:<33}{score[PLAYER]:>10,}{score[MACHINE]:>10,}" for name, score in rows)]

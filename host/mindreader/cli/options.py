"""Options that mean the same in every command that has them."""

from collections.abc import Callable
from functools import reduce

import click

from mindreader.errors import UserError
from mindreader_core.machines import ALL_NAMES, OWN
from mindreader_core.machines.base import Machine
from mindreader_core.rules import RULES, rules_of
from mindreader_core.settings import CHOICES, MODES, RANGES, SettingError, Settings

Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def together(*options: Decorator) -> Decorator:
    """One decorator that adds all these, in this order."""
    return lambda command: reduce(lambda so_far, option: option(so_far), reversed(options), command)


def machine_name(given: str) -> str:
    """An option's type: one of our machines, or a user's own, which is installed until the command ends."""
    if given.lower() in ALL_NAMES:
        return given.lower()
    from mindreader.lab.entrants import installed

    return click.get_current_context().find_root().with_resource(installed(given))


port_option = click.option(
    "--port", metavar="PORT", help="Serial port or pyserial URL. By default, the one Pico that is plugged in."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")
play_option = click.option("--play", type=click.Choice(list(RULES)), help="Only this game.")
layout_option = click.option(
    "--layout", type=click.Choice(CHOICES["layout"]), help="Which lights it has. A new box expects the cabinet's."
)
set_option = click.option(
    "--set", "assignments", multiple=True, metavar="NAME=VALUE", help="Change a setting. May be repeated."
)

# All of these but --label make a virtual box's settings, through `virtual_settings`.
machine_option = click.option(
    "--machine",
    type=machine_name,
    default="shannon",
    show_default=True,
    help=f"The opponent: {', '.join(ALL_NAMES)}, or your own as FILE.py:CLASS. An rps- machine plays "
    "rock-paper-scissors.",
)
virtual_box_options = together(
    click.option(
        "--mode",
        type=click.Choice(MODES),
        default="normal",
        show_default=True,
        help="ritual: call, press centre, then enter your side, as in 1953. glass: see Shannon's memory and learn to "
        "beat it. blind: one game against the machine and one against a coin; say which was which.",
    ),
    click.option(
        "--memory",
        type=click.Choice(CHOICES["memory"]),
        default="fresh",
        show_default=True,
        help="Whether the machine keeps what it learned from game to game.",
    ),
    click.option(
        "--target",
        type=click.IntRange(*RANGES["target"]),
        help="The score that wins at matching pennies.  [default: 25]",
    ),
    click.option(
        "--rounds",
        type=click.IntRange(1, RANGES["rounds"][1]),
        help="Make every game this many rounds, and never time the player out.",
    ),
    click.option(
        "--label", default="", metavar="TEXT", help="A code for the participant or condition, logged with each game."
    ),
)


def virtual_settings(
    machine: str, mode: str, memory: str, target: int | None, rounds: int | None, **more: str
) -> Settings:
    rules = rules_of(machine)
    if rules.rounds and mode != "normal":
        raise UserError(f"{mode} mode is for matching pennies, and {machine} plays {rules.title}: leave out --mode.")
    if (length := rounds or rules.rounds) and target is not None:
        raise UserError(f"This game of {rules.title} is always {length} rounds: leave out --target.")
    if memory == "carried" and machine in OWN and OWN[machine].memory is Machine.memory:
        raise UserError(f"{machine} has no memory to carry: give it memory() and recall(), or leave out --memory.")
    try:
        settings = Settings(
            default=machine, mode=mode, memory=memory, target=target or Settings.target, rounds=rounds or 0, **more
        )
    except SettingError as error:
        raise UserError(f"{error}: leave one of them out.") from error
    if settings.offered()[0] != machine:
        raise UserError(f"{mode} mode cannot be played against {machine}: leave out --machine, or choose another mode.")
    return settings

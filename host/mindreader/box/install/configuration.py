"""Changing what a box has stored: its settings, its tally and its machines' memories."""

from collections.abc import Iterable
from typing import Any

from mindreader.errors import UserError
from mindreader_core.machines import ALL_NAMES, OWN
from mindreader_core.settings import SETTING_NAMES, SettingError, Settings, checked
from mindreader_core.settings_file import parse_value
from mindreader_core.store import Files, Store, memory_file


def parse_changes(assignments: Iterable[str]) -> dict[str, Any]:
    """Reads `name=value` words. A value that no box could have is refused here, before any has been disturbed."""
    changes = {}
    for assignment in assignments:
        name, equals, text = (part.strip().lower() for part in assignment.partition("="))
        if not equals or name not in SETTING_NAMES:
            raise UserError(
                f"'{assignment}' is not a setting: write NAME=VALUE, with one of {', '.join(SETTING_NAMES)}."
            )
        try:
            changes[name] = checked(name, parse_value(name, text))
        except SettingError as error:
            raise _refusal(error) from error
    return changes


def changed(settings: Settings, changes: dict[str, Any]) -> Settings:
    if "chain" in changes:
        changes = {"layout": "custom"} | changes
    try:
        settings = Settings(**settings.values() | changes)
    except SettingError as error:
        raise _refusal(error) from error
    if "target" in changes and (rules := settings.rules).rounds and settings.games == "one":
        raise _refusal(
            f"target is for matching pennies, and {settings.default} plays {rules.title}, whose length is set by rounds"
        )
    return settings


def forget(files: Files) -> None:
    for name in (*ALL_NAMES, *OWN):
        files.remove(memory_file(name))


def problems_of(store: Store) -> list[str]:
    """A sentence for each file or setting that could not be used."""
    return [
        f"The stored setting {subject} was not accepted, so it fell back to its default: {why}."
        if kind == "setting"
        else f"The box's {subject} was {kind} ({why})."
        for kind, subject, why in store.problems
    ]


def _refusal(reason: object) -> UserError:
    return UserError(f"Nothing was changed: {reason}.")

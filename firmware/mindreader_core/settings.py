"""What an owner can choose, and the values that each choice allows."""

import json

from .buttons import CENTRE, LEFT, RIGHT
from .layout import CUSTOM, LAYOUT_NAMES, LEDS, make_layout
from .machines import ALL_NAMES, NAMES, OWN, names_for
from .power import USB_MA
from .rules import PENNIES, RULES, Rules, rules_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# 2 may name a machine of rock-paper-scissors, and 3 any setting. A file has the lowest that holds it.
FORMAT = 3

MODES = ("normal", "ritual", "glass", "blind")
# In the ritual a player can cheat, and the glass box shows its hand: they stay out of the tally and the statistics.
COUNTED_MODES = ("normal", "blind")

BUTTON_PINS = ("left_pin", "right_pin", "centre_pin", "service_pin")  # in the order of the buttons
OUTPUT_PINS = ("player_win_pin", "machine_win_pin")  # and of the contestants
PINS = BUTTON_PINS + ("pixels_pin",) + OUTPUT_PINS
OPTIONAL_PINS = PINS[2:]
_HEADER = tuple(range(23)) + (26, 27, 28)  # every Pico keeps the other four for its power, its LED or its radio
_FREE_PINS = "from 0 to 22 or 26 to 28 (the board keeps the others for itself)"
_LED_COUNTS = (3, 13)  # more could draw over the 50 mA that a Pico's pins may give in all

CHOICES = {
    "default": ALL_NAMES,
    "mode": MODES,
    "memory": ("fresh", "carried"),
    "games": ("one", "both"),
    "layout": LAYOUT_NAMES,
    "mirrored": ("no", "yes"),
    "colour_order": ("grb", "rgb", "brg", "rbg", "gbr", "bgr", "grbw", "rgbw"),
}
RANGES = {
    "target": (1, 50),
    "idle": (5, 300),
    "brightness": (10, 100),
    "supply_ma": (USB_MA, 2000),
    "rounds": (0, 1000),
}
LISTS = ("opponents", "chain", "led_pins")

_FIRST_NAMES = ("opponents", "default", "mode", "memory", "target", "idle", "brightness", "layout", "supply_ma")
_LATER_WIRING = ("chain", "mirrored", "colour_order", "led_pins") + PINS
WIRING = ("layout",) + _LATER_WIRING
SETTING_NAMES = _FIRST_NAMES + ("games", "rounds") + _LATER_WIRING


class SettingError(ValueError):
    """Says which setting is wrong and what it allows. `names` has those that could give way, the best first."""

    def __init__(self, message: str, *names: str) -> None:
        super().__init__(message)
        self.names = names


class Settings:
    """An owner's choices, with these defaults. Raises SettingError for any that the box could not play by.

    The `default` machine decides the game, whose `rules` these are. `lamps` is the layout, worked out, and `buttons`
    has those of a player's that are fitted.
    """

    opponents: tuple[str, ...] = NAMES
    default = "shannon"
    mode = "normal"
    memory = "fresh"
    target = 25
    idle = 30
    brightness = 100
    layout = "cabinet"
    supply_ma = USB_MA
    games = "one"
    rounds = 0  # of every game, in which nobody is then timed out; or 0, for the usual length
    chain: tuple[str, ...] = ()
    mirrored = "no"
    colour_order = "grb"
    led_pins: tuple[int, ...] = (6, 7, 8)
    left_pin = 10
    right_pin = 11
    centre_pin: int | None = 12
    service_pin: int | None = 13
    pixels_pin: int | None = 16
    player_win_pin: int | None = 20
    machine_win_pin: int | None = 21

    def __init__(self, **values: "Any") -> None:
        for name, value in values.items():
            setattr(self, name, checked(name, value))
        if "default" not in values and self.default not in self.opponents:
            self.default = self.opponents[0]
        self.rules = rules_of(self.default)
        self.buttons = (LEFT, RIGHT) if self.centre_pin is None else (LEFT, RIGHT, CENTRE)
        try:
            self.lamps = make_layout(self.layout, self.chain, len(self.led_pins), self.mirrored == "yes")
        except ValueError as error:
            raise SettingError(f"chain {error}", "layout") from None
        self._check_pins()
        self._check_play()

    def values(self, names: tuple[str, ...] = SETTING_NAMES) -> "dict[str, Any]":
        return {name: getattr(self, name) for name in names}

    def pins(self) -> list[tuple[str, int]]:
        """Each pin that is in use, after the setting that names it."""
        unused = "pixels_pin" if self.layout == LEDS else ""
        named = [(name, getattr(self, name)) for name in PINS if name != unused and getattr(self, name) is not None]
        return named + [("led_pins", pin) for pin in self.led_pins if self.layout == LEDS]

    def target_at(self, rules: Rules) -> int:
        """The number of rounds in this game if that is fixed, or else the score that wins."""
        return self.rounds or rules.rounds or self.target

    def offered(self) -> tuple[str, ...]:
        """The opponents that the centre button steps through in this mode, starting from the default."""
        if self.mode == "glass":
            return ("shannon",)
        names = self._rivals(self.rules)
        first = names.index(self.default)
        others = tuple(name for rules in self._games()[1:] for name in self._rivals(rules))
        names = (self.default,) + others + names[first + 1 :] + names[:first]
        if self.mode == "blind":
            return tuple(name for name in names if name != "coin") or ("shannon",)
        return names

    def encode(self) -> bytes:
        """A seed's games follow from this too, so a later setting is left out while it has its default."""
        later = tuple(name for name in SETTING_NAMES[len(_FIRST_NAMES) :] if not has_default(name, getattr(self, name)))
        version = 1 if all(name in NAMES for name in self.opponents + (self.default,)) else 2
        if later or self.layout not in ("cabinet", "desk"):
            version = 3
        members = [f'"format": {version}']
        members += [f'"{name}": {json.dumps(getattr(self, name))}' for name in _FIRST_NAMES + later]
        return ("{" + (",\n " if version == 3 else ", ").join(members) + "}\n").encode()

    def _games(self) -> list[Rules]:
        return [self.rules] + [rules for rules in RULES.values() if rules is not self.rules and self.games == "both"]

    def _rivals(self, rules: Rules) -> tuple[str, ...]:
        """The opponents that play this game. Beyond pennies, a list that has none of a game's rules none out."""
        if self.default in OWN and rules is self.rules:
            return (self.default,)
        listed = tuple(name for name in self.opponents if rules_of(name) is rules)
        return listed if listed or rules is PENNIES else names_for(rules)

    def _check_pins(self) -> None:
        users: dict[int, str] = {}
        for name, pin in self.pins():
            if pin in users:
                raise SettingError(f"{users[pin]} and {name} are both GP{pin}: give each its own", name, users[pin])
            users[pin] = name

    def _check_play(self) -> None:
        default, mode, layout = self.default, self.mode, self.layout
        if default not in self._rivals(self.rules):
            raise SettingError(f"the default, {default}, must be one of the opponents", "default", "opponents")
        two_buttons = CENTRE not in self.buttons
        for rules in self._games():
            name, cause = ("default", f"{default} plays") if rules is self.rules else ("games", "games=both offers")
            if rules is not PENNIES and mode != "normal":
                raise SettingError(f"{mode} mode is for matching pennies, and {cause} {rules.title}", "mode")
            if CENTRE in rules.buttons and (two_buttons or layout == LEDS):
                lack = "centre_pin is none" if two_buttons else "layout leds cannot show it"
                raise SettingError(f"{cause} {rules.title}, but {lack}", name, "opponents")
        if mode == "ritual" and two_buttons:
            raise SettingError("ritual mode needs the centre button, but centre_pin is none", "mode")
        if mode == "glass" and not self.lamps.parts["cells"]:
            which = "this chain" if layout == CUSTOM else f"layout {layout}"
            raise SettingError(f"glass mode needs the eight memory cells, which {which} does not have", "mode")


def has_default(name: str, value: object) -> bool:
    return bool(value == getattr(Settings, name))


def checked(name: str, value: "Any") -> "Any":
    """The value as `Settings` keeps it, if this setting could ever have it."""
    if name not in SETTING_NAMES:
        raise SettingError(f"there is no setting called {name}", name)
    if name in LISTS:
        value = tuple(value) if isinstance(value, (tuple, list)) else (value,)
    if allowed := _unless_allowed(name, value):
        raise SettingError(f"{name} must be {allowed}", name)
    return tuple(each for each in ALL_NAMES if each in value) if name == "opponents" else value


def _unless_allowed(name: str, value: "Any") -> str:
    """What the setting allows, or nothing if it allows this."""
    if name in CHOICES:
        allowed = CHOICES[name] + tuple(OWN if name == "default" else ())
        return "" if value in allowed else "one of " + ", ".join(CHOICES[name])
    if name in RANGES:
        least, most = RANGES[name]
        return "" if type(value) is int and least <= value <= most else f"a whole number from {least} to {most}"
    if name == "opponents":
        return "" if value and all(each in ALL_NAMES for each in value) else "one or more of " + ", ".join(ALL_NAMES)
    if name == "chain":
        return "" if all(type(each) is str for each in value) else "a list of parts, such as left,player5"
    if name == "led_pins":
        fewest, most = _LED_COUNTS
        if not (fewest <= len(value) <= most and all(map(_on_header, value))):
            return f"{fewest} to {most} GPIO numbers, each {_FREE_PINS}"
        shared = len({pin % 16 for pin in value}) < len(value)
        return "different pins, with no two 16 apart, since those share a dimmer" if shared else ""
    if name in OPTIONAL_PINS:
        return "" if value is None or _on_header(value) else f"none, or a GPIO number {_FREE_PINS}"
    return "" if _on_header(value) else f"a GPIO number {_FREE_PINS}"


def _on_header(pin: object) -> bool:
    return type(pin) is int and pin in _HEADER

"""Reading settings as people write them, so that a slip costs only the setting that it is in.

The file is JSON, but an owner may edit it by hand, and a JSON parser gives up everything for one missing quote. So it
is read as words: a setting's name, and then its value.
"""

from .settings import FORMAT, LISTS, OPTIONAL_PINS, SETTING_NAMES, SettingError, Settings, has_default

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LONGEST_FILE = 4096
_PUNCTUATION = "{}[],;\"'\u201c\u201d\ufeff"


def parse_value(name: str, text: str) -> "Any":
    """What was meant by `15`, `GP15`, `none` or `seer, shannon`. Whether the setting allows it is not checked."""
    values = [_meaning(word) for word in _words(text)]
    return values if name in LISTS or len(values) != 1 else values[0]


def decode_settings(data: bytes) -> tuple[Settings, list[tuple[str, str]]]:
    """The settings, and the name of each that was not accepted, with the reason. Raises ValueError if it has none."""
    values = _members(data.decode()) if len(data) <= _LONGEST_FILE else {}
    if not values:
        raise ValueError("it does not hold settings")
    version = values.pop("format", FORMAT)
    if type(version) is int and version > FORMAT:
        raise ValueError(f"its format is {version}, and this firmware reads 1 to {FORMAT}")
    refused: list[tuple[str, str]] = []
    while True:
        try:
            return Settings(**values), refused
        except SettingError as error:
            _give_way(values, error, refused)


def _give_way(values: "dict[str, Any]", error: SettingError, refused: list[tuple[str, str]]) -> None:
    """Takes out one of the settings in error. One that has already fallen back does not cost a second, if it can."""
    for name in error.names:
        if name in OPTIONAL_PINS and name not in values and name in dict(refused):
            values[name] = None
            return
    given = [name for name in error.names if name in values]
    changed = [name for name in given if name not in SETTING_NAMES or not has_default(name, _frozen(values[name]))]
    name = (changed or given)[0]
    del values[name]
    refused.append((name, str(error)))


def _frozen(value: object) -> object:
    return tuple(value) if isinstance(value, list) else value


def _members(text: str) -> "dict[str, Any]":
    words = _words(text.replace(":", " : ").replace("=", " : "))
    texts: dict[str, str] = {}
    name = ""
    for word, following in zip(words, words[1:] + [""]):
        if word != ":" and (following == ":" or word in SETTING_NAMES):
            name, texts[word] = word, ""
        elif name and word != ":":
            texts[name] += " " + word
    return {name: parse_value(name, text) for name, text in texts.items()}


def _words(text: str) -> list[str]:
    for mark in _PUNCTUATION:
        text = text.replace(mark, " ")
    return text.lower().split()


def _meaning(word: str) -> str | int | None:
    digits = word[2:] if word.startswith("gp") else word
    if 0 < len(digits) <= 9 and not digits.strip("0123456789"):
        return int(digits)
    return None if word in ("none", "null") else word

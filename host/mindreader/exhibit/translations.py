"""The display's words: a file for each language, or a curator's own, checked against the English before it is shown."""

import difflib
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from mindreader.errors import UserError
from mindreader.exhibit.toml_file import read_toml
from mindreader_core.rules import RULES

_SHIPPED = Path(__file__).with_name("words")
_FORMAT = "2"
_MOST_LANGUAGES = 6
_AFRESH = "start again from `mindreader exhibit --copy-words FILE`"
_BLANK = re.compile(r"\{([^{}]*)\}")
_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(-[a-z]{4})?(-([a-z]{2}|[0-9]{3}))?", re.IGNORECASE)


def languages() -> list[str]:
    return sorted(path.stem for path in _SHIPPED.glob("*.toml"))


def words_file(choice: str) -> Path:
    """A shipped language's file, or the file of this name."""
    path = _SHIPPED / f"{choice}.toml" if choice in languages() else Path(choice)
    if not path.is_file():
        raise UserError(f"There are no words called {choice}: give {', '.join(languages())} or the path of a file.")
    return path


def load_languages(choices: Iterable[str], warn: Callable[[str], object]) -> list[dict[str, str]]:
    """The words for each language that visitors may choose."""
    offered = [load_words(choice, warn) for choice in choices]
    codes = [words["language.code"].lower() for words in offered]
    if twice := [code for code in codes if codes.count(code) > 1]:
        raise UserError(f"Two of --words are in the language {twice[0]}: give each file its own language.code.")
    if len(offered) > _MOST_LANGUAGES:
        raise UserError(f"The display has room for {_MOST_LANGUAGES} languages: leave some of --words out.")
    return offered


def load_words(choice: str = "en", warn: Callable[[str], object] = lambda note: None) -> dict[str, str]:
    """Every phrase by its dotted key. What the file leaves out is in its language if that is shipped, or in English.

    Format 1 let a phrase be empty or drop a blank, so in such a file these get a warning, and are shown as they are.
    """
    english, path = read_words(words_file("en")), words_file(choice)
    version, given = _read(path)
    if not given:
        raise UserError(f"{path} has no phrases in it: {_AFRESH}.")
    gone = (_SHIPPED / "retired.txt").read_text(encoding="utf-8").splitlines()
    retired = {key for key in given if key in gone or _usual_key(key, english) in gone}
    words = {key: phrase for key, phrase in given.items() if key not in retired}
    for key, phrase in words.items():
        _check_names(path, key, phrase, english)
        if loss := _loss(phrase, english[_usual_key(key, english)]):
            if version != "1":
                raise UserError(f"{path}: {key} {loss}.")
            warn(f"{path}: {key} {loss}.")
    if retired:
        warn(
            f"{path} has phrases that are no longer shown, such as {min(retired)}, and lacks "
            f"{len(english.keys() - words)} that are. `mindreader exhibit --copy-words FILE` lists today's."
        )
    code = words.get("language.code", "en")
    if not _LANGUAGE_CODE.fullmatch(code):
        raise UserError(f"{path}: language.code must be a code such as fr or pt-BR, not {code!r}.")
    language = code.lower().split("-")[0]
    return english | (read_words(words_file(language)) if language in languages() else {}) | words


def copy_words(choice: str, copy: Path) -> None:
    content = words_file(choice).read_bytes()
    try:
        with copy.open("xb") as file:
            file.write(content)
    except FileExistsError as error:
        raise UserError(f"{copy} is already there and may hold someone's edits: choose another name.") from error


def blanks(phrase: str) -> set[str]:
    return set(_BLANK.findall(phrase))


def read_words(path: Path) -> dict[str, str]:
    return _read(path)[1]


def _read(path: Path) -> tuple[str, dict[str, str]]:
    version, words = read_toml(path)
    if version not in ("", "1", _FORMAT):
        raise UserError(f"{path} is not in format 1 or {_FORMAT}: {_AFRESH}.")
    return version, words


def _usual_key(key: str, english: dict[str, str]) -> str:
    """Any phrase may be given again under a game's name, as in rps.prompt.start, to be shown in that game only."""
    game, _, rest = key.partition(".")
    return rest if game in RULES and key not in english else key


def _check_names(path: Path, key: str, phrase: str, english: dict[str, str]) -> None:
    original = english.get(_usual_key(key, english))
    if original is None:
        nearest = difflib.get_close_matches(key[:100], english, n=1, cutoff=0)[0]
        raise UserError(f"{path}: the display has no phrase called {key[:100]}; the nearest is {nearest}.")
    if unknown := blanks(phrase) - blanks(original):
        allowed = ", ".join(f"{{{name}}}" for name in sorted(blanks(original))) or "no braces"
        raise UserError(f"{path}: {key} cannot fill in {{{min(unknown)}}}; it takes {allowed}.")
    if set("{}") & set(_BLANK.sub("", phrase)):
        raise UserError(f"{path}: {key} has a brace without its partner; braces go only around a name.")


def _loss(phrase: str, original: str) -> str | None:
    if not phrase.strip():
        return "is empty; write its words, or take out the line to keep the usual ones"
    if lost := blanks(original) - blanks(phrase):
        return f"has lost {{{min(lost)}}}, which the display fills in; put it back"
    return None

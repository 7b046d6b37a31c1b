"""The words files, as shipped and as a curator saves them."""

import re
from pathlib import Path
from typing import get_args

import pytest

from mindreader.audit.results import COVERAGE_CHECKS
from mindreader.errors import UserError
from mindreader.exhibit.translations import blanks, languages, load_words, read_words, words_file
from mindreader.exhibit.web import PAGE
from mindreader.portrait.luck import Luck
from mindreader.portrait.pennies.measures.habits import Action, Condition
from mindreader_core.machines import NAMES, create
from mindreader_core.settings import MODES
from testkit.command import assert_refused, mindreader

ENGLISH = load_words()
SAMPLE = Path(__file__).parents[1] / "samples" / "words-1.toml"


@pytest.mark.parametrize("language", sorted(set(languages()) - {"en"}))
def test_a_shipped_translation_is_whole_and_marked(language):
    path = words_file(language)
    assert {key: blanks(phrase) for key, phrase in read_words(path).items()} == {
        key: blanks(phrase) for key, phrase in ENGLISH.items()
    }
    assert path.read_text(encoding="utf-8").startswith("# Model-translated")


def test_there_are_words_for_everything_that_can_be_sent():
    keys = {
        *(f"opponents.{name}.{form}" for name in NAMES[:5] for form in ("short", "name", "about")),
        *(f"models.{model}.about" for model, _ in create("ensemble").weights()),
        *(f"audit.doubt.{check}" for check in COVERAGE_CHECKS),
        *(f"invitation.{mode}.title" for mode in MODES),
        *(f"tell.conditions.{condition}" for condition in get_args(Condition)),
        *(f"tell.actions.{action}" for action in get_args(Action)),
        *(f"{card}.{verdict}" for card in ("result", "habit") for verdict in get_args(Luck.__annotations__["verdict"])),
    }
    for script in PAGE.rglob("*.js"):
        keys.update(re.findall(r'(?:say|job)\("([\w.]+)"', script.read_text(encoding="utf-8")))
    assert keys <= set(ENGLISH)


def test_no_phrase_needs_a_course_in_statistics():
    jargon = re.compile(r"commutator|interval|\bbits\b|\becho\b|forecast|±|conmutador|intervalo", re.IGNORECASE)
    assert [phrase for code in languages() for phrase in load_words(code).values() if jargon.search(phrase)] == []


@pytest.mark.parametrize("version", [1, 2])
def test_each_releases_whole_file_loads_and_says_what_it_lacks(version):
    path, warnings = SAMPLE.with_name(f"words-{version}-whole.toml"), []
    old, words = read_words(path), load_words(str(path), warnings.append)
    assert words == ENGLISH | {key: phrase for key, phrase in old.items() if key in ENGLISH}
    assert len(warnings) == 1 and f"lacks {len(ENGLISH.keys() - old)} that are" in warnings[0]
    assert old.keys() - ENGLISH <= set(words_file("en").with_name("retired.txt").read_text().splitlines())


def test_any_phrase_may_be_given_again_for_one_game(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text('[rps]\nafter.player_won = "Champion, {player} to {machine}"')
    assert load_words(str(path)) == ENGLISH | {"rps.after.player_won": "Champion, {player} to {machine}"}


def test_languages_that_a_visitor_could_not_tell_apart_are_refused():
    assert_refused(mindreader("exhibit", "--words", "en", "--words", "en"), "its own language.code")


def test_format_1_may_still_drop_a_blank_or_a_phrase_but_is_told(tmp_path):
    path, warnings = tmp_path / "ours.toml", []
    path.write_text('format = 1\nafter.player_won = "You won"\nwaiting.dateline = ""')
    assert load_words(str(path), warnings.append) == ENGLISH | {"after.player_won": "You won", "waiting.dateline": ""}
    assert ["has lost {machine}" in warnings[0], "is empty" in warnings[1]] == [True, True]


def test_a_no_break_space_is_a_space_around_the_name_and_is_kept_in_the_words(tmp_path):
    (tmp_path / "ours.toml").write_text('format\xa0=\xa0"2"\nnames.L\xa0=\xa0"Gauche\xa0!"', encoding="utf-8")
    assert load_words(str(tmp_path / "ours.toml"))["names.L"] == "Gauche\xa0!"


def test_what_a_spanish_file_lacks_is_spanish():
    assert load_words(str(SAMPLE.with_name("words-2.toml"))) == load_words("es") | {
        "language.code": "es-MX",
        "prompt.play_again": "Juega de nuevo",
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_curators_file_is_read_however_it_was_saved(tmp_path, encoding, ending):
    path = tmp_path / "ours.toml"
    path.write_bytes(SAMPLE.read_text(encoding="utf-8").replace("\n", ending).encode(encoding))
    ours = {"language.code": "fr", "names.L": "À gauche", "after.player_won": "Gagné, {player} à {machine}"}
    assert load_words(str(path)) == ENGLISH | ours


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b'waiting.stroy = "x"', "the nearest is waiting.story"),
        (b'after.player_won = "{joueur}"', "it takes {machine}, {player}"),
        (b'after.player_won = "{player"', "brace"),
        (b'rps.after.player_won = "Won, {player}"', "has lost {machine}"),
        (b'rps.waiting.stroy = "x"', "no phrase called rps.waiting.stroy"),
        (b"waiting.dateline = 1953", "waiting.dateline must be words in quotes"),
        ("\n\nnames.L = “Left”".encode(), "line 3"),
        ('names.L = "À gauche"'.encode("cp1252"), "UTF-8"),
        (b'language.code = "French"', "such as fr"),
        (b"", "no phrases"),
        (b"format = 3", "format 1 or 2"),
        (b'names.L = " "', "names.L is empty"),
        (b'format = 2\nafter.player_won = "Won, {player}"', "has lost {machine}"),
        (b'names.R = "x"\nnames.L = "Left', "not closed (at line 2"),
        (b'names.L = "Left\nnames.R = "x"', "not closed (at line 1"),
        (b'\nnames.L = \'Left\nnames.R = "x"', "opened on line 2"),
        (b'names.L = """\nLeft"""\nwaiting.story = """\nOnce\nnames.R = "x"\n', "opened on line 3"),
        (b'\nwaiting.story = """Once\n\nnames.L = """Left"""', "opened on line 2"),
        (b"a = " + b"[" * 5000, "nested far too deeply"),
        (b"a = " + b"{a = " * 5000, "nested far too deeply"),
        (b"a." * 100_000 + b'a = "x"', "nested far too deeply"),
        (b"a = " + b"9" * 5000, "straight quotes"),
        (b"#" * 300_000, "over 256 KB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_named(tmp_path, content, complaint):
    (tmp_path / "ours.toml").write_bytes(content)
    with pytest.raises(UserError, match=re.escape(complaint)):
        load_words(str(tmp_path / "ours.toml"))


def test_the_words_can_be_copied_but_never_over_a_file(tmp_path):
    copy = tmp_path / "ours.toml"
    assert mindreader("exhibit", "--words", "es", "--copy-words", copy).exit_code == 0
    assert_refused(mindreader("exhibit", "--copy-words", copy), "already there")
    assert load_words(str(copy)) == load_words("es")

import hashlib
import json
import os
import re
import select
import subprocess
import sys
import termios
from contextlib import nullcontext
from pathlib import Path

import pytest
from rich.console import Console

from mindreader.box.virtual import VirtualBox
from mindreader.terminal import session
from mindreader.terminal.keyboard import split_keys
from mindreader.terminal.narrator import PlayNarrator
from mindreader.terminal.picture import draw
from mindreader.terminal.plain import PlainNarrator
from mindreader_core.buttons import LEFT, RIGHT
from mindreader_core.settings import Settings
from mindreader_core.transfer import transfer_line
from testkit.command import assert_refused, mindreader
from testkit.records import decode


def fields(log, kind):
    return [record.fields for record in map(decode, log.read_bytes().splitlines()) if record.kind == kind]


def moves(log):
    return "".join(opened["player"] for opened in fields(log, "open"))


def listener():
    return PlayNarrator(lambda game: "Your score beats 1,000 of the 2,000 earlier games against this machine.")


def screen(box, narrator=None, **options):
    narrator = narrator or listener()
    for line in box.read():
        list(narrator.follow(line))
    console = Console(width=80, force_terminal=True, color_system="truecolor")
    with console.capture() as capture:
        console.print(draw(box, narrator, **options))
    return capture.get()


@pytest.mark.parametrize("mode", ["normal", "ritual", "glass"])
def test_each_piped_letter_is_one_move_across_games_and_the_log_is_fair(tmp_path, mode):
    log = tmp_path / "game.log"
    result = mindreader("play", "--mode", mode, "--log", log, stdin="LRRLL" * 24)
    assert moves(log) == "LRRLL" * 24
    assert result.output.count("you chose") == 120
    audit = json.loads(mindreader("audit", log, "--json").stdout)
    assert (audit["verdict"], audit["rounds"]) == ("fair", 120)


def test_a_game_ends_with_the_short_portrait():
    assert "You switched sides" in mindreader("play", stdin="LR" * 25).output


@pytest.mark.parametrize("typed", [b"l r\r\nr, L\n", b"DFfd", "LRRL\r\n".encode("utf-16"), "LRRL".encode("utf-8-sig")])
def test_moves_are_read_as_people_type_them(tmp_path, typed):
    assert mindreader("play", "--log", tmp_path / "game.log", stdin=typed).exit_code == 0
    assert moves(tmp_path / "game.log") == "LRRL"


def test_the_ensemble_gives_an_account_of_each_model():
    output = mindreader("play", "--machine", "ensemble", stdin="LR" * 10).output
    assert all(f"% {model}: " in output for model in ("shannon", "seer", "oracle", "sequences", "habits"))


def test_a_game_ends_with_a_seal_that_can_be_checked():
    output = mindreader("play", "--target", 2, stdin="LLL").output
    commit, text = re.search(r"sealed as (\w+)\..*\n  printf '(.*)' \| sha256sum", output).groups()
    assert hashlib.sha256(text.encode()).hexdigest()[:32] == commit


def test_the_terminal_answers_a_wrong_key_and_warns_of_the_timeout():
    box, narrator = VirtualBox(Settings(mode="ritual", memory="carried"), seed=1), listener()
    box.press(LEFT)
    box.press(LEFT)
    assert all(words in screen(box, narrator) for words in ("space comes first", "keeps what it learns"))
    box.wait(22_000_000)
    assert "This ends in 8 s" in screen(box, narrator)


@pytest.mark.parametrize(("machine", "typed"), [("ensemble", "LRR"), ("rps-votes", "RPS")])
def test_a_plain_game_tells_only_each_round(machine, typed):
    lines = mindreader("play", "--plain", "--machine", machine, "--rounds", 3, stdin=typed).output.splitlines()
    told = r"Round (\d) of 3\. You: \w+\. Computer: \w+\. (You won the round|You lost the round|The round was a draw)\."
    assert [re.fullmatch(told, line)[1] for line in lines] == ["1", "2", "3"]


def test_a_plain_screen_plays_one_game_and_heeds_only_moves(monkeypatch):
    frames = iter([["v", "n", " ", "left"], ["right"], *[[]] * 3, ["\n", " ", "left"], [], ["q"]])
    box, log, console = VirtualBox(Settings(rounds=2), seed=1), [], Console(width=80, force_terminal=True)
    monkeypatch.setattr(box, "keep_time", lambda: box.wait(1_000_000))
    monkeypatch.setattr(session, "keyboard", lambda: nullcontext(lambda seconds: next(frames)))
    with console.capture() as capture:
        session.TerminalSession(box, log.append, console, PlainNarrator(str)).play_by_keys(False, plain=True)
    assert re.findall(rb"player=(.)", b"".join(log)) == [b"L", b"R"] and box.cabinet.game.number == 1
    assert all(words in capture.get() for words in ("Round 2 of 2", "That was the last round"))
    assert not re.search("shannon|machine|seal", capture.get(), re.IGNORECASE)


def test_a_plain_screen_has_no_other_mode():
    assert_refused(mindreader("play", "--plain", "--mode", "glass", stdin="L"), "leave out --mode")


def test_an_empty_pipe_says_what_was_expected():
    assert "pipe in L and R" in mindreader("play", stdin="").stderr


def test_a_stray_letter_is_named_and_the_log_so_far_is_kept(tmp_path):
    assert_refused(mindreader("play", "--log", tmp_path / "game.log", stdin="LR\nLX"), "'X' on line 2")
    assert moves(tmp_path / "game.log") == "LRL"
    assert fields(tmp_path / "game.log", "end")[0]["result"] == "abandoned"


def test_a_log_is_added_to_and_any_other_file_is_left_alone(tmp_path):
    for _ in range(2):
        mindreader("play", "--log", tmp_path / "game.log", stdin="LR")
    assert moves(tmp_path / "game.log") == "LRLR"
    (tmp_path / "essay.txt").write_text("Dear Claude")
    assert_refused(mindreader("play", "--log", tmp_path / "essay.txt", stdin="L"), "not a plain log")
    assert (tmp_path / "essay.txt").read_text() == "Dear Claude"


def test_carried_memory_lasts_from_one_sitting_to_the_next_until_forgotten(tmp_path):
    log = tmp_path / "game.log"
    for options in ([], [], ["--forget"]):
        output = mindreader("play", "--memory", "carried", *options, "--log", log, stdin="L" * 12).output
        assert ("memories are cleared" in output) == bool(options)
    assert [bool(game["memory"]) for game in fields(log, "game")] == [False, True, False]
    assert mindreader("audit", log).exit_code == 0


def test_a_blind_test_names_no_machine_before_the_answer():
    output = mindreader("play", "--mode", "blind", "--machine", "oracle", "--target", 1, stdin="LLR").output
    before, after = output.split("You named the second game")
    assert "oracle" in after
    assert before.endswith("Correct. " if "(oracle) played the second" in after else "Wrong. ")
    assert not any(word in before for word in ("oracle", "coin", "interval"))


def test_a_mode_that_cannot_have_the_machine_says_so():
    assert_refused(mindreader("play", "--mode", "glass", "--machine", "seer"), "glass mode cannot be played against")


def test_the_screen_is_the_same_whichever_move_is_sealed():
    screens = set()
    for sample in (0, 255):
        box = VirtualBox(seed=1)
        box.press(LEFT, sample)
        narrator = listener()
        screens.add(screen(box, narrator) + re.sub("[0-9a-f]{32}", "", screen(box, narrator, show_seal=True)))
    assert len(screens) == 1


def test_there_is_no_hex_in_play_until_the_seal_is_asked_for():
    box, narrator = VirtualBox(seed=1), listener()
    box.move(0)
    assert [len(re.findall("[0-9a-f]{32}", screen(box, narrator, show_seal=asked))) for asked in (0, 1)] == [0, 2]


def test_a_layouts_own_lamps_are_drawn_or_refused_by_name():
    box = VirtualBox(Settings(layout="ring12"), seed=1)
    box.move(0)
    assert len(re.findall("[●○·]", screen(box, own_lamps=True))) == 12
    assert_refused(mindreader("play", "--layout", "leds", "--machine", "rps-votes"), "leds cannot show it")


@pytest.mark.parametrize(
    "setup",
    [{"default": "ensemble"}, {"default": "rps-ensemble"}, {"mode": "ritual"}, {"mode": "glass"}, {"mode": "blind"}],
    ids=str,
)
def test_every_screen_and_card_fits_80_by_24(setup):
    box, narrator = VirtualBox(Settings(memory="carried", target=50, **setup), seed=1), listener()
    box.send(transfer_line(0, "languages 1"))
    screens = []
    while not box.cabinet.console.card:
        box.move(len(screens) % 3 // 2)
        box.wait(0 if box.state in ("move", "call") else 2_000_000)
        screens.append(screen(box, narrator) if len(screens) % 20 == 0 or box.state != "move" else "")
    for _ in narrator.cards:
        assert narrator.headline in screens[-1]
        box.press(RIGHT)
        screens.append(screen(box, narrator))
    assert all(any(f"[{title}]" in shown for shown in screens) for title in narrator.cards)
    assert max(len(shown.splitlines()) for shown in screens) <= 24


def test_earlier_games_are_remembered_from_sitting_to_sitting(data_folder):
    sample = Path(__file__).parents[1] / "samples" / "terminal-scores-1.txt"
    (data_folder / "terminal-scores.txt").write_bytes(sample.read_bytes() + b"\nscore1 machine=rps-vo")
    assert "beats 1 of the 2 earlier games" in mindreader("play", "--machine", "rps-votes", stdin="RPPSR" * 6).output
    assert "of the 3 earlier games" in mindreader("play", "--machine", "rps-votes", stdin="R" * 30).output
    first, second = (mindreader("play", "--target", 1, "--memory", "carried", stdin="L").output for _ in "12")
    assert "No earlier game" in first and "drew on earlier" not in first
    assert "of the 1 earlier game" in second and "drew on earlier" in second


def test_rock_paper_scissors_ends_with_all_that_the_display_gives(tmp_path):
    log = tmp_path / "game.log"
    first, second = (
        mindreader("play", "--machine", "rps-votes", "--log", log, stdin="R,p S" * 10).output for _ in "12"
    )
    assert moves(log) == "rockpaperscissors" * 20
    for words in ("a score of", "of your 27 moves", "beats your last 29 times in 29", "fair: 30 rounds", "No earlier"):
        assert words in first
    assert "of the 1 earlier game" in second
    assert_refused(mindreader("play", "--machine", "rps-votes", stdin="RL"), "give only R, P and S")


def test_rock_paper_scissors_lights_the_move_that_was_opened_and_never_the_sealed_one():
    for sample, name in ((0, "ROCK"), (128, "PAPER"), (255, "SCISSORS")):
        box, narrator = VirtualBox(Settings(default="rps-votes"), seed=1), listener()
        box.press(LEFT, sample)
        assert "its last move" not in screen(box, narrator)
        box.press(LEFT)
        names, labels = re.findall(".*(?:ROCK|its last move).*", re.sub("\x1b.*?m", "", screen(box, narrator)))
        assert labels.count("its") == 1 and abs(labels.index("last") - names.index(name)) < 4


def test_escape_sequences_are_single_keys():
    assert split_keys("\x1b[DL\x1bOC\x1b[1;5C\x1bOR ") == ["left", "l", "right", "right", "\x1bOR", " "]


def test_keys_in_a_real_terminal_are_moves_and_the_terminal_is_put_back(tmp_path):
    master, slave = os.openpty()
    before = termios.tcgetattr(slave)
    command = [sys.executable, "-m", "mindreader", "play", "--log", tmp_path / "game.log"]
    process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, env={**os.environ, "TERM": "xterm"})
    shown = b""
    try:
        for awaited, keys in (
            (b"Left or right?", b"\x1b[D\x1b[Crxlv"),
            (b"Round 5 is sealed", b"q"),
            (b"left un", b""),
        ):
            while awaited not in shown:
                assert select.select([master], [], [], 60)[0], shown
                shown += os.read(master, 65536)
            os.write(master, keys)
        assert process.wait(60) == 0
    finally:
        process.kill()
    assert moves(tmp_path / "game.log") == "LRRL"
    assert termios.tcgetattr(slave) == before

import base64
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindreader.box import disk
from mindreader.box.disk import FolderFiles, FolderSegments
from mindreader.box.virtual import VirtualBox
from mindreader.logs.journal import JournalReader
from mindreader_core.buttons import CENTRE, LEFT, RIGHT
from mindreader_core.entries import EntryContext, EntryReader, EntryWriter
from mindreader_core.game import Game
from mindreader_core.logbook import Logbook
from mindreader_core.machines import NAMES, create
from mindreader_core.records import REPLAY_REQUEST, encode
from mindreader_core.seal import Salts, commitment
from mindreader_core.settings import MODES, Settings
from mindreader_core.store import Store
from mindreader_core.ticks import SECOND, Clock, Uptime
from mindreader_core.transfer import transfer_line
from testkit.journals import journal_of, lines_in
from testkit.logs import audit, count, play, record

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.setattr(disk.os, "fsync", lambda file: None)
    return FolderFiles(tmp_path)


def context():
    return EntryContext("box", "1-0", 0, Uptime(0, 0), [])


def stored_bytes(files):
    return sum(map(files.segments().size, files.segments().numbers()))


def up_to_the_last_game(lines):
    last = max(at for at, line in enumerate(lines) if record(line).kind in ("end", "answer"))
    return lines[: last + 1]


def test_a_journal_of_format_1_gives_the_lines_that_were_sent():
    sent = (SAMPLES / "journal-1.txt").read_bytes().splitlines()
    assert [line.rstrip() for line in lines_in((SAMPLES / "journal-1.bin").read_bytes())] == sent


@pytest.mark.slow
@given(
    st.lists(st.tuples(st.integers(0, 10**8), st.sampled_from(["status", "future"]), st.text("ab=,: *é", max_size=30)))
)
def test_any_record_is_read_back_as_it_was_written(records):
    writer, now, entries, lines = EntryWriter(context()), Uptime(0, 0), b"", []
    for sequence, (steps, kind, fields) in enumerate(records, 1):
        now = now.after(steps)
        entries += writer.text(now, f"{kind} {fields}")
        lines.append(encode("box", "1-0", sequence, now.text(), f"{kind} {fields}"))
    assert list(iter(EntryReader(context(), entries).read, None)) == lines


def test_a_round_of_rock_paper_scissors_takes_four_bytes_draws_included():
    names, rng = ("rock", "paper", "scissors"), random.Random(1)
    writer, salts, now, score = EntryWriter(context()), Salts(bytes(16)), Uptime(0, 0), [0, 0]
    texts = ["game game=7 play=rps machine=rps-votes rules=1"]
    start, rounds = writer.game(now, texts[0], salts.secret), b""
    for number in range(1, 31):
        machine, player, sample, salt = rng.randrange(3), rng.randrange(3), rng.randrange(256), salts.draw(8).hex()
        commit = commitment("box", "1-0", 7, number, machine, sample, salt, names)
        texts.append(f"seal game=7 round={number} commit={commit}")
        rounds += writer.seal(now, texts[-1], machine, sample)
        if machine != player:
            score[(machine - player) % 3 == 1] += 1
        texts.append(
            f"open game=7 round={number} machine={names[machine]} sample={sample} salt={salt}"
            f" player={names[player]} score={score[0]}-{score[1]}"
        )
        rounds += writer.open(now := now.after(200), texts[-1], player, score)
    assert (len(rounds), sum(score) < 30) == (4 * 30, True)
    read = iter(EntryReader(context(), start + rounds).read, None)
    assert [line[:-10].decode().split(" ", 5)[5] for line in read] == texts


@pytest.mark.parametrize("secret", [b"", bytes(16)])
def test_a_round_that_does_not_follow_from_the_secret_is_logged_as_it_was_given(secret):
    log, game = Logbook("box", "1-0", Clock(0), Settings()), Game("box", "1-0", 1, create("coin"), 5)
    log.game(game, None, 0, secret, 30)
    seal = game.seal(200, "pepper")
    log.sealed(game, seal)
    game.open(seal, LEFT)
    log.opened(game, seal, LEFT)
    _, sealed, opened = map(record, iter(log.next_line, None))
    assert (sealed.fields["commit"], opened.fields["salt"], opened.fields["score"]) == (seal.commit, "pepper", "1-0")


@pytest.mark.parametrize("mode", MODES)
def test_the_journal_has_every_line_up_to_each_boots_last_game(files, mode):
    sent = []
    for boot, name in enumerate(NAMES):
        box = VirtualBox(Settings(mode=mode, default=name, target=3, memory="carried"), seed=boot, files=files)
        box.move(LEFT)
        box.send(REPLAY_REQUEST)
        box.finish()  # abandoned
        sent += up_to_the_last_game(list(dict.fromkeys(play(box, 2))))
        box.move(RIGHT)  # and the power fails
    assert journal_of(files) == sent
    assert audit(sent).verdict == "fair"


def test_a_night_with_no_game_and_a_visitor_who_only_presses_centre_leave_no_gap(files):
    sent = VirtualBox(files=files).read()
    box = VirtualBox(Settings(target=2), files=files)
    for _ in range(700):  # more than fits in RAM
        box.press(CENTRE)
    sent += up_to_the_last_game(play(box))
    assert journal_of(files) == sent


def test_a_memory_that_a_replay_gives_takes_no_room(files):
    sent = play(VirtualBox(Settings(default="oracle", memory="carried", target=5), seed=1, files=files), 10)
    assert journal_of(files) == up_to_the_last_game(sent)
    assert stored_bytes(files) < 10 * len(create("oracle").memory())


def test_a_memory_that_no_replay_gives_leaves_a_gap_and_not_a_false_line(files):
    box = VirtualBox(Settings(default="oracle", memory="carried", target=5), seed=1, files=files)
    sent = play(box)
    Store(files).remember(create("oracle"), f"{box.cabinet.log.boot}:1")
    sent = up_to_the_last_game(sent + play(box))
    assert [record(line).fields["game"] for line in set(sent) ^ set(journal_of(files))] == ["2"]


@pytest.mark.slow
def test_when_it_is_full_the_oldest_games_go_and_the_log_says_how_many(files, tmp_path, monkeypatch):
    (tmp_path / "journal").mkdir()
    (tmp_path / "journal" / "01").write_text("not a segment")
    monkeypatch.setattr(disk, "JOURNAL_BYTES", 130_000)
    sent = []
    for boot in range(60):
        sent += play(VirtualBox(Settings(target=1), seed=boot, files=files), 6)
    kept = journal_of(files)
    dropped = [record(line).fields for line in sent if record(line).kind == "dropped"]
    assert len(dropped) > 1
    assert sum(int(each["games"]) for each in dropped) == int(dropped[-1]["total"]) == 360 - count(kept, "end")
    ends = [line for line in sent if record(line).kind == "end"]
    assert [line for line in kept if record(line).kind == "end"] == ends[-count(kept, "end") :]
    assert audit(kept).verdict == "fair"


def test_no_amount_of_asking_or_restarting_pushes_a_game_out(files, monkeypatch):
    monkeypatch.setattr(disk, "JOURNAL_BYTES", 100_000)
    box = VirtualBox(Settings(target=2), seed=1, files=files)
    box.move(LEFT)
    for _ in range(3000):
        box.cabinet.receive(b"AT+GCAP?\r\n")
    game = up_to_the_last_game(list(dict.fromkeys(play(box))))
    for _ in range(200):
        VirtualBox(files=files)
    assert journal_of(files)[: len(game)] == game
    assert stored_bytes(files) < 2**15


@pytest.mark.parametrize("fault", ["full", "unwritable", "a file for a folder", "rubbish"])
def test_a_journal_that_is_full_or_damaged_stops_no_game_and_spares_the_tally(files, tmp_path, monkeypatch, fault):
    if fault == "full":
        monkeypatch.setattr(disk, "JOURNAL_BYTES", 0)
    elif fault == "unwritable":
        monkeypatch.setattr(FolderSegments, "append", lambda *_: (tmp_path / "absent").read_bytes())
    elif fault == "a file for a folder":
        (tmp_path / "journal").write_text("mine")
    else:
        (tmp_path / "journal").mkdir()
        for name, size in (("1", 0), ("2", 5), ("3", 70_000), ("notes", 9)):
            (tmp_path / "journal" / name).write_bytes(random.Random(1).randbytes(size))
    sent = play(VirtualBox(Settings(target=2), seed=1, files=files), 3)
    notices = [record(line).fields["subject"] for line in sent if record(line).kind == "notice"]
    assert notices == ([] if fault == "rubbish" else ["journal"])
    assert sum(Store(files).load_tally().scores["shannon"]) == count(sent)
    assert (count(sent, "end"), audit(sent).verdict) == (3, "fair")


def test_a_damaged_byte_anywhere_gives_no_line_that_was_not_sent(files, tmp_path):
    sent = {line.rstrip() for line in play(VirtualBox(Settings(target=1), seed=1, files=files), 2)}
    data = (tmp_path / "journal" / "1").read_bytes()
    for at in range(len(data)):
        reader = JournalReader()
        assert set(reader.feed(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])) < sent
        assert not reader.whole


def test_nothing_that_a_host_can_ask_for_has_the_secret_of_a_game_in_play(files, monkeypatch):
    secrets = []
    monkeypatch.setattr("mindreader_core.cabinet.Salts", lambda secret: secrets.append(secret) or Salts(secret))
    box = VirtualBox(Settings(target=3), seed=1, files=files)
    play(box)
    box.move(LEFT)
    for _ in range(200):  # enough statuses to make a waiting box save
        box.send(b"?")
    box.send(transfer_line(1, "read 1 0 99999"))
    heard = box.read()
    assert not [line for line in heard if not line.startswith(b"MR1 ")]
    pending = Salts(secrets[1])
    opened, awaited = pending.draw(8).hex().encode(), pending.draw(8).hex().encode()
    assert (opened in b"".join(heard), awaited in b"".join(heard)) == (True, False)
    assert [secret in files.segments().read(1, 0, 99999) for secret in secrets] == [True, False]

    box.finish()  # only now does it answer
    data = b"".join(base64.b64decode(line.split()[4]) for line in box.read() if b" data " in line)
    assert data == files.segments().read(1, 0, 99999)


@pytest.mark.parametrize(
    "chatter", [b"AT\r\nAT+GCAP\r\n~\x00x\xf0~", b"MJ1 1 list\n", b"MJ1 1 list *00000000\n", bytes(range(64, 256)) * 9]
)
def test_port_chatter_starts_no_transfer_and_spoils_none(files, chatter):
    box = VirtualBox(files=files)
    box.read()
    box.send(chatter)
    assert box.read() == []
    for byte in transfer_line(5, "list"):
        box.send(bytes([byte]))
    assert [line.split()[2] for line in box.read()] == [b"run", b"done"]


@pytest.mark.parametrize("words", ["read 9 0 10", "read 1 -5 -1", f"read 1 {10**20} {10**21}", "read 1 x", "erase 1"])
def test_a_request_that_makes_no_sense_does_no_harm(files, words):
    box = VirtualBox(files=files)
    before = journal_of(files)
    box.read()
    box.send(transfer_line(1, words))
    box.wait(SECOND)
    assert box.read() in ([], [transfer_line(1, "done 0")])
    assert journal_of(files) == before

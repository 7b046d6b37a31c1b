import hashlib
import random

import pytest

from mindreader.box.virtual import VirtualBox
from mindreader_core.buttons import CENTRE, LEFT, RIGHT
from mindreader_core.machines import NAMES
from mindreader_core.rules import MACHINE, PLAYER
from mindreader_core.settings import Settings
from mindreader_core.store import Files, Store
from testkit.records import decode
from testkit.workbench import Workbench


def test_a_whole_visit_from_attract_to_ready_again():
    box = Workbench()
    box.idle(2)
    assert len({tuple(pixels) for _, pixels in box.frames}) > 3

    box.press(RIGHT)
    assert (box.moves(), box.lit("ready"), box.lit("player"), box.lit("machine")) == ("", [0], [], [])
    box.play_out()
    score = box.cabinet.game.score
    assert max(score) == 25 > min(score)
    assert [len(box.lit("player")), len(box.lit("machine")), box.lit("ready")] == [*score, []]
    rounds = ["seal", "open"] * sum(score)
    assert [record.kind for record in box.records()] == ["boot", "status", "game", *rounds, "end"]

    box.idle(3)
    assert box.state == "waiting"
    assert box.fields("status")[-1]["tally"] == "shannon:{}-{}".format(*score)
    assert [record.sequence for record in box.records()] == list(range(1, len(box.records()) + 1))


def test_each_round_is_one_frame_with_the_guess_and_the_score_and_none_comes_between():
    box = Workbench()
    box.press(LEFT)
    assert box.lit("left") == box.lit("right") == []
    for move in [0, 1, 1, 0, 0, 0, 1, 0] * 3:
        frames = len(box.frames)
        box.press(move)
        box.idle(1)
        opened = box.fields("open")[-1]
        assert len(box.frames) == frames + 1
        assert (bool(box.lit("left")), bool(box.lit("right"))) == (opened["machine"] == "L", opened["machine"] == "R")
        assert f"{len(box.lit('player'))}-{len(box.lit('machine'))}" == opened["score"]


def test_a_seal_is_the_hash_that_the_docs_describe():
    box = Workbench()
    box.press(LEFT, RIGHT)
    seal, opened = box.records("seal")[0], box.fields("open")[0]
    text = f"bench {seal.boot} 1 1 {opened['machine']} {opened['sample']} {opened['salt']}"
    assert seal.fields["commit"] == hashlib.sha256(text.encode()).hexdigest()[:32]
    assert len(opened["salt"]) == 16


@pytest.mark.parametrize("machine", NAMES)
def test_changing_a_press_never_changes_that_rounds_move_or_an_earlier_one(machine):
    def guesses(moves):
        box = VirtualBox(Settings(default=machine), seed=3)
        for move in moves:
            box.move(move)
        return [decode(line.rstrip()).fields["machine"] for line in box.read() if b" open " in line]

    moves = [0, 1, 1] * 8
    for changed in range(len(moves)):
        other = [*moves[:changed], 1 - moves[changed], *moves[changed + 1 :]]
        assert guesses(other)[: changed + 1] == guesses(moves)[: changed + 1]


@pytest.mark.slow
def test_the_whole_box_cannot_beat_a_coin():
    box, coin = VirtualBox(seed=1953), random.Random(1953)
    for _ in range(100_000):
        box.move(coin.getrandbits(1))
        box.read()
    box.finish()
    tally = box.cabinet.tally
    assert tally.total(PLAYER) + tally.total(MACHINE) == 100_000
    assert abs(tally.total(MACHINE) - 50_000) < 3 * 158  # three standard deviations


def test_thirty_idle_seconds_abandon_a_game_whose_rounds_still_count():
    box = Workbench()
    box.press(LEFT, LEFT)
    box.idle(29.5)
    assert box.state == "move"
    box.idle(0.6)
    assert box.state == "waiting"
    assert box.fields("end")[0]["result"] == "abandoned"
    assert box.lit("left") == box.lit("right") == []  # the unopened seal is never shown
    assert sum(Store(box.files).load_tally().scores["shannon"]) == 1


def test_the_winner_of_a_round_gets_one_pulse():
    box = Workbench()
    box.press(LEFT)
    box.play_out()
    winners = [MACHINE if fields["machine"] == fields["player"] else PLAYER for fields in box.fields("open")]
    assert [contestant for _, contestant in box.pulses] == [level for winner in winners for level in (winner, None)]
    rises, falls = box.pulses[::2], box.pulses[1::2]
    assert all(60_000 <= fell - rose <= 70_000 for (rose, _), (fell, _) in zip(rises, falls, strict=True))


def test_centre_steps_through_the_opponents_and_each_has_its_tally():
    box = Workbench(opponents=["shannon", "oracle", "coin"], target=1)
    lamps = []
    for _ in range(3):
        box.press(CENTRE)
        lamps += box.lit("opponents")
        box.press(LEFT, LEFT)
        box.idle(12)
    assert [NAMES[lamp] for lamp in lamps] == [fields["machine"] for fields in box.fields("game")]
    assert [NAMES[lamp] for lamp in lamps] == ["oracle", "coin", "shannon"]
    assert {name: sum(score) for name, score in box.cabinet.tally.scores.items()} == dict.fromkeys(
        ["shannon", "oracle", "coin"], 1
    )


def test_the_next_visitor_meets_the_default():
    box = Workbench(default="seer")
    box.press(CENTRE)
    box.idle(29)
    assert box.cabinet.opponent == "oracle"
    box.idle(2)
    assert box.lit("opponents") == [NAMES.index("seer")]


def test_flash_is_not_written_while_a_move_is_awaited():
    states = []

    class Watched(Files):
        def write(self, name, data):
            states.append(box and box.state)

    box = None
    box = Workbench(Watched(), memory="carried", target=3)
    box.press(LEFT)
    box.play_out()
    box.idle(3)
    box.press(CENTRE, LEFT)
    box.idle(31)
    assert states == [None, *["showing"] * 4]


def test_the_tally_and_the_boot_count_outlive_the_power():
    first = Workbench(target=2)
    first.press(LEFT)
    first.play_out()
    second = Workbench(first.files)
    assert second.cabinet.tally.scores == {"shannon": first.cabinet.game.score}
    assert second.records()[0].boot.startswith("2-")

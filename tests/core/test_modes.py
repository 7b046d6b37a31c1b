import pytest

from mindreader.box.install.configuration import forget
from mindreader.box.virtual import VirtualBox
from mindreader.players.advice import advise
from mindreader_core.buttons import CENTRE, LEFT, RIGHT
from mindreader_core.machines.shannon import EMPTY
from mindreader_core.rules import PLAYER
from mindreader_core.settings import Settings
from testkit.workbench import Workbench


def test_in_the_ritual_centre_samples_and_lights_the_lamp_before_the_side_is_entered():
    box = Workbench(mode="ritual", target=1)
    box.press(LEFT, RIGHT)
    assert (box.state, box.records("seal")) == ("call", [])
    called = box.us
    box.press(CENTRE)
    lamp = "L" if box.lit("left") else "R" if box.lit("right") else None
    box.press(RIGHT)
    (opened,) = box.fields("open")
    assert (opened["machine"], opened["player"], int(opened["sample"])) == (lamp, "R", called & 0xFF)
    assert box.fields("game")[0]["mode"] == "ritual"
    assert box.cabinet.tally.scores == {}


def test_the_glass_box_shows_shannons_cells_and_stays_out_of_the_tally():
    box = Workbench(mode="glass", default="ensemble")
    box.press(CENTRE, LEFT)
    machine = box.cabinet.game.machine
    for move in [0, 0, 1, 0, 1, 1, 1, 0] * 2:
        box.press(move)
        assert box.lit("cells") == [at for at in range(8) if machine.cells[at] != EMPTY or at == machine.situation]
    box.play_out()
    assert box.fields("game")[0]["machine"] == "shannon"
    assert box.cabinet.tally.scores == {}


def test_the_lesson_beats_shannons_machine_three_to_one():
    box = VirtualBox(Settings(mode="glass", memory="carried", target=50), seed=4)
    won = rounds = 0
    for _ in range(8000):
        box.make_ready()
        game = box.cabinet.game
        advice, before = advise(game.machine), game.score[PLAYER]
        box.move(advice.side or LEFT)
        if advice.side is not None:
            rounds += 1
            won += game.score[PLAYER] - before
    assert won / rounds == pytest.approx(0.75, abs=0.015)


def test_a_blind_test_hides_its_opponents_until_the_answer():
    box, readers = Workbench(mode="blind", default="oracle", target=1), set()
    for _ in range(8):
        hidden_from = len(box.frames)
        for start in (LEFT, CENTRE):
            box.press(start, LEFT)
            box.idle(2)
        assert box.state == "question"
        assert not any(box.lit("opponents", pixels) for _, pixels in box.frames[hidden_from:])
        box.press(RIGHT, CENTRE)
        answer, blocks = box.fields("answer")[-1], box.fields("game")[-2:]
        reader = int(answer["reader"])
        assert [game["machine"] for game in blocks] == (["oracle", "coin"] if reader == 1 else ["coin", "oracle"])
        assert [answer["first"], answer["second"], answer["answer"]] == [*(game["game"] for game in blocks), "2"]
        assert (bool(box.lit("left")), bool(box.lit("right"))) == (reader == 1, reader == 2)
        readers.add(reader)
        box.idle(12)
    assert readers == {1, 2}


def test_a_blind_test_that_is_left_reveals_nothing():
    box = Workbench(mode="blind")
    box.press(LEFT, LEFT)
    box.idle(31)
    assert (box.state, len(box.records("game")), box.records("answer")) == ("waiting", 1, [])


@pytest.mark.parametrize("machine", ["shannon", "seer", "oracle", "ensemble"])
def test_carried_memory_outlives_the_power_until_it_is_cleared(machine):
    def first_record(files):
        box = Workbench(files, default=machine, memory="carried")
        box.press(LEFT)
        return box.fields("game")[0]

    box = Workbench(default=machine, memory="carried")
    box.press(LEFT)
    box.play_out()
    record = first_record(box.files)
    assert record["memory"] == box.cabinet.game.machine.memory().hex()
    assert record["follows"] == f"{box.records()[0].boot}:1"
    forget(box.files)
    record = first_record(box.files)
    assert (record["memory"], record["follows"]) == ("", "")

"""What the browser is sent gives away neither a pending move nor a blind test's order."""

import json
import re

import pytest

from mindreader_core import cabinet
from mindreader_core.buttons import LEFT, RIGHT
from mindreader_core.machines import NAMES, RPS_NAMES, create
from mindreader_core.machines.base import Guess
from mindreader_core.records import REPLAY_REQUEST
from testkit.logs import record
from testkit.rehearsal import Rehearsal

either_box = pytest.mark.parametrize("virtual", [False, True], ids=["real", "virtual"])


def without_commits(sent):
    return re.sub(r'"seal": "\w+"', "", json.dumps(sent))


@either_box
@pytest.mark.parametrize("machine", NAMES)
def test_boxes_that_differ_only_in_their_sealed_move_send_the_same(tmp_path, monkeypatch, machine, virtual):
    rules, sent, sealed = type(create(machine)), [], []
    honest = rules.guess
    for move, sample in ((LEFT, 0), (RIGHT, 255)):
        show = Rehearsal(default=machine, virtual=virtual, archive=tmp_path / str(move)).wake().play(15)

        def pending(self, given, move=move, show=show):
            in_the_box = self is show.box.cabinet.game.machine
            return Guess(move, 256 * move) if in_the_box else honest(self, given)

        with monkeypatch.context() as patch:
            patch.setattr(rules, "guess", pending)
            show.press(LEFT, sample)
            show.wait(1)
        assert show.scene["game"]["round"] == 17
        sent.append(without_commits(show.sent))
        sealed.append(show.box.cabinet.panel.frame.pixels)
    assert sealed[0] != sealed[1]
    assert sent[0] == sent[1]


@either_box
@pytest.mark.parametrize("machine", NAMES)
def test_no_forecast_is_sent_during_play(machine, virtual):
    """The page is not even told what could be worked out from the history. Think before adding to these names."""
    show = Rehearsal(default=machine, virtual=virtual, memory="carried").wake().finish().wake().play()
    playing = [scene for scene in show.sent if scene["screen"] == "playing"]
    assert len(playing) > 100
    for scene in playing:
        game = scene["game"]
        assert set(game) == {"block", "rounds", "round", "seal", "over", "lamp", "weights", "lesson"}
        assert all(played["number"] <= sum(scene["score"]) for played in game["rounds"])
        assert game["lamp"] is None or game["lamp"] == game["rounds"][-1]["machine"]
        assert scene["cards"] is game["lesson"] is None


@either_box
@pytest.mark.parametrize("machine", RPS_NAMES)
def test_the_same_is_sent_whichever_of_three_moves_is_sealed(tmp_path, machine, virtual):
    sent, sealed = set(), set()
    for sample in (0, 128, 255):
        show = Rehearsal(default=machine, virtual=virtual, archive=tmp_path / str(sample))
        show.press(LEFT, sample)  # round 1, which its sample alone decides
        show.wait(0.5)
        sent.add(without_commits(show.sent))
        sealed.add(tuple(show.box.cabinet.panel.frame.pixels))
    assert (len(sent), len(sealed)) == (1, 3)


def blind_test(tmp_path, monkeypatch, machine, virtual, reader):
    """Both blocks' machines toss the same coins here, so that only the exhibit could tell them apart."""
    show = Rehearsal(mode="blind", default=machine, virtual=virtual, target=12, archive=tmp_path / str(reader))
    entropy = show.box.cabinet._entropy
    show.box.cabinet._entropy = lambda size: bytes([reader - 1]) if size == 1 else entropy(size)

    def tosses_coins(name):
        disguised = create("coin")
        disguised.name = name
        return disguised

    monkeypatch.setattr(cabinet, "create", tosses_coins)
    games = []
    show.tamper = lambda line: games.append(record(line).fields["machine"]) or line if b" game game" in line else line
    show.wake().finish().play(3)
    show.box.send(REPLAY_REQUEST)  # its status has the tally of the first block's machine
    show.finish()
    assert games[reader - 1] == machine
    assert show.scene["screen"] == "question"
    return show


@either_box
@pytest.mark.parametrize("machine", ["shannon", "ensemble"])
def test_a_blind_test_sends_the_same_in_either_order_until_it_is_answered(tmp_path, monkeypatch, machine, virtual):
    shows = [blind_test(tmp_path, monkeypatch, machine, virtual, reader) for reader in (1, 2)]
    assert without_commits(shows[0].sent) == without_commits(shows[1].sent)
    for reader, show in enumerate(shows, 1):
        show.press(RIGHT)
        cards = show.confirm().scene["cards"]
        reveal, result = cards["reveal"], cards["result"]
        assert (result["machine"], reveal["reader"], reveal["answer"]) == (machine, reader, 2)
        assert result["score"] == reveal["scores"][reader - 1]

"""What the display is sent in rock-paper-scissors."""

import json
import re
from random import Random

import pytest

from mindreader import portray_rps, read_games
from mindreader.archive.store import Archive, archive_path
from mindreader.exhibit import presenter
from mindreader_core.buttons import LEFT
from mindreader_core.machines import RPS_NAMES
from testkit.rehearsal import Rehearsal


@pytest.mark.parametrize("virtual", [False, True], ids=["real", "virtual"])
@pytest.mark.parametrize("machine", RPS_NAMES)
def test_the_same_is_sent_whichever_move_is_sealed(tmp_path, monkeypatch, machine, virtual):
    monkeypatch.setattr(presenter, "Random", lambda: Random(0))
    sent, sealed = set(), set()
    for sample in (0, 128, 255):
        show = Rehearsal(default=machine, virtual=virtual, archive=tmp_path / str(sample))
        show.press(LEFT, sample)  # round 1, which its sample alone decides
        show.wait(0.5)
        sent.add(re.sub(r'"commit": "\w+"', "", json.dumps(show.sent)))
        sealed.add(tuple(show.box.cabinet.panel.frame.pixels))
    assert (len(sent), len(sealed)) == (1, 3)


def test_a_real_boxs_lamps_are_painted_as_the_box_has_them():
    def lit(lamps):
        return {part: [bool(pixel) for pixel in pixels] for part, pixels in lamps.items()}

    show = Rehearsal(default="rps-votes").wake()
    for _ in range(29):
        assert lit(show.play(1).sent[-1]["lamps"]) == lit(show.box.lamps())
    assert lit(show.finish().sent[-1]["lamps"]) == lit(show.box.lamps())


def test_the_cards_agree_with_the_report_and_rank_by_wins_less_losses():
    show = Rehearsal(default="rps-ensemble", memory="carried")
    for _ in range(4):
        show.wake().finish()
    cards, games = show.scene["after"], list(read_games())
    portrait = portray_rps(games[-1:])
    assert (cards["result"]["score"], cards["result"]["draws"]) == ([portrait.wins, portrait.losses], portrait.draws)
    assert (cards["forecast"]["hits"], cards["forecast"]["trials"]) == (portrait.forecast.hits, 27)
    assert cards["habit"]["tell"]["matches"] == portrait.tell.matches
    assert (cards["earlier"]["beaten"], cards["earlier"]["games"]) == portray_rps(games).place
    assert cards["audit"]["verdict"] == "fair"
    with Archive(archive_path()) as archive:
        assert (archive.final_scores("shannon").total(), archive.final_scores("rps-ensemble").total()) == (0, 4)

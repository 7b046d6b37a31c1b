"""From a box's records to the scenes that the page draws."""

import json
import subprocess
import sys
from collections import Counter
from itertools import islice
from random import Random
from unittest.mock import ANY

import pytest

from mindreader import portray_rps, read_games
from mindreader.archive.store import Archive, archive_path
from mindreader.box.link import Disconnected, Received
from mindreader.box.virtual import VirtualBox
from mindreader.exhibit import machine_view
from mindreader.exhibit.demonstration import demonstration
from mindreader.stats import wilson
from mindreader_core.buttons import CENTRE, LEFT, RIGHT
from mindreader_core.machines import NAMES, create
from mindreader_core.records import SIDES
from mindreader_core.rules import PENNIES
from testkit.logs import record, rewritten
from testkit.rehearsal import Rehearsal


def screens(sent):
    return {scene["screen"] for scene in sent}


def test_a_visit_from_invitation_to_invitation():
    show = Rehearsal()
    setup = show.scene["setup"]
    assert (show.scene["screen"], setup["tally"], setup["opponent"]) == ("waiting", [0, 0], "shannon")
    show.wake().play()
    score = show.box.cabinet.game.score
    assert (show.scene["screen"], show.scene["score"], show.scene["game"]["over"]) == ("playing", score, True)

    show.wait(59)
    assert show.scene["cards"]["audit"] == {
        "verdict": "fair",
        "doubt": None,
        "seal": {"round": sum(score), "text": ANY, "commit": ANY},
        "claims": {"sealed": "passed", "rules": "passed", "score": "passed", "chance": "too_few"},
        "rounds": sum(score),
        "witnessed": sum(score),
    }
    show.wait(5)
    assert (show.scene["screen"], show.scene["setup"]["tally"]) == ("waiting", score)


def test_a_new_game_cuts_the_cards_short_and_an_abandoned_one_has_none():
    show = Rehearsal().wake().finish().wake().play(3)
    assert show.scene["screen"] == "playing"
    show.wait(31)
    assert show.scene["screen"] == "waiting"


def test_a_one_sided_player_is_forecast_and_told_so():
    show = Rehearsal().wake().play(switching=0)
    assert show.scene["game"]["rounds"][-1]["by"] == "forecast"
    opening = next(scene for scene in show.sent if sum(scene["score"] or ()) == 4)
    assert [played["by"] for played in opening["game"]["rounds"]] == ["commutator"] * 4
    show.wait(3)
    after = show.scene["cards"]
    assert after["measures"]["habit"]["tell"]["action"] == "left"
    assert after["memory"]["cells"][5] == {"situation": "LSL", "holds": "same", "strength": 2}


@pytest.mark.parametrize("machine", NAMES)
def test_the_memory_shown_is_the_boxs_own_even_when_carried(machine):
    show = Rehearsal(default=machine, memory="carried", target=9).wake().finish().wake().finish()
    real = show.box.cabinet.game.machine
    cells = json.loads(json.dumps(machine_view.cells(real), default=vars))
    shown = {"cells": cells, "weights": machine_view.weights(real), "inherited": machine != "coin", "kept": True}
    assert show.scene["cards"]["memory"] == shown
    first = next(scene["cards"]["memory"] for scene in show.sent if scene["cards"])
    assert (first["inherited"], first["kept"]) == (False, True)


def test_the_oracles_cells_are_what_followed_each_three_moves():
    oracle = create("oracle")
    for move in [LEFT, LEFT, RIGHT] * 3:
        oracle.learn(oracle.guess(0), move)
    held = {cell.situation: (cell.holds, cell.strength) for cell in machine_view.cells(oracle) if cell.holds}
    assert held == {"LLR": ("L", 2), "LRL": ("L", 2), "RLL": ("R", 2)}


def test_a_player_is_ranked_among_earlier_games_against_the_same_opponent():
    show, shares = Rehearsal(target=5), []
    for _ in range(8):
        show.wake().finish()
        shares.append(show.scene["score"][0] / sum(show.scene["score"]))
        earlier = show.scene["cards"]["earlier"]
        assert (earlier["games"], earlier["beaten"]) == (len(shares) - 1, sum(share < shares[-1] for share in shares))
        assert sum(earlier["bins"]) == len(shares)
    show.wait(61)
    show.press(CENTRE)
    assert show.wake().finish().scene["cards"]["earlier"]["games"] == 0


def test_the_last_guess_is_lit_for_a_second():
    show = Rehearsal().wake().play(3)
    assert show.scene["game"]["lamp"] == show.scene["game"]["rounds"][-1]["machine"]
    show.wait(1.1)
    assert show.scene["game"]["lamp"] is None


def test_following_the_lesson_wins_three_rounds_in_four():
    show, won = Rehearsal(mode="glass", memory="carried", target=50), Counter()
    for _ in range(8):
        show.wake()
        while not show.scene["game"]["over"]:
            advice, points = show.scene["game"]["lesson"], show.scene["score"][0]
            show.press(SIDES.index(advice["side"] or "L"))
            *before, played = show.scene["game"]["rounds"]
            assert advice["guess"] in (None, played["machine"])
            assert (advice["guess"] is None) == (played["by"] == "commutator")
            if advice["holds"]:
                stayed = played["player"] == before[-1]["player"]
                assert (stayed == (advice["holds"] == "same")) == (advice["step"] == "teach")
            won[show.scene["score"][0] > points] += 1
            assert advice["step"] != "betray" or show.scene["score"][0] > points
        show.wait(3)
    low, high = wilson(won[True], won.total(), 0.999)
    assert 0.6 < low < 0.75 < high


@pytest.mark.parametrize("mode", ["ritual", "glass"])
def test_uncounted_games_have_no_portrait_rank_or_tally(mode):
    show = Rehearsal(mode=mode).wake().finish()
    after = show.scene["cards"]
    assert (after["measures"].get("habit"), after["earlier"], show.scene["setup"]["tally"]) == (None, None, [0, 0])
    assert after["audit"]["verdict"] == "fair"


@pytest.mark.parametrize(("virtual", "sample", "lamp"), [(True, 0, "L"), (True, 255, "R"), (False, 0, None)])
def test_the_ritual_seals_at_the_call_and_a_virtual_box_shows_its_lamp(virtual, sample, lamp):
    show = Rehearsal(mode="ritual", virtual=virtual).wake()
    assert (show.scene["game"]["seal"], show.scene["wait"]["state"]) == (None, "call")
    show.press(CENTRE, sample)
    assert show.scene["game"]["seal"]
    assert (show.scene["game"]["lamp"], show.scene["wait"]["state"]) == (lamp, "move")
    assert lamp in (None, show.play(1).scene["game"]["rounds"][0]["machine"])


def test_an_unanswered_blind_test_reveals_nothing():
    show = Rehearsal(mode="blind", target=3).wake().finish().finish()
    show.wait(31)
    assert show.scene["screen"] == "waiting"
    assert "after" not in screens(show.sent)


def test_the_demonstration_runs_and_is_never_counted():
    show = Rehearsal()
    show.wait(20)
    assert sum(show.scene["demonstration"]["rounds"]) >= 20
    assert show.scene["setup"]["tally"] == [0, 0]
    with Archive(archive_path()) as archive:
        assert {line.kind for line in archive.lines()} == {"boot", "status"}
    shannon, seer = next(islice(demonstration(Random(0), PENNIES), 30_000, None)).rounds
    assert shannon / (shannon + seer) == pytest.approx(0.5466, abs=0.012)


@pytest.mark.parametrize(("idle", "screen"), [(3600, "waiting"), (5, "after")])
def test_a_late_host_does_not_perform_old_games(idle, screen):
    show = Rehearsal()
    for _ in range(2):
        show.box.make_ready()
        while show.box.cabinet.game.winner is None:
            show.box.move(LEFT)
    show.box.wait(idle * 1_000_000)
    show.sent.clear()
    show.start_host()
    assert screens(show.sent) == {"absent", screen}


@pytest.mark.parametrize("mode", ["normal", "ritual", "glass", "blind"])
def test_a_restarted_host_joins_the_game_in_progress(mode):
    show = Rehearsal(mode=mode).wake().finish()
    before = (show if mode == "blind" else show.wake()).play(7).scene
    show.sent.clear()
    show.start_host()
    (joined,) = [scene for scene in show.sent if scene["screen"] != "absent"]
    for scene in (joined, before):
        scene["game"]["lamp"] = scene["setup"]["tally"] = None
    assert joined == before


def test_a_box_that_lost_power_comes_back_waiting():
    show = Rehearsal().wake().play(5)
    show.handle(Disconnected("unplugged", "It has gone."))
    assert (show.scene["screen"], show.scene["absence"]) == ("absent", "unplugged")
    show.box = VirtualBox(seed=99)
    show.connect()
    assert show.scene["screen"] == "waiting"


def test_a_garbled_line_is_asked_for_again():
    show = Rehearsal().wake().play(3)
    garbled = []
    show.tamper = lambda line: line if garbled or b" open " not in line else garbled.append(line) or line[:-9]
    after = show.finish().scene["cards"]
    assert garbled
    assert (after["audit"]["verdict"], after["result"]["score"]) == ("fair", show.box.cabinet.game.score)


def test_a_round_that_never_arrives_makes_the_audit_incomplete():
    show = Rehearsal(target=9)
    show.tamper = lambda line: b"" if b" round=3 machine=" in line else line
    show.wake().play(3).wait(4)
    after = show.finish().scene["cards"]
    assert (after["audit"]["verdict"], after["measures"].get("habit"), after["memory"]) == ("incomplete", None, None)
    assert "passed" not in after["audit"]["claims"].values()
    assert after["result"]["score"] == show.box.cabinet.game.score


def test_the_stamp_says_why_when_it_is_another_game_that_was_not_all_checked():
    show = Rehearsal(target=4)
    show.tamper = lambda line: b"" if b" game=1 round=3 machine=" in line else line
    show.wake().play(3).wait(4)
    audit = show.finish().wake().finish().scene["cards"]["audit"]
    assert (audit["verdict"], audit["doubt"], audit["claims"]["sealed"]) == ("incomplete", "complete", "passed")


def test_a_broken_seal_is_shown_and_said():
    show = Rehearsal(target=3)
    show.tamper = lambda line: rewritten(line, salt="00") if b" round=2 machine=" in line else line
    audit = show.wake().finish().scene["cards"]["audit"]
    assert (audit["verdict"], audit["claims"]["sealed"], audit["seal"]["round"]) == ("unfair", "failed", 2)
    assert any("UNFAIR" in text and "round 2" in text for text in show.said)


def test_a_box_with_older_firmware_is_shown_and_known_for_it():
    show = Rehearsal(target=3)
    show.tamper = lambda line: rewritten(line, buttons=None, offers=None) if b" status " in line else line
    scene = show.wake().finish().scene
    assert (scene["screen"], scene["setup"]["buttons"]) == ("after", 0)


def test_a_language_lasts_for_a_visit_and_outlives_the_host():
    show = Rehearsal(languages=3, target=2)
    show.press(LEFT)
    assert (show.scene["screen"], show.scene["setup"]["language"]) == ("waiting", 1)
    show.hear("language 2")
    show.wake().finish().wake().start_host()
    assert (show.scene["screen"], show.scene["setup"]["language"]) == ("playing", 2)
    show.finish().wait(61)
    assert (show.scene["screen"], show.scene["setup"]["language"]) == ("waiting", 0)
    show.press(LEFT)
    show.wait(31)
    assert show.scene["setup"]["language"] == 0


def test_the_cards_of_rock_paper_scissors_agree_with_the_report_and_rank_by_wins_less_losses():
    show = Rehearsal(default="rps-ensemble", memory="carried")
    for _ in range(4):
        show.wake().finish()
    cards, games = show.scene["cards"], list(read_games())
    portrait, measures = portray_rps(games[-1:]), cards["measures"]
    assert (cards["result"]["score"], cards["result"]["rounds"]) == ([portrait.wins, portrait.losses], 30)
    assert (measures["forecast"]["hits"], measures["forecast"]["trials"]) == (portrait.forecast.hits, 27)
    assert measures["habit"]["tell"]["matches"] == portrait.tell.matches
    assert (cards["earlier"]["beaten"], cards["earlier"]["games"]) == portray_rps(games).place
    assert cards["audit"]["verdict"] == "fair"


def test_the_step_and_the_virtual_box_need_nothing_that_a_browser_lacks():
    lacking = "numpy sqlite3 serial filelock platformdirs starlette threading socket"
    program = f"import sys; sys.modules.update(dict.fromkeys({lacking.split()})); import mindreader.exhibit.display"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_machine_from_a_newer_box_is_still_shown():
    show = Rehearsal(target=3)
    show.tamper = lambda line: rewritten(line, machine="sibyl") if record(line).kind == "game" else line
    after = show.wake().finish().scene["cards"]
    assert (after["result"]["machine"], after["audit"]["verdict"]) == ("unknown", "incomplete")


@pytest.mark.parametrize("mode", ["normal", "glass", "blind"])
def test_nonsense_under_a_good_checksum_never_stops_the_display(mode):
    rng, show = Random(1), Rehearsal(mode=mode, target=3, memory="carried")
    values = [None, "", "0", "1", "2", "-1", "99", "0-0", "3-3", "99-99", "x", "nan", "coin", "player", "9" * 50]

    def spoil(line):
        if rng.random() > 0.15:
            return line
        if rng.random() < 0.1:
            return rewritten(line, uptime=rng.choice(["nan", "inf", "x", "-5", "1e9"]))
        return rewritten(line, **{rng.choice(list(record(line).fields)): rng.choice(values)})

    show.tamper = spoil
    for _ in range(60):
        show.wake().finish()
        show.handle(Received(rng.randbytes(30), show.now))
    show.tamper = bytes
    show.wait(120)
    assert show.wake().play(2).scene["score"] == show.box.cabinet.game.score

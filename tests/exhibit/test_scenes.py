"""From a box's records to the scenes that the page draws."""

from collections import Counter
from itertools import islice
from random import Random
from unittest.mock import ANY

import pytest

from mindreader.archive.store import Archive, archive_path
from mindreader.box.link import Disconnected, Received
from mindreader.box.virtual import VirtualBox
from mindreader.exhibit import machine_view
from mindreader.exhibit.box_state import READING_SECONDS
from mindreader.exhibit.demonstration import demonstration
from mindreader.stats import wilson
from mindreader_core.buttons import CENTRE, LEFT, RIGHT
from mindreader_core.machines import NAMES, create
from mindreader_core.records import SIDES
from testkit.logs import record, rewritten
from testkit.rehearsal import Rehearsal


def screens(sent):
    return {topics["scene"]["screen"] for topics in sent}


def test_a_visit_from_invitation_to_invitation():
    show = Rehearsal()
    assert (show.scene["screen"], show.scene["tally"], show.scene["opponent"]) == ("waiting", [0, 0], "shannon")
    show.wake().play()
    score = show.box.cabinet.game.score
    assert (show.scene["screen"], show.scene["score"], show.scene["game"]["over"]) == ("playing", score, True)

    show.wait(READING_SECONDS - 1)
    result = show.scene["after"]["result"]
    assert (result["low"], result["high"]) == wilson(score[1], sum(score))
    assert show.scene["after"]["audit"] == {
        "verdict": "fair",
        "seal": {"round": sum(score), "text": ANY, "commit": ANY},
        "claims": {"sealed": "passed", "rules": "passed", "score": "passed", "chance": "too_few"},
        "rounds": sum(score),
        "witnessed": sum(score),
    }
    show.wait(5)
    assert (show.scene["screen"], show.scene["tally"]) == ("waiting", score)


def test_a_new_game_cuts_the_cards_short_and_an_abandoned_one_has_none():
    show = Rehearsal().wake().finish().wake().play(3)
    assert show.scene["screen"] == "playing"
    show.wait(31)
    assert show.scene["screen"] == "waiting"


def test_a_one_sided_player_is_forecast_and_told_so():
    show = Rehearsal().wake().play(switching=0)
    assert show.sent[-1]["scene"]["game"]["rounds"][-1]["by"] == "forecast"
    opening = next(topics for topics in show.sent if sum(topics["scene"]["score"] or ()) == 4)
    assert [played["by"] for played in opening["scene"]["game"]["rounds"]] == ["commutator"] * 4
    show.wait(3)
    after = show.scene["after"]
    assert after["portrait"]["tell"]["action"] == "left"
    assert after["memory"]["cells"][5] == {"situation": "LSL", "holds": "same", "strength": 2}


@pytest.mark.parametrize("machine", NAMES)
def test_the_memory_shown_is_the_boxs_own_even_when_carried(machine):
    show = Rehearsal(default=machine, memory="carried", target=9).wake().finish().wake().finish()
    real = show.box.cabinet.game.machine
    shown = {"cells": machine_view.cells(real), "weights": machine_view.weights(real), "carried": True}
    assert show.scene["after"]["memory"] == shown


def test_the_oracles_cells_are_what_followed_each_three_moves():
    oracle = create("oracle")
    for move in [LEFT, LEFT, RIGHT] * 3:
        oracle.learn(oracle.guess(0), move)
    held = {
        cell["situation"]: (cell["holds"], cell["strength"]) for cell in machine_view.cells(oracle) if cell["holds"]
    }
    assert held == {"LLR": ("L", 2), "LRL": ("L", 2), "RLL": ("R", 2)}


def test_a_player_is_ranked_among_earlier_games_against_the_same_opponent():
    show, shares = Rehearsal(target=5), []
    for _ in range(8):
        show.wake().finish()
        shares.append(show.scene["score"][0] / sum(show.scene["score"]))
        earlier = show.scene["after"]["earlier"]
        assert (earlier["games"], earlier["beaten"]) == (len(shares) - 1, sum(share < shares[-1] for share in shares))
        assert sum(earlier["bins"]) == len(shares)
    show.wait(61)
    show.press(CENTRE)
    assert show.wake().finish().scene["after"]["earlier"]["games"] == 0


@pytest.mark.parametrize("mode", ["normal", "glass"])
def test_a_real_boxs_lamps_are_painted_as_the_box_has_them(mode):
    def lit(lamps):
        return {part: [bool(pixel) for pixel in pixels] for part, pixels in lamps.items()}

    show = Rehearsal(mode=mode).wake()
    for _ in range(20):
        dark = {side: [False] * 7 for side in ("left", "right")}
        assert lit(show.play(1).sent[-1]["lamps"]) == lit(show.box.lamps()) | (dark if mode == "glass" else {})
    show.wait(1.1)
    assert lit(show.sent[-1]["lamps"]) == lit(show.box.lamps()) | dark, "the last guess has gone out"
    assert lit(show.finish().sent[-1]["lamps"]) == lit(show.box.lamps())


def test_following_the_lesson_wins_three_rounds_in_four():
    show, won = Rehearsal(mode="glass", memory="carried", target=50), Counter()
    for _ in range(8):
        show.wake()
        while not show.scene["game"]["over"]:
            advice, points = show.scene["game"]["advice"], show.scene["score"][0]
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
    after = show.scene["after"]
    assert (after["portrait"], after["earlier"], show.scene["tally"]) == (None, None, [0, 0])
    assert after["audit"]["verdict"] == "fair"


def test_the_ritual_seals_at_the_call():
    show = Rehearsal(mode="ritual").wake()
    assert show.scene["game"]["seal"] is None
    show.press(CENTRE)
    assert show.scene["game"]["seal"]["round"] == 1


def test_an_unanswered_blind_test_reveals_nothing():
    show = Rehearsal(mode="blind", target=3).wake().finish().finish()
    show.wait(31)
    assert show.scene["screen"] == "waiting"
    assert "after" not in screens(show.sent)


def test_the_demonstration_runs_and_is_never_counted():
    show = Rehearsal()
    show.wait(20)
    assert sum(show.sent[-1]["rematch"]["rounds"]) >= 20
    assert show.scene["tally"] == [0, 0]
    with Archive(archive_path()) as archive:
        assert {line.kind for line in archive.lines()} == {"boot", "status"}
    shannon, seer = next(islice(demonstration(Random(0)), 30_000, None))["rounds"]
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
    joined = [topics["scene"] for topics in show.sent if topics["scene"]["screen"] != "absent"]
    assert [scene | {"tally": None} for scene in joined] == [before | {"tally": None}]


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
    after = show.finish().scene["after"]
    assert garbled
    assert (after["audit"]["verdict"], after["result"]["score"]) == ("fair", show.box.cabinet.game.score)


def test_a_round_that_never_arrives_makes_the_audit_incomplete():
    show = Rehearsal(target=9)
    show.tamper = lambda line: b"" if b" round=3 machine=" in line else line
    show.wake().play(3).wait(4)
    after = show.finish().scene["after"]
    assert (after["audit"]["verdict"], after["portrait"], after["memory"]) == ("incomplete", None, None)
    assert "passed" not in after["audit"]["claims"].values()
    assert after["result"]["score"] == show.box.cabinet.game.score


def test_a_broken_seal_is_shown_and_said():
    show = Rehearsal(target=3)
    show.tamper = lambda line: rewritten(line, salt="00") if b" round=2 machine=" in line else line
    audit = show.wake().finish().scene["after"]["audit"]
    assert (audit["verdict"], audit["claims"]["sealed"], audit["seal"]["round"]) == ("unfair", "failed", 2)
    assert any("UNFAIR" in text and "round 2" in text for text in show.said)


def test_a_box_of_the_first_release_has_its_cards_and_its_question():
    def as_released(line):
        fields = record(line).fields
        if "timeout" in fields:
            return rewritten(line, idle=fields["timeout"], timeout=None)
        return rewritten(line, card=None, state="showing" if fields.get("state") == "question" else fields.get("state"))

    show = Rehearsal(target=3, mode="blind")
    show.tamper = as_released
    assert show.wake().finish().finish().scene["screen"] == "question"
    assert show.scene["listening"]
    show.press(LEFT)
    show.wait(50)
    assert show.scene["screen"] == "after"
    show.wait(15)
    assert show.scene["screen"] == "waiting"


def test_a_machine_from_a_newer_box_is_still_shown():
    show = Rehearsal(target=3)
    show.tamper = lambda line: rewritten(line, machine="sibyl") if record(line).kind == "game" else line
    after = show.wake().finish().scene["after"]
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

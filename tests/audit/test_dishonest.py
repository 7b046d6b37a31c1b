"""Offences that the exact checks catch the first time."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mindreader.audit.messages import describe_finding
from mindreader.box.virtual import VirtualBox
from mindreader.lab.rigged import cheats
from mindreader.lab.rigged.box import HonestBox
from mindreader_core.machines import NAMES
from mindreader_core.settings import Settings
from mindreader_core.store import Files
from testkit.logs import audit, edited, honest_log, reasons, record, renumbered, rewritten, turns_to, where

LOG = honest_log(3)
CARRIED = honest_log(3, memory="carried", target=15)
BLIND = honest_log(2, mode="blind")


def offences(*captures):
    report = audit(*captures)
    assert report.verdict == "unfair"
    assert all(describe_finding(finding) for box in report.boxes for finding in box.findings)
    return reasons(report)


@pytest.mark.parametrize("machine", NAMES)
@pytest.mark.parametrize(
    ("cheat", "reason"),
    [
        (cheats.ChangesItsMove, "seal_broken"),
        (cheats.SealsLate, "unsealed"),
        (cheats.PlaysAnotherRule, "other_move"),
        (cheats.Miscounts, "miscounted"),
        (cheats.SealsAgain, "resealed"),
        (cheats.WalksOut, "abandoned_early"),
    ],
)
def test_caught_at_the_first_offence(cheat, reason, machine):
    box = turns_to(cheat, 2, machine, target=10)
    report = audit(box.play(8))
    first = report.boxes[0].findings[0]
    game, number = box.first_offence
    assert (report.verdict, first.reason, first.game, first.round) == ("unfair", reason, game, number)


@pytest.mark.parametrize("machine", NAMES)
def test_the_box_that_the_cheats_are_made_from_is_fair(machine):
    assert audit(HonestBox(machine).play(3)).verdict == "fair"


def test_two_versions_of_one_line_in_either_order():
    other = [rewritten(LOG[where(LOG, "seal", round=2)], commit="0" * 32)]
    assert offences(LOG, other) == offences(other, LOG) == ["two_versions"]


def test_a_broken_seal_is_found_where_the_host_joined_mid_game():
    at = where(LOG, "open", round=3)
    assert offences(edited(LOG, at, salt="00")[at - 2 :]) == ["seal_broken"]


def test_an_offence_outweighs_a_gap():
    lines = edited(LOG, where(LOG, "open", game=3), salt="00")
    assert offences(lines[:5] + lines[6:]) == ["lines_missing", "seal_broken"]


def without(lines, first, last):
    return renumbered(lines[:first] + lines[last + 1 :])


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (without(LOG, where(LOG, "seal", round=2), where(LOG, "open", round=2)), "round_out_of_turn"),
        (without(LOG, where(LOG, "game", game=2), where(LOG, "end", game=2)), "game_out_of_turn"),
        (without(LOG, where(LOG, "end"), where(LOG, "end")), "never_ended"),
        (without(LOG, where(LOG, "game", game=2), where(LOG, "game", game=2)), "outside_game"),
        (renumbered(LOG[:4] + LOG[3:]), "resealed"),
        (edited(LOG, where(LOG, "game"), target=3), "played_on"),
        (edited(LOG, where(LOG, "game"), target=6), "wrong_result"),
        (edited(LOG, where(LOG, "end"), result="abandoned"), "wrong_result"),
        (edited(LOG, where(LOG, "end"), score="0-5"), "miscounted"),
        (edited(LOG, where(LOG, "open"), sample=256), "malformed"),
        (edited(LOG, len(LOG) - 1, tally="shannon:0-99"), "tally_differs"),
        (edited(CARRIED, where(CARRIED, "game", game=2), memory="00" * 8), "memory_differs"),
        (edited(CARRIED, where(CARRIED, "game", game=2), follows=""), "memory_from_nowhere"),
        (edited(CARRIED, where(CARRIED, "game", game=2), memory="ff"), "memory_impossible"),
        (edited(CARRIED, where(CARRIED, "game", game=3), follows=f"{record(CARRIED[0]).boot}:1"), "memory_skips"),
        (edited(BLIND, where(BLIND, "answer"), reader=3 - int(record(BLIND[-2]).fields["reader"])), "answer_differs"),
        (edited(BLIND, where(BLIND, "answer"), first=2, second=3), "answer_differs"),
        (edited(BLIND, where(BLIND, "answer"), answer=3), "malformed"),
        (renumbered([*BLIND, BLIND[-2]]), "answer_differs"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_box_that_logs_a_lie(lines, reason):
    assert reason in offences(lines)


def test_memory_is_followed_across_a_power_cut():
    files = Files()
    before = honest_log(1, files=files, memory="carried", target=15)
    after = honest_log(1, seed=1, files=files, memory="carried")
    forged = edited(after, where(after, "game"), memory="00" * 8)[: where(after, "game") + 1]
    assert reasons(audit(forged)) == ["no_rounds"]
    assert offences(forged, before) == ["memory_differs"]


@pytest.mark.parametrize(("waited", "verdict"), [(29.984, "fair"), (29.9, "unfair"), (float("nan"), "unfair")])
def test_the_idle_time_is_held_to_a_step_of_the_clock(waited, verdict):
    box = VirtualBox(Settings(), seed=0)
    box.move(0)
    box.finish()
    lines = box.read()
    at = where(lines, "end")
    assert audit(edited(lines, at, uptime=f"{float(record(lines[at - 2]).uptime) + waited:.3f}")).verdict == verdict


def test_walking_out_is_caught_where_the_host_joined_mid_game():
    lines = cheats.WalksOut(target=10).play(10)
    at = where(lines, "end", result="abandoned")
    assert offences(lines[at - 1 : at + 1]) == ["abandoned_early"]


def test_a_box_cannot_excuse_itself_by_declaring_no_patience():
    assert audit(edited(LOG, where(LOG, "game"), idle=0)).verdict == "incomplete"


MIXED = honest_log(2, mode="blind", memory="carried", target=2)
VALUES = st.sampled_from([None, "", "0", "1", "2", "-1", "L", "x", "1-1", "1-2-3", "ff", "9" * 900, "{0}", "end"])


@settings(max_examples=150)
@given(st.integers(0, len(MIXED) - 1), st.data())
def test_no_intact_record_crashes_the_audit(at, data):
    name = data.draw(st.sampled_from([*record(MIXED[at]).fields, "uptime", "as_kind"]))
    report = audit(edited(MIXED, at, **{name: data.draw(VALUES)}))
    assert (report.verdict == "fair") == (not [describe_finding(finding) for finding in report.boxes[0].findings])

"""Whatever happens to an honest box or its log, it is never called unfair, nor damaged unless lines are lost."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mindreader.box.virtual import VirtualBox
from mindreader_core.buttons import CENTRE, LEFT
from mindreader_core.machines import NAMES
from mindreader_core.records import REPLAY_REQUEST
from mindreader_core.settings import MODES, Settings
from mindreader_core.store import Files, memory_file
from mindreader_core.ticks import MS, SECOND
from testkit.logs import (
    audit,
    check,
    count,
    edited,
    honest_log,
    play,
    reasons,
    record,
    renumbered,
    resealed,
    rewritten,
    where,
)

LOG = honest_log(4, memory="carried", mode="blind")
ROUNDS = count(LOG)


@pytest.mark.parametrize("memory", ["fresh", "carried"])
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("machine", NAMES)
def test_every_machine_and_mode_is_fair(machine, mode, memory):
    lines = honest_log(4, default=machine, mode=mode, memory=memory)
    report = audit(lines)
    assert (report.verdict, report.rounds, report.games) == ("fair", count(lines), 4)
    assert check(report, "uniform").count == (count(lines) if mode in ("normal", "blind") else 0)
    assert check(report, "memory").count == (4 if memory == "carried" else 0)
    assert check(report, "blind").count == (2 if mode == "blind" else 0)


def test_a_log_may_stop_anywhere_and_its_unfinished_game_counts():
    for end in range(1, len(LOG)):
        report = audit([*LOG[:end], LOG[end][:-7]])
        assert (reasons(report), report.rounds) == ([] if count(LOG[:end]) else ["no_rounds"], count(LOG[:end]))


def test_a_log_may_start_anywhere():
    for start in range(1, len(LOG)):
        report = audit([LOG[start - 1][9:], *LOG[start:]])
        assert reasons(report) == ([] if count(LOG[start:], "game") else ["no_rounds"])
        assert report.rounds + report.boxes[0].partial_rounds == count(LOG[start:])


@pytest.mark.parametrize("damage", [lambda line: b"", lambda line: line.replace(b"=", b"-", 1), lambda line: line[:50]])
def test_any_line_lost_inside_is_incomplete_and_other_games_still_count(damage):
    for at in range(1, len(LOG) - 1):
        report = audit([*LOG[:at], damage(LOG[at]), *LOG[at + 1 :]])
        assert (report.verdict, reasons(report), report.boxes[0].missing_lines) == ("incomplete", ["lines_missing"], 1)
        assert report.rounds >= ROUNDS - 9


@settings(max_examples=60)
@given(st.lists(st.integers(1, len(LOG) - 1), unique=True, max_size=6), st.integers(0, 30), st.randoms(), st.booleans())
def test_captures_may_overlap_and_come_in_any_order(cuts, overlap, rng, joined):
    edges = [0, *sorted(cuts), len(LOG)]
    captures = [b"".join(LOG[max(0, start - overlap) : end]) for start, end in pairwise(edges)]
    rng.shuffle(captures)
    assert audit(*([b"".join(captures)] if joined else captures)) == audit(LOG)


def test_one_capture_mends_another():
    assert audit(LOG[:10] + LOG[12:], LOG[5:20]) == audit(LOG)


def test_stale_lines_then_a_replay_then_live_lines():
    box = VirtualBox(Settings(target=5), seed=1)
    stale = b"".join(play(box, 5))[-256:]
    box.send(REPLAY_REQUEST)
    lines = box.read() + play(box, 1)
    report = audit([stale, *lines])
    assert (report.verdict, report.games, report.rounds) == ("fair", 3, count(lines))


def test_a_power_cut_at_any_line_with_carried_memory():
    """The memory is saved before the `end` is logged, so the next boot may follow a game whose last lines are lost."""
    files = Files()
    before = honest_log(2, files=files, memory="carried")
    after = honest_log(2, seed=1, files=files, memory="carried")
    for end in range(1, len(before)):
        unlogged = 1 < end <= where(before, "game", game=2)  # the tally then shows a game that the log does not
        assert reasons(audit([*before[:end], before[end][:40], *after])) == ["play_unlogged"] * unlogged
    assert check(audit(after, before), "memory").count == 4


def test_a_power_cut_may_lose_the_game_in_progress():
    files = Files()
    box = VirtualBox(Settings(target=5, memory="carried"), seed=1, files=files)
    before = play(box, 1)
    box.move(LEFT)
    report = audit(before + box.read() + honest_log(1, files=files, memory="carried"))
    assert (report.verdict, check(report, "memory").count) == ("fair", 3)


@pytest.mark.parametrize("mishap", [Files.remove, lambda files, name: files.write(name, b"junk")])
def test_memory_may_be_cleared_or_damaged(mishap):
    files = Files()
    box = VirtualBox(Settings(target=5, memory="carried"), seed=1, files=files)
    lines = play(box, 2)
    mishap(files, memory_file("shannon"))
    assert audit(lines + play(box, 2)).verdict == "fair"


def test_memory_that_could_not_be_saved_follows_an_older_game():
    class FullFlash(Files):
        full = False

        def write(self, name, data):
            if self.full:
                raise OSError(28)
            super().write(name, data)

    files = FullFlash()
    box = VirtualBox(Settings(target=5, memory="carried"), seed=1, files=files)
    lines = play(box, 1)
    files.full = True
    report = audit(lines + play(box, 3))
    assert (report.verdict, check(report, "memory").count) == ("fair", 4)


ACTIONS = st.lists(
    st.one_of(
        st.tuples(st.just("tap"), st.integers(0, CENTRE)),
        st.tuples(st.just("move"), st.integers(0, 1)),
        st.tuples(st.just("wait"), st.sampled_from([20 * MS, 200 * MS, 4900 * MS, 5 * SECOND, 20 * SECOND])),
        st.tuples(st.just("send"), st.just(REPLAY_REQUEST)),
    ),
    min_size=10,
    max_size=60,
)


BOXES = [*({"mode": mode} for mode in MODES), {"games": "both"}, {"centre_pin": None}]


@settings(max_examples=100)
@given(ACTIONS, st.sampled_from(BOXES), st.sampled_from(["fresh", "carried"]))
def test_nothing_that_a_visitor_does_is_held_against_the_box(actions, kind, memory):
    box = VirtualBox(Settings(target=2, idle=5, memory=memory, **kind), seed=0)
    for name, *arguments in actions:
        getattr(box, name)(*arguments)
    box.finish()
    lines = box.read()
    report = audit(lines)
    assert (reasons(report), report.rounds) == ([] if count(lines) else ["no_rounds"], count(set(lines)))


def test_unknown_kinds_and_fields_are_skipped():
    lines = [rewritten(line, colour="red") for line in LOG]
    lines.insert(8, rewritten(LOG[0], as_kind="weather"))
    assert (audit(renumbered(lines)).verdict, audit(renumbered(lines)).rounds) == ("fair", ROUNDS)


@pytest.mark.parametrize("change", [{"machine": "deep"}, {"rules": 99}, {"mode": "duel"}, {"play": "scissors"}])
def test_a_newer_box_is_not_accused_nor_vouched_for(change):
    lines = honest_log(3)
    report = audit(edited(lines, where(lines, "game", game=2), **change))
    assert (report.verdict, reasons(report)) == (
        "incomplete",
        ["unknown_play" if "play" in change else "unknown_rules"],
    )
    assert report.rounds == count(lines) - count(lines[where(lines, "game", game=2) : where(lines, "end", game=2)])


@pytest.mark.parametrize(
    "change", [{"machine": "3", "player": "6"}, {"machine": "R", "player": "R", "score": "0-0"}, {"score": "7"}]
)
def test_a_newer_game_that_is_joined_in_the_middle_is_not_accused(change):
    lines = honest_log(2)
    for at in range(where(lines, "game"), where(lines, "end")):
        if record(lines[at]).kind == "open":
            lines = resealed(lines, at, **change)
    lines = edited(edited(lines, where(lines, "game"), play="dice"), where(lines, "end"), result="draw")
    assert {audit(lines[start:]).verdict for start in range(where(lines, "end"))} == {"incomplete"}

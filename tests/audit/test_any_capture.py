"""Any loss, repetition, reordering or merging of an honest box's lines is never unfair, in files or live."""

import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mindreader.archive.store import archive_path
from mindreader.audit.follower import Follower
from mindreader.lab.rigged.box import HonestBox
from mindreader.live.audit import LiveAudit
from mindreader.live.narrator import LogNarrator
from mindreader_core.settings import Settings
from testkit.experiments.catching import eventful_log
from testkit.logs import audit, honest_log, run

LOGS = [
    eventful_log(Settings(target=3, default="seer", mode="blind", memory="carried"), 8, seed=1),
    eventful_log(Settings(target=4, default="ensemble", memory="carried"), 8, seed=2),
    eventful_log(Settings(target=3, mode="ritual"), 6, seed=3),
]


@st.composite
def captures(draw):
    """Some lossy captures of one log, merged by clocks that do not agree."""
    log, rng = draw(st.sampled_from(LOGS)), draw(st.randoms(use_true_random=True))
    jitter, timed = draw(st.sampled_from([0, 1.5, 10, 1000])), []
    for _ in range(draw(st.integers(1, 3))):
        loss, offset = draw(st.sampled_from([0, 0.02, 0.2, 0.6])), draw(st.sampled_from([0, 1.5, 30, -500]))
        start = draw(st.integers(0, len(log) - 40))
        kept = [at for at in range(start, len(log)) if rng.random() >= loss]
        timed += [(at + offset + jitter * rng.random(), log[at]) for at in kept]
    return [line for _, line in sorted(timed)], log


@pytest.mark.slow
@settings(max_examples=50)
@given(captures())
def test_in_files(capture):
    lines, log = capture
    assert audit(lines).verdict != "unfair"
    assert audit(lines, log) == audit(log)


@pytest.mark.slow
@settings(max_examples=25)
@given(captures(), st.sampled_from([0, 0.1, 3]), st.integers(0, 200))
def test_live_with_a_restart_of_the_host(tmp_path_factory, capture, step, restart):
    path, (lines, log), narrator = tmp_path_factory.mktemp("live") / "archive.sqlite", capture, LogNarrator()
    for part in (lines[:restart], lines[restart:] + log[-30:]):
        with LiveAudit(path) as live:
            for number, line in enumerate(part):
                list(narrator.on(live.feed(line, number * step)))
            list(narrator.on(live.tick(1e6)))
    assert narrator.verdict != "unfair"
    assert run("audit", path).exit_code in (0, 3)


def test_a_seal_that_a_file_has_after_its_opening():
    log = honest_log(2)
    assert audit(log[:5] + log[6:7] + log[5:]).verdict == "fair"


def test_what_an_older_archive_holds_about_order_is_not_evidence():
    run("import", "-", stdin=b"".join(honest_log(2)))
    with closing(sqlite3.connect(archive_path())) as db, db:
        db.execute("UPDATE lines SET overtaken = 1 WHERE kind = 'seal'")
    assert run("audit").exit_code == 0


def test_a_game_is_not_accused_when_another_boots_line_comes_in_the_middle_of_it():
    first, other, follower = HonestBox(target=5).play(1), HonestBox(boot=2).read(), Follower()
    updates = [follower.feed(line) for line in first[:8] + other + first[8:]] + [follower.tick(60)]
    assert [finding for update in updates for finding in update.findings if finding.accuses] == []

"""Killing `mindreader log` while a box floods it, and checking the archive each time."""

import json
import os
import select
import sqlite3
import subprocess
import sys
import time
import tty
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from mindreader.archive.auditing import audit_opened
from mindreader.archive.running import RunningAudit
from mindreader.archive.store import Archive
from mindreader.lab.rigged.box import HonestBox
from testkit.records import decode


class Outcome(NamedTuple):
    archived: int
    verdict: str
    rounds: int


def kill_repeatedly(kills: int, folder: Path) -> Outcome:
    rng = Random(0)
    box = HonestBox(target=5)
    lines: list[bytes] = []
    path = folder / "archive.sqlite"
    kept = 0
    for _ in range(kills):
        while len(lines) < kept + 300:
            lines += box.play(1)
        # As after a replay request, the box starts well before the last line that was kept.
        noisy = (rng.randbytes(40) * (rng.random() < 0.05) + line for line in lines[max(0, kept - 50) :])
        shown = _run_and_kill(folder, b"".join(noisy), rng.randrange(30, 80), rng.random() / 200)
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        with Archive(path) as archive:
            stored = list(archive.lines())
        assert len(stored) >= kept, "committed lines were lost"
        kept = len(stored)
        assert [line.text + b"\r\n" for line in stored] == lines[:kept], "a line is missing, doubled or altered"
        openings = [decode(line.text).fields for line in stored if line.kind == "open"]
        opened = {(fields["game"], fields["round"]) for fields in openings}
        assert shown <= opened, "a round was shown and not kept"
    with Archive(path) as archive:
        report = audit_opened(archive)
        assert RunningAudit(archive, box.name).to_the_end() == report.boxes[0], "the checkpoint is not of these lines"
        return Outcome(archive.count(), report.verdict, report.rounds)


def _run_and_kill(folder: Path, flood: bytes, rounds: int, delay: float) -> set[tuple[str, str]]:
    """The game and round of each round that the logger printed."""
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    os.set_blocking(ours, False)
    command = [sys.executable, "-m", "mindreader", "log", "--json", "--port", os.ttyname(theirs)]
    output = b""
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"MINDREADER_DATA": str(folder)}) as logger:
        assert logger.stdout
        try:
            assert select.select([ours], [], [], 60)[0], "the logger never asked for a replay"
            while output.count(b'"event": "round"') < rounds:
                readable, writable, _ = select.select([logger.stdout], [ours] if flood else [], [], 60)
                assert logger.poll() is None and (readable or writable), "the logger stopped by itself"
                output += os.read(logger.stdout.fileno(), 1 << 16) if readable else b""
                with suppress(BlockingIOError):
                    flood = flood[os.write(ours, flood) :]
            time.sleep(delay)
        finally:
            logger.kill()
        output += logger.stdout.read()
    os.close(ours)
    os.close(theirs)
    events = map(json.loads, output.split(b"\n")[:-1])
    return {(str(event["game"]), str(event["round"])) for event in events if event["event"] == "round"}

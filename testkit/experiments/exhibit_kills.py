"""Killing `mindreader exhibit` as a round comes in."""

import time
from pathlib import Path
from random import Random

from playwright.sync_api import Page

from mindreader.archive.store import Archive
from mindreader.box.virtual import VirtualBox
from testkit.gallery import Installation, until_shown


def kill_repeatedly(page: Page, folder: Path, kills: int) -> int:
    """Says how many rounds were played, all of which reached both the page and the archive."""
    rng, box = Random(0), VirtualBox(seed=0)
    with Installation(folder, box) as exhibit:
        page.goto(exhibit.address)
        until_shown(page, "waiting")
        for _ in range(kills):
            exhibit.move(rng.getrandbits(1))
            time.sleep(rng.random() / 500)  # about as long as the lines take to be archived
            exhibit.kill()
            until_shown(page, "offline")
            box.move(rng.getrandbits(1))  # the box plays on
            box.make_ready()
            exhibit.unsent()
            exhibit.start()
            until_shown(page, "playing", exhibit.score)
    with Archive(folder / "archive.sqlite") as archive:
        kept = [line.text for line in archive.lines() if line.kind != "status"]
    assert kept == [line.rstrip() for line in exhibit.lines if b" status " not in line], "a line is lost or doubled"
    return sum(b" open " in line for line in kept)

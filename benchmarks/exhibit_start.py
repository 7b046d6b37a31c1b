"""On a year's archive: from starting `mindreader exhibit` to its invitation on screen, and from a game to its cards."""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page

from benchmarks.archive_year import fill
from benchmarks.audit_speed import YEAR
from mindreader.box.virtual import VirtualBox
from testkit.gallery import Installation, kiosk, until_shown

STARTS = 5


def drop_from_cache(path: Path) -> None:
    """As after a night without power."""
    if hasattr(os, "posix_fadvise"):
        with path.open("rb") as file:
            os.fsync(file.fileno())
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def start_and_play(page: Page, folder: Path, seed: int) -> None:
    drop_from_cache(folder / "archive.sqlite")
    began = time.perf_counter()
    with Installation(folder, VirtualBox(seed=seed)) as exhibit:
        page.goto(exhibit.address)
        until_shown(page, "waiting")
        started = time.perf_counter() - began
        while max(exhibit.score) < exhibit.box.cabinet.settings.target:
            exhibit.move(0)
        until_shown(page, "playing", exhibit.score)
        exhibit.box.wait_out_result()
        began = time.perf_counter()
        exhibit.send()
        until_shown(page, "after")
        shown = time.perf_counter() - began
        print(f"Started in {started:.1f} s. Cards in {shown:.2f} s:", page.text_content(".standing"), flush=True)


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        fill(folder / "archive.sqlite", YEAR)
        print(f"An archive of {YEAR:,} rounds, {(folder / 'archive.sqlite').stat().st_size / 1e6:.0f} MB.")
        with kiosk() as page:
            for seed in range(STARTS):
                start_and_play(page, folder, seed)


if __name__ == "__main__":
    main()

"""Remakes docs/images/usage.png, from two made-up boxes of which one has fallen silent."""

import os
import shutil
from datetime import date, datetime, time, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from mindreader.archive.store import Archive, archive_path
from testkit.command import mindreader
from testkit.museum import Museum
from testkit.tools import CHECKOUT


def write_page(path: Path) -> None:
    """Fills the user's archive with six weeks, closed on Mondays."""
    today, crowd = datetime.combine(date.today(), time()), Random(1)
    hall, foyer = Museum("e66038b7134a2c2f"), Museum("e6614c311b7a2f35", seed=1)
    with Archive(archive_path()) as archive, archive.writing():
        for ago in range(41, 0, -1):
            day = today - timedelta(ago)
            for box in (hall, foyer) if ago > 16 else (hall,):
                if day.weekday():
                    archive.add(box.day(day, crowd.randint(25, 45) + 25 * (day.weekday() > 4)))
        archive.add_heartbeats([(hall.box, int(datetime.now().timestamp()))])
    mindreader("usage", "--output", path, "--name", f"{hall.box}=Hall 2", "--name", f"{foyer.box}=Foyer")


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["MINDREADER_DATA"] = folder
        write_page(path := Path(folder, "usage.html"))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 928, "height": 720})
        page.goto(path.as_uri())
        page.screenshot(path=CHECKOUT / "docs/images/usage.png")


if __name__ == "__main__":
    main()

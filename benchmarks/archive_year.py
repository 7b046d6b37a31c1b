"""The live audit on a year's archive: how soon it is ready, how long a line takes, and whether it grows."""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.audit_speed import YEAR, museum_days
from mindreader.archive.store import Archive
from mindreader.archive.upkeep import rebuild
from mindreader.lab.rigged.box import HonestBox
from mindreader.live.audit import LiveAudit
from mindreader.logs.lines import Scanner
from testkit.experiments.logger_growth import objects_after


def fill(path: Path, rounds: int) -> None:
    with Archive(path) as archive:
        for day in museum_days("shannon", rounds):
            with archive.writing():
                archive.add(Scanner().scan(day))
        rebuild(archive, archive.boxes()[0])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "archive.sqlite")
        fill(path, YEAR)
        lines = HonestBox(boot=1000).play(20)
        began = time.perf_counter()
        with LiveAudit(path) as live:
            games = live.final_scores("shannon", 25).total()
            live.feed(lines[0])
            live.tick()
            assert live.caught_up
            ready = time.perf_counter() - began
            print(f"{games:,} games in {path.stat().st_size / 1e6:.0f} MB: ready in {ready * 1000:.0f} ms.", flush=True)

            times = []
            for line in lines[1:]:
                began = time.perf_counter()
                live.feed(line)
                times.append((time.perf_counter() - began) * 1000)
            print(
                f"A line is archived and audited in {statistics.quantiles(times, n=20)[-1]:.1f} ms (95th percentile)."
            )

            box = HonestBox(target=1, boot=1001)
            before, after = objects_after(live, box, 1000), objects_after(live, box, 10_000)
            print(f"Over 10,000 short games, memory went from {before:,} blocks to {after:,}.")


if __name__ == "__main__":
    main()

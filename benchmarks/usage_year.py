"""`mindreader usage` on a year's archive, at 120 games a day. Or give it an archive of your own."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from mindreader.archive.store import Archive
from testkit.museum import Museum


def fill(path: Path, games_a_day: int) -> Path:
    with Archive(path) as archive:
        for day in Museum().year(games_a_day):
            with archive.writing():
                archive.add(day)
    return path


def measure(archive: Path, folder: str) -> str:
    began = time.perf_counter()
    command = [sys.executable, "-m", "mindreader", "usage", "--json", str(archive.resolve())]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=folder) as process:
        assert process.stdout
        total = json.load(process.stdout)["plays"]["pennies"]["total"]
        spent = os.wait4(process.pid, 0)[2]
    size = f"{total['games']:,} | {total['rounds']:,} | {archive.stat().st_size / 1e6:,.0f}"
    return f"| {size} | {time.perf_counter() - began:.1f} | {spent.ru_utime + spent.ru_stime:.1f} |"


def main() -> None:
    print("| Games | Rounds | MB | Seconds | CPU seconds |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        made = (fill(Path(folder, f"{games}.sqlite"), games) for games in (120,))
        for archive in [Path(name) for name in sys.argv[1:]] or made:
            print(measure(archive, folder), flush=True)


if __name__ == "__main__":
    main()

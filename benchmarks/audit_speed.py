"""`mindreader audit` on a museum's year, and on a tenth of it: rounds a second of CPU time, and memory.

Name another checkout, such as an earlier release's, to audit the same logs with it side by side.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from mindreader.lab.rigged.box import HonestBox

YEAR = 1_600_000
_GAMES_A_DAY = 100


def museum_days(machine: str, rounds: int) -> Iterator[bytes]:
    """One box's log, a day at a time, until it has so many rounds."""
    box = HonestBox(machine, games_a_day=_GAMES_A_DAY)
    while rounds > 0:
        log = b"".join(box.play(_GAMES_A_DAY))
        rounds -= log.count(b" open ")
        yield log


def measure(path: Path, checkout: Path | None = None) -> tuple[int, float, float]:
    """The rounds verified, the CPU seconds and the peak megabytes."""
    folders = {"PYTHONPATH": f"{checkout / 'host'}{os.pathsep}{checkout / 'firmware'}"} if checkout else {}
    command = [sys.executable, "-m", "mindreader", "audit", "--json", str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | folders) as audit:
        assert audit.stdout
        report = json.load(audit.stdout)
        usage = os.wait4(audit.pid, 0)[2]
    assert report["verdict"] == "fair"
    return (
        report["rounds"],
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3),
    )


def main() -> None:
    other = Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else None
    print("| Machine | Rounds | CPU seconds | Rounds a second | Peak MB | Other's seconds |\n|---|---|---|---|---|---|")
    for machine, least in (("shannon", YEAR // 10), ("ensemble", YEAR // 20), ("shannon", YEAR)):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "museum.log")
            with path.open("wb") as file:
                file.writelines(museum_days(machine, least))
            rounds, seconds, megabytes = measure(path)
            others = f"{measure(path, other)[1]:.1f}" if other and machine == "shannon" else ""
        print(
            f"| {machine} | {rounds:,} | {seconds:.1f} | {rounds / seconds:,.0f} | {megabytes:.0f} | {others} |",
            flush=True,
        )


if __name__ == "__main__":
    main()

"""The CPU time of one game's portrait, and the time and memory of `report` and `export` on a museum's year."""

import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.audit_speed import YEAR, museum_days
from mindreader.archive.sources import copy_lines
from mindreader.archive.store import Archive
from mindreader.logs.lines import Scanner
from mindreader.players.pennies import create_player
from mindreader.portrait.pennies import portray
from testkit.experiments.portraits import play_game


def slowest_portrait(machine: str) -> float:
    """In seconds, among 100 games of the greatest length."""
    rng = Random(1)
    times: list[float] = []
    while len(times) < 100:
        game = play_game(create_player("coin", rng), machine, 25, rng)
        if len(game.rounds) == 49:
            start = time.process_time()
            portray([game])
            times.append(time.process_time() - start)
    return max(times)


def fill_archive(folder: Path, rounds: int) -> None:
    with Archive(folder / "archive.sqlite") as archive:
        for day in museum_days("shannon", rounds):
            copy_lines(Scanner().scan(day), archive)


def cost(folder: Path, *arguments: str) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of a command, on the archive in `folder`."""
    environment = os.environ | {"MINDREADER_DATA": str(folder)}
    command = [sys.executable, "-m", "mindreader", *arguments]
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"mindreader {arguments[0]} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    for machine in ("shannon", "ensemble"):
        print(f"One game of 49 rounds against {machine}: {1000 * slowest_portrait(machine):.1f} ms at most")
    for rounds in (YEAR // 10, YEAR):
        with TemporaryDirectory() as folder:
            fill_archive(Path(folder), rounds)
            for name in ("report", "export"):
                seconds, megabytes = cost(Path(folder), name)
                print(f"{name} of {rounds:,} rounds: {seconds:.1f} s, {megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    main()

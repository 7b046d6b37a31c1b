"""The CPU time of one game's portrait, and the time and memory of `report` and `export`: a study, and a month."""

import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.audit_speed import YEAR, museum_days
from mindreader.archive.store import Archive
from mindreader.exhibit.site.visit import Choices, SiteBox, TextFiles
from mindreader.logs.lines import Scanner
from mindreader.logs.result_link import write_link
from mindreader.players.pennies import PLAYERS
from mindreader.portrait.pennies import portray
from testkit.experiments.portraits import play_game


def slowest_portrait(machine: str) -> float:
    """In seconds, among 100 games of the greatest length."""
    rng = Random(1)
    times: list[float] = []
    while len(times) < 100:
        game = play_game(PLAYERS["coin"](rng), machine, 25, rng)
        if len(game.rounds) == 49:
            start = time.process_time()
            portray([game])
            times.append(time.process_time() - start)
    return max(times)


def fill_archive(folder: Path, rounds: int) -> None:
    with Archive(folder / "archive.sqlite") as archive:
        for day in museum_days("shannon", rounds):
            with archive.writing():
                archive.add(Scanner().scan(day))


def cost(folder: Path, *arguments: str) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of a command, on the archive in `folder`."""
    environment = os.environ | {"MINDREADER_DATA": str(folder)}
    command = [sys.executable, "-m", "mindreader", *arguments]
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"mindreader {arguments[0]} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def write_study(path: Path, people: int) -> None:
    rng = Random(people)
    rows = (f"p{number},{''.join(rng.choices('HT', k=150))}\n" for number in range(people))
    path.write_text("name,tosses\n" + "".join(rows))


def write_links(path: Path, people: int) -> None:
    """As a form saves them."""
    rows = ["Timestamp,Name,Condition,Result link"]
    for number in range(people):
        box = SiteBox(Choices("ensemble", "normal", rounds=150), TextFiles({}), seed=number)
        for move in Random(number).choices((0, 1), k=150):
            box.move(move)
        link = f"https://example.org/play/#{write_link(box.read(), box.secrets)}"
        rows.append(f"1/12/2026 10:00:11,p{number},{'AB'[number % 2]},{link}")
    path.write_text("\n".join(rows))


def main() -> None:
    for machine in ("shannon", "ensemble"):
        print(f"One game of 49 rounds against {machine}: {1000 * slowest_portrait(machine):.1f} ms at most")
    with TemporaryDirectory() as name:
        folder = Path(name)
        fill_archive(folder, YEAR // 10)
        jobs = {f"{command} of {YEAR // 10:,} rounds": [command] for command in ("report", "export")}
        for people in (300, 3000):
            write_study(folder / f"{people}.csv", people)
            jobs[f"report of {people:,} people of 150 rounds"] = ["report", f"{people}.csv"]
            write_links(folder / f"{people}-links.csv", people)
            jobs[f"the same, from {people:,} result links"] = ["report", f"{people}-links.csv"]
        for job, arguments in jobs.items():
            seconds, megabytes = cost(folder, *arguments)
            print(f"{job}: {seconds:.1f} s, {megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    main()

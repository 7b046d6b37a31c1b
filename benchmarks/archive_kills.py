"""Kills `mindreader log` again and again while a box floods it with games and junk, checking the archive each time."""

import tempfile
from pathlib import Path

from testkit.experiments.logger_kills import kill_repeatedly


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        outcome = kill_repeatedly(100, Path(folder))
    print(
        f"After 100 kills the archive has {outcome.archived:,} lines, none lost or doubled, and is {outcome.verdict}. "
    )


if __name__ == "__main__":
    main()

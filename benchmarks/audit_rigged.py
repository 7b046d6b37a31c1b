"""How many games it takes the whole audit to stop calling fair a box that cheats only where it counts.

Name machines to try those in place of shannon.
"""

import sys
from statistics import median

from mindreader.lab.rigged.cheats import CHEATS
from testkit.experiments.catching import games_to_doubt

RUNS = 100
GAMES = 300


def main() -> None:
    print(f"| Cheat | Machine | Median games | Most | Not fair within {GAMES} |\n|---|---|---|---|---|")
    for name in ("match-point", "restarts", "rewrites-tally", *list(CHEATS)[list(CHEATS).index("calls-it-ritual") :]):
        for machine in sys.argv[1:] or ["shannon"]:
            runs = [games_to_doubt(CHEATS[name], machine, seed, GAMES) for seed in range(RUNS)]
            games, caught = [games for games, *_ in runs], sum(verdict != "fair" for _, verdict, _ in runs)
            print(f"| `{name}` | `{machine}` | {median(games):.0f} | {max(games)} | {caught} of {RUNS} |", flush=True)


if __name__ == "__main__":
    main()

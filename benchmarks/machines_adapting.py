"""How well the ensemble reads loops, and how soon its leading model changes after the player does."""

from random import Random
from statistics import fmean, median

from mindreader.lab.evaluation import evaluate
from mindreader.text import aligned
from testkit.experiments.adapting import rounds_to_new_leader

GAMES = 500
CHANGES = (
    ("loop", "win-stay"),
    ("loop", "switcher"),
    ("loop", "one-sided"),
    ("switcher", "loop"),
    ("win-stay", "loop"),
)


def main() -> None:
    loops = evaluate("ensemble", "loop", games=4 * GAMES)[0].scores["ensemble"]
    print(f"Against {4 * GAMES:,} random loops of 12 it wins {loops.rate:.1%} of 100 rounds ({loops.span()}).")
    rng = Random(0)
    table = [["change", "games", "median rounds", "within 30"]]
    for before, after in CHANGES:
        delays = [rounds_to_new_leader(before, after, rng) for _ in range(GAMES)]
        prompt = fmean(delay <= 30 for delay in delays)
        table.append([f"{before} to {after}", str(GAMES), f"{median(delays):.0f}", f"{prompt:.1%}"])
    print(aligned(table))


if __name__ == "__main__":
    main()

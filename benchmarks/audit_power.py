"""How many coin rounds it takes to catch the boxes that only statistics can: from new, and after an honest year.

Their rounds go straight to the audit's tests of chance; the tests show that their logs get there too.
"""

import argparse

from mindreader.lab.rigged import cheats
from testkit.experiments.catching import LIMIT, coin_rounds_to_catch, honest_evidence

YEAR = 1_600_000

# The coin machine is the hardest case: every other also gives the audit forecast rounds, which are not counted here.
CHEATS = (cheats.StuckCommutator, cheats.DropsLosses, cheats.BiasedCommutator, cheats.Peeks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--machine", default="coin")
    options = parser.parse_args()
    year = honest_evidence(YEAR)
    assert not year.ledger.findings
    print(f"| Box | Honest rounds first | Median | 99th percentile | Caught within {LIMIT:,} |\n|---|---|---|---|---|")
    for cheat in CHEATS:
        for past in (None, year):
            needed = sorted(coin_rounds_to_catch(cheat(options.machine, seed), past) for seed in range(options.runs))
            median, late = needed[len(needed) // 2], needed[-(-len(needed) * 99 // 100) - 1]
            caught = sum(rounds <= LIMIT for rounds in needed)
            row = f"{YEAR if past else 0:,} | {median:,} | {late:,} | {caught:,} of {options.runs:,}"
            print(f"| {cheat.__name__} | {row} |", flush=True)


if __name__ == "__main__":
    main()

"""How often an honest box is not called fair."""

from collections.abc import Iterable
from random import Random

from mindreader.lab.rigged.box import GAMES_A_DAY
from testkit.experiments.catching import LIMIT, ImperfectTimer, InAMuseum, any_settings, eventful_log, honest_evidence
from testkit.logs import audit, reasons

LOGS = 1000


def count_alarms(what: str, logs: Iterable[list[bytes]]) -> None:
    audited = alarms = rounds = 0
    for audited, report in enumerate(map(audit, logs), 1):
        alarms, rounds = alarms + (report.verdict != "fair"), rounds + report.rounds
        if report.verdict != "fair":
            print(f"Seed {audited - 1} is {report.verdict}: {', '.join(reasons(report))}.", flush=True)
    print(f"{what}: {alarms} of {audited:,} logs ({rounds:,} rounds).", flush=True)


def main() -> None:
    logs = (eventful_log(any_settings(Random(seed)), 10, seed, upheavals=True) for seed in range(LOGS))
    count_alarms("The firmware, 10 games", logs)
    boxes = (InAMuseum("shannon", seed, games_a_day=GAMES_A_DAY) for seed in range(LOGS // 10))
    count_alarms("The stand-in, 300 games", (box.play(300) for box in boxes))
    boxes = (InAMuseum("rps-ensemble", seed, games_a_day=GAMES_A_DAY) for seed in range(LOGS // 10))
    count_alarms("The stand-in, 150 games of rock-paper-scissors", (box.play(150) for box in boxes))
    runs = LOGS // 5
    alarms = sum(bool(honest_evidence(LIMIT, ImperfectTimer("coin", seed)).ledger.findings) for seed in range(runs))
    print(f"A 51:49 commutator, tests of chance alone: {alarms} of {runs:,} runs of {LIMIT:,} rounds.")


if __name__ == "__main__":
    main()

"""What each machine costs in time and heap on the emulated RP2040, and in time on this computer."""

import time
from random import Random

from mindreader.box.install.firmware import firmware_files
from mindreader.text import aligned
from mindreader_core.machines import create
from mindreader_core.rules import rules_of
from testkit.emulated_pico import EmulatedPico
from testkit.tools import pico_image
from testkit.unix_port import SCRIPTS

HOST_ROUNDS = 10_000


def host_microseconds(name: str) -> float:
    rng = Random(0)
    machine, moves = create(name), rng.choices(range(len(rules_of(name).moves)), k=HOST_ROUNDS)
    start = time.process_time()
    for sample, move in zip(rng.randbytes(HOST_ROUNDS), moves, strict=True):
        machine.learn(machine.guess(sample), move)
    return (time.process_time() - start) / HOST_ROUNDS * 1e6


def main() -> None:
    pico = EmulatedPico(pico_image(), firmware_files() | {"main.py": (SCRIPTS / "machine_costs.py").read_bytes()})
    pico.run_until(b"done", limit_ms=10_000)
    table = [["machine", "chip: load", "create", "learn and seal", "code", "state", "host: a round"]]
    for _, name, *figures in (line.split() for line in pico.output.decode().splitlines() if line.startswith("cost")):
        times = [f"{int(microseconds) / 1000:.1f} ms" for microseconds in figures[:3]]
        heaps = [f"{int(size) / 1024:.1f} KB" for size in figures[3:]]
        table.append([name, *times, *heaps, f"{host_microseconds(name):.0f} µs"])
    print(aligned(table))


if __name__ == "__main__":
    main()

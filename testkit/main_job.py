"""What a builder does first, on an emulated Pico: `flash`, a whole game on the pins, `log` and `audit`."""

import json
import random
import select
import signal
from itertools import pairwise

from mindreader_core.buttons import LEFT
from mindreader_core.layout import CABINET
from mindreader_core.power import USB_MA, frame_ma
from mindreader_core.rules import rules_of
from mindreader_core.settings import Settings
from mindreader_core.store import decode_tally
from testkit.command import mindreader
from testkit.serial_bridge import SerialBridge

# In nanoseconds, from the current WS2812B datasheet. MicroPython takes a moment to fetch each byte, which stretches the
# low before it. That does no harm, so far short of the low that latches a frame.
_WIDTHS = {"0 high": (220, 380), "0 low": (580, 1000), "1 high": (580, 1000), "1 low": (580, 1000)}
_WIDTHS["low between bytes"] = (580, 1300)
_LATCH = 280_000
_GUESS_LAMPS = {"L": [7, 0], "R": [0, 7], "rock": [7, 0], "paper": [7, 7], "scissors": [0, 7]}


def check_pixel_widths(pulses):
    """Holds the pulses of whole frames on the pixels' wire to the datasheet. Gives each width's least and most."""
    seen = {name: [] for name in _WIDTHS}
    for count, ((rose, high_ms), (next_rose, _)) in enumerate(pairwise(pulses), 1):
        high, low = round(high_ms * 1e6), round((next_rose - rose - high_ms) * 1e6)
        bit = int(high > 480)
        seen[f"{bit} high"].append(high)
        if count % 24 or low < _LATCH:
            seen[f"{bit} low" if count % 8 else "low between bytes"].append(low)
    widths = {name: (min(each), max(each)) for name, each in seen.items()}
    assert all(least <= widths[name][0] and widths[name][1] <= most for name, (least, most) in _WIDTHS.items()), widths
    return widths


def flash_play_log_and_audit(pico, environment=None):
    """Checks each step, and gives the audit's JSON. The archive in $MINDREADER_DATA must be empty."""
    with SerialBridge(pico, environment) as bridge:
        assert "installed and verified" in bridge.command("flash")
        return play_log_and_audit(pico, bridge, "shannon")


def play_log_and_audit(pico, bridge, machine):
    """The same from a box that is starting, with this machine as its default. Nothing else may be in the archive."""
    pulses = [pico.watch_pulses(number) for number in (Settings.player_win_pin, Settings.machine_win_pin)]
    pico.boot()
    statuses, logger = len(pico.records("status")), bridge.start("log")
    try:
        bridge.run_while(lambda: len(pico.records("status")) == statuses, check_every_ms=10)  # until it asks to resend
        moves, score = _play(pico, bridge, rules_of(machine))
        bridge.run(1000)
        logger.send_signal(signal.SIGINT)
    finally:
        shown = bridge.finish(logger, limit_s=20)

    assert [opened["player"] for opened in pico.fields("open")] == moves
    assert [len(each) for each in pulses] == score
    assert max(frame_ma(pixels) for _, pixels in pico.frames) <= USB_MA
    assert decode_tally(pico.files()["data/tally.txt"]).scores == {machine: score}
    assert "fair" in shown
    audit = mindreader("audit", "--json")
    found = json.loads(audit.stdout)
    assert (audit.exit_code, found["verdict"], found["rounds"]) == (0, "fair", len(moves))
    return found


def play_beside_config_and_collect(pico, bridge):
    """From a box that is starting: a game with no logger, which a plain `config` must wait for and the journal keep."""
    pico.boot()
    ended = _games_ended(pico)
    for _ in range(2):
        pico.press(LEFT, rest_ms=300)
    config = bridge.start("config")
    bridge.run_while(lambda: not select.select([config.stdout], [], [], 0)[0], check_every_ms=10)
    while _games_ended(pico) == ended:
        assert config.poll() is None, config.stdout.read()
        pico.press(LEFT)
        bridge.run()
    shown = bridge.finish(config)
    assert (config.returncode, shown.count("Waiting for the game")) == (0, 1), shown
    assert pico.fields("end")[-1]["result"] != "abandoned"

    pico.boot()
    assert "Recovered 1 game" in bridge.command("log", "--collect")
    found = json.loads(mindreader("audit", "--json").stdout)
    assert (found["verdict"], found["games"]) == ("fair", ended + 1)
    return found


def _games_ended(pico):
    return len({(record.boot, record.sequence) for record in pico.records("end")})


def _play(pico, bridge, rules):
    """Makes each move in turn to the end of a game, with bouncing buttons, and checks the panel after each round."""
    rng, moves, over = random.Random(1953), [], False
    pico.press(LEFT, rest_ms=300)
    assert pico.lit(CABINET, "ready") == [0]
    while not over:
        bridge.run()
        move, frames = len(moves) % len(rules.moves), len(pico.frames)
        moves.append(rules.moves[move])
        contact = pico.press(rules.buttons[move], bounce=[rng.uniform(0.05, 0.7) for _ in range(4)])
        pico.run_until(f" round={len(moves)} machine=".encode())
        opened = pico.fields("open")[-1]
        score = [int(points) for points in opened["score"].split("-")]
        over = len(moves) == rules.rounds if rules.rounds else int(pico.fields("game")[-1]["target"]) in score
        assert [pico.lit(CABINET, part) for part in ("player", "machine")] == [list(range(min(n, 25))) for n in score]
        assert [len(pico.lit(CABINET, side)) for side in ("left", "right")] == _GUESS_LAMPS[opened["machine"]]
        assert 0 < pico.frames[frames][0] - contact < 10
        assert len(pico.frames) == frames + 1 or over
    pico.run_until(b" end game=")
    assert len(pico.frames) == frames + 2  # the second shows the winner
    return moves, score

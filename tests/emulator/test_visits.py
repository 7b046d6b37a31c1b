"""Every mode on the chip's own pins and pixels, for visitors who keep pressing, read slowly, and walk away."""

import pytest

from mindreader.box.install.firmware import firmware_files
from mindreader_core.buttons import CENTRE, LEFT, RIGHT, SERVICE
from mindreader_core.layout import CABINET
from mindreader_core.settings import Settings
from mindreader_core.transfer import transfer_line
from testkit.hurry import HURRY, press_until
from testkit.logs import audit

pytestmark = pytest.mark.slow


def restart(pico, **settings):
    """Stop the firmware and run it again from the REPL: a real boot would spend half a minute on its imports."""
    pico.send(b"\x03")
    pico.run(200)
    write = f"f = open('data/settings.json', 'wb'); f.write({Settings(**settings).encode()!r}); f.close()"
    pico.send(f"{write}; supervise()\r".encode())
    pico.boot()
    pico.send(transfer_line(0, "languages 1"))


def six_seconds(pico):
    pico.press(SERVICE, hold_ms=5, rest_ms=40)


def last(pico, kind):
    return pico.fields(kind)[-1]


def play_out(pico):
    while pico.records()[-1].kind != "end":
        press_until(pico, LEFT, b" seal ", b" end ")


def keep_pressing(pico, until):
    """The box comes to the state `until`, and stays in it through presses both quick and slow."""
    press_until(pico, SERVICE, f" state={until} ".encode())
    logged = len(pico.records())
    for press in range(6):
        six_seconds(pico) if press == 3 else pico.press((LEFT, RIGHT)[press % 2], hold_ms=5, rest_ms=60)
    assert {(each.kind, each.fields["state"]) for each in pico.records()[logged:]} == {("status", until)}
    assert pico.lit(CABINET, "ready") == [0]


def walk_away(pico):
    """With an idle time of 15 s: a red lamp, and then the invitation."""
    for _ in range(2):
        six_seconds(pico)
    assert pico.frames[-1][1][CABINET.parts["ready"][0]] >> 16
    press_until(pico, SERVICE, b" state=waiting ")


def hold(pico, button):
    pico.set_button(button, True)
    pico.run(60)
    six_seconds(pico)
    pico.set_button(button, False)
    pico.run(200)


def visit_a_normal_box(pico):
    pico.send(transfer_line(0, "languages 1"))
    press_until(pico, LEFT, b" seal ")
    play_out(pico)
    keep_pressing(pico, until="waiting")
    assert pico.lit(CABINET, "cells")
    for card in (1, 2):
        press_until(pico, RIGHT, b" card=%d" % card)
    hold(pico, CENTRE)
    assert "card" not in last(pico, "status")

    press_until(pico, CENTRE, b"opponent=coin")
    press_until(pico, LEFT, b" seal ")
    play_out(pico)
    for _ in range(7):
        six_seconds(pico)
    press_until(pico, CENTRE, b" seal ")
    assert [game["machine"] for game in pico.fields("game")] == ["shannon", "coin", "coin"]
    walk_away(pico)
    assert (last(pico, "status")["opponent"], pico.lit(CABINET, "opponents")) == ("shannon", [0])


def visit_the_ritual(pico):
    press_until(pico, LEFT, b" game ")
    press_until(pico, LEFT, b"hint=wrong")
    press_until(pico, CENTRE, b" seal ")
    lamp = "L" if pico.lit(CABINET, "left") else "R" if pico.lit(CABINET, "right") else None
    play_out(pico)
    assert last(pico, "open")["machine"] == lamp
    keep_pressing(pico, until="waiting")
    hold(pico, LEFT)
    assert last(pico, "game")["game"] == "2"
    walk_away(pico)


def visit_the_glass_box(pico):
    for _ in range(2):
        press_until(pico, LEFT, b" seal ")
        assert not pico.lit(CABINET, "cells")
    press_until(pico, RIGHT, b" seal ")
    first, second = (each["machine"] == each["player"] for each in pico.fields("open")[-2:])
    assert pico.lit(CABINET, "cells") == [4 * first + 2 + second]
    play_out(pico)
    keep_pressing(pico, until="waiting")
    press_until(pico, CENTRE, b" seal ")
    hold(pico, CENTRE)
    assert last(pico, "end")["by"] == "hold"


def visit_a_blind_test(pico):
    press_until(pico, CENTRE, b"opponent=ensemble")
    for start, then in ((LEFT, "next"), (CENTRE, "question")):
        press_until(pico, start, b" seal ")
        assert not pico.lit(CABINET, "opponents")
        play_out(pico)
        keep_pressing(pico, until=then)
    assert not pico.lit(CABINET, "player") + pico.lit(CABINET, "machine")
    press_until(pico, RIGHT, b"choice=2")
    press_until(pico, CENTRE, b"answer=2")
    pico.run(40)
    assert pico.lit(CABINET, "opponents") == [3]
    keep_pressing(pico, until="waiting")


def test_visits_in_every_mode(flashed):
    pico = flashed({"main.py": HURRY + firmware_files()["main.py"]}, opponents=["shannon", "coin"], target=3, idle=15)
    pico.boot()
    visit_a_normal_box(pico)
    tally = pico.files()["data/tally.txt"]
    restart(pico, mode="ritual", memory="carried", default="ensemble", target=1, idle=15)
    visit_the_ritual(pico)
    ritual = pico.records("game")[-1]
    restart(pico, mode="glass", target=3)
    visit_the_glass_box(pico)
    assert pico.files()["data/tally.txt"] == tally
    restart(pico, mode="blind", memory="carried", default="oracle", target=1)
    visit_a_blind_test(pico)

    blocks = {game["machine"]: game["follows"] for game in pico.fields("game")[-2:]}
    assert blocks == {"coin": "", "ensemble": ritual.boot + ":2"}
    assert audit(bytes(pico.output)).verdict == "fair"

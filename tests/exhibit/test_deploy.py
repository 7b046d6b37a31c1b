"""The files in deploy/, as far as they can be tried without a Raspberry Pi."""

import os
import re
import signal
import subprocess
import time
from pathlib import Path

import httpx
import pytest

from mindreader.box.ports import MICROPYTHON_ON_PICO
from mindreader.cli.exhibit import command
from testkit.gallery import Exhibit
from testkit.tools import CHECKOUT

DEPLOY = CHECKOUT / "deploy"

# Real Chromium with no screen. It notes what it finds in its profile.
_BROWSER = """#!/bin/sh
echo "$$ found:$(ls "$XDG_RUNTIME_DIR/mindreader-kiosk" 2>/dev/null)" >>"$XDG_RUNTIME_DIR/starts"
exec {chromium} --headless --no-sandbox --remote-debugging-port=0 "$@" 2>/dev/null
"""


def test_the_udev_rule_is_for_the_board_that_the_host_looks_for():
    rules = (DEPLOY / "70-mindreader.rules").read_text()
    boards = re.findall(r'idVendor}=="(\w+)", ATTRS{idProduct}=="(\w+)"', rules)
    assert {(int(vendor, 16), int(product, 16)) for vendor, product in boards} == {MICROPYTHON_ON_PICO}


def test_the_kiosk_looks_where_the_exhibit_serves():
    port = next(option.default for option in command.params if option.name == "http_port")
    assert f"http://127.0.0.1:{port}/" in (DEPLOY / "mindreader-kiosk").read_text()


def members(group):
    """The living processes of a group, with their command lines."""
    listed = subprocess.run(["ps", "-ww", "-e", "-o", "pgid=,pid=,stat=,args="], capture_output=True, text=True).stdout
    rows = (row.split(maxsplit=3) for row in listed.splitlines())
    return {int(pid): command for pgid, pid, state, command in rows if pgid == group and "Z" not in state}


@pytest.mark.slow
@pytest.mark.skipif(not Path("/proc").exists(), reason="the kiosk is for Linux")
@pytest.mark.parametrize("mishap", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_the_kiosks_page_comes_back_with_a_fresh_profile(tmp_path, chromium, mishap):
    def until_answering(starts):
        deadline = time.monotonic() + 90
        while httpx.get(f"{exhibit.address}kiosk", trust_env=False).is_error or len(log()) < starts:
            assert time.monotonic() < deadline
            time.sleep(0.5)

    def log():
        return (tmp_path / "starts").read_text().splitlines()

    (tmp_path / "chromium").write_text(_BROWSER.format(chromium=chromium))
    (tmp_path / "chromium").chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "XDG_RUNTIME_DIR": str(tmp_path)}
    with Exhibit(tmp_path, "--virtual") as exhibit:
        launcher = subprocess.Popen(["sh", DEPLOY / "mindreader-kiosk", exhibit.address], env=environment)
        try:
            until_answering(1)
            time.sleep(1.5)  # for the launcher to see that too
            renderers = [pid for pid, command in members(log()[0].split()[0]).items() if "--type=renderer" in command]
            for pid in renderers:
                os.kill(pid, mishap)
            began = time.monotonic()
            until_answering(2)
            print(f"Back in {time.monotonic() - began:.0f} s")
        finally:
            launcher.terminate()
            launcher.wait()
    time.sleep(0.5)
    assert renderers
    assert [(members(start.split()[0]), start.split()[1:]) for start in log()] == [({}, ["found:"])] * 2

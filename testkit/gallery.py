"""The exhibit as a museum has it: `mindreader exhibit` in its own process, a box on a port, and Chromium."""

import os
import re
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from playwright.sync_api import Page, sync_playwright

from mindreader.box.virtual import VirtualBox
from testkit.ptys import PluggedBox
from testkit.tools import chromium

_UNTIL_SHOWN = """([screen, score]) => new Promise((resolve, reject) => {
  const points = () => [...document.querySelectorAll(".points")].map((numeral) => numeral.textContent);
  const shown = () => [document.body.dataset.screen, points()];
  const check = () => {
    if (shown()[0] !== screen || (score && String(shown()[1]) !== String(score))) return;
    observer.disconnect();
    clearTimeout(patience);
    resolve();
  };
  const observer = new MutationObserver(check);
  const patience = setTimeout(() => reject(new Error(`wanted ${screen} ${score}, but it shows ${shown()}`)), 60000);
  observer.observe(document.body, { attributes: true, childList: true, subtree: true });
  check();
})"""


def until_shown(page: Page, screen: str, score: list[int] | None = None) -> None:
    page.evaluate(_UNTIL_SHOWN, [screen, score])


@contextmanager
def kiosk() -> Iterator[Page]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium()).new_page(viewport={"width": 1920, "height": 1080})


class Exhibit:
    """Its data is in `folder`. Started again, it comes back at the same address."""

    def __init__(self, folder: Path, *arguments: str) -> None:
        self.said: list[str] = []
        self._environment = os.environ | {"MINDREADER_DATA": str(folder)}
        self._arguments = arguments
        self._http_port = "0"
        self.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        command = [sys.executable, "-m", "mindreader", "exhibit", *self._arguments, "--http-port", self._http_port]
        self.process = subprocess.Popen(
            command, env=self._environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        output = self.process.stdout
        assert output
        greeting = output.readline()
        address = re.search(r"http://127.0.0.1:(\d+)/", greeting)
        assert address, greeting + output.read()
        self.address, self._http_port = address[0], address[1]
        self._listener = threading.Thread(target=self.said.extend, args=(output,))
        self._listener.start()

    def kill(self) -> None:
        self.process.kill()
        self.wait()

    def wait(self) -> int:
        with self.process:
            self._listener.join()
        return self.process.returncode


class Installation(Exhibit):
    """To the exhibit, `box` is a real one."""

    def __init__(self, folder: Path, box: VirtualBox) -> None:
        self.box = box
        self.lines = box.read()  # all that it has logged, but for the statuses that answer the exhibit
        self._port = folder / "port"
        self.plug_in()
        super().__init__(folder, "--port", str(self._port))

    def __exit__(self, *_: object) -> None:
        self.kill()
        self.cable.unplug()

    @property
    def score(self) -> list[int]:
        return list(self.box.cabinet.game.score) if self.box.cabinet.game else [0, 0]

    def plug_in(self) -> None:
        self.cable = PluggedBox(self.box, self._port)

    def unsent(self) -> bytes:
        """The box's new lines, which are lost unless the caller sends them."""
        lines = self.box.read()
        self.lines += lines
        return b"".join(lines)

    def send(self) -> None:
        self.cable.send(self.unsent())

    def move(self, side: int) -> None:
        self.box.move(side)
        self.send()

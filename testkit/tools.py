"""The tools that pip cannot bring. A test that lacks one skips, saying how to get it."""

import os
import shutil
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
CACHE = Path(os.environ.get("MINDREADER_TOOLS") or Path.home() / ".cache" / "mindreader")


class MissingToolError(Exception):
    pass


def unix_micropython():
    found = shutil.which("micropython", path=CACHE / "unix" / "bin") or shutil.which("micropython")
    if not found:
        raise MissingToolError("needs unix MicroPython: run `make tools`, or put `micropython` on the PATH")
    return Path(found)


def pico_image():
    image = CACHE / "RPI_PICO.uf2"
    if not image.exists():
        raise MissingToolError(
            f"needs MicroPython for the Pico: run `make tools`, or save micropython.org's as {image}"
        )
    return image


def emulator(script, chip):
    """The command that runs this script of testkit/emulator on rp2350js."""
    library = CACHE / "emulator" / "node_modules" / "rp2350js"
    if not (library.exists() and shutil.which("node")):
        raise MissingToolError("needs Node.js and the emulator: run `make tools`, or `.ci/install-emulator`")
    return ["node", CHECKOUT / "testkit" / "emulator" / script, library, chip]


def pyodide():
    found = sorted(CACHE.glob("pyodide-*[0-9]"))
    if not (found and shutil.which("node")):
        raise MissingToolError("needs Node.js and Pyodide: run `make tools`")
    return found[-1]


def chromium():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not found:
        raise MissingToolError("needs Chromium: run `make tools`, or put `chromium` on the PATH")
    return Path(found)

import pytest

from mindreader.box.install.firmware import firmware_files
from mindreader_core.settings import Settings
from testkit.emulated_pico import EmulatedPico
from testkit.tools import MissingToolError, emulator


@pytest.fixture(autouse=True)
def installed():
    try:
        emulator("board.mjs", "RP2040")
    except MissingToolError as missing:
        pytest.skip(str(missing))


@pytest.fixture
def flashed(pico_image):
    """Makes a Pico that has the firmware, these settings and any other files, and has not yet been powered."""

    def flashed(files=(), heap=None, **settings):
        stored = {"data/settings.json": (wiring := Settings(**settings)).encode()}
        return EmulatedPico(pico_image, {**firmware_files(), **stored, **dict(files)}, heap, wiring)

    return flashed

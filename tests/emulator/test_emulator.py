import json
import subprocess

import pytest

from testkit.tools import emulator

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("chip", ["RP2040", "RP2350"])
def test_our_quick_instructions_do_what_the_librarys_core_does(chip):
    found = json.loads(subprocess.check_output(emulator("compare.mjs", chip)))
    assert found["compared"] > 60_000
    assert found["differing"] == ["47f0"]  # BLX LR, where the library overwrites LR before it reads it

import subprocess
import sys

import pytest

from testkit.tools import CHECKOUT

SAMPLES = CHECKOUT / "tests" / "samples"


@pytest.mark.slow
def test_a_program_that_follows_the_last_releases_docs_prints_the_same():
    printed = subprocess.check_output([sys.executable, SAMPLES / "program-0.2.0.py"], text=True)
    assert printed == (SAMPLES / "program-0.2.0.txt").read_text()

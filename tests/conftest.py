import gc
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from testkit import tools
from testkit.unix_port import run_on_micropython

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("MINDREADER_NO_SKIPS"):
        report.outcome = "failed"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return (yield from pytest_runtest_makereport())


def pytest_collection_finish():
    gc.freeze()  # or every full collection would search all that the tests have imported


def _found(tool):
    try:
        return tool()
    except tools.MissingToolError as missing:
        pytest.skip(str(missing))


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test touches the user's own archive, or the locks on their ports."""
    folder = Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))  # mktemp lists all the earlier ones
    monkeypatch.setenv("MINDREADER_DATA", str(folder))
    monkeypatch.setenv("XDG_STATE_HOME", f"{folder}-state")
    return folder


@pytest.fixture(scope="session")
def micropython():
    _found(tools.unix_micropython)
    return run_on_micropython


@pytest.fixture(scope="session")
def pico_image():
    return _found(tools.pico_image)


@pytest.fixture(scope="session")
def chromium():
    return _found(tools.chromium)


@pytest.fixture(scope="session")
def pyodide():
    return _found(tools.pyodide)

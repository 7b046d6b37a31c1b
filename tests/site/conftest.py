import os
from contextlib import ExitStack

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from testkit.command import mindreader
from testkit.site import Player, serving

LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 30"><circle cx="15" cy="15" r="13"/></svg>'


@pytest.fixture(scope="session")
def site(pyodide, tmp_path_factory):
    """A museum's, in www/our/machine. It is built once, for all of pytest's processes."""
    base = tmp_path_factory.getbasetemp()
    root = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "site"
    folder = root / "www" / "our" / "machine"
    with FileLock(f"{root}.lock"):
        if not root.exists():
            (folder / "mindreader-0123456789ab").mkdir(parents=True)  # an earlier build
            (folder / "CNAME").write_text("example.org")
            (root / "logo.svg").write_text(LOGO)
            (root / "colours.toml").write_text('accent = "#5b2a86"')
            (root / "words.toml").write_text('waiting.dateline = "<b>Our</b> museum"')
            own = ["--words", root / "words.toml", "--colours", root / "colours.toml", "--logo", root / "logo.svg"]
            result = mindreader("site", folder, "--pyodide", pyodide, *own, "--words", "es")
            assert (result.exit_code, result.stderr) == (0, "")
    return folder


@pytest.fixture(scope="module")
def server(site):
    with serving(site.parents[1]) as server:
        server.address = f"{server.origin}/our/machine/"
        yield server


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        # Optimising the WebAssembly is half of the CPU time of each start.
        yield playwright.chromium.launch(executable_path=chromium, args=["--js-flags=--liftoff-only"])


def _profiles(browser):
    """Any error in a page's scripts fails the test."""
    errors = []
    with ExitStack() as contexts:

        def new_profile(**options):
            context = contexts.enter_context(browser.new_context(reduced_motion="reduce", **options))
            context.asked = []
            context.on("request", lambda request: context.asked.append((request.method, request.url)))
            context.on("weberror", lambda error: errors.append(error.error))
            return Player(context.new_page())

        yield new_profile
    assert not errors


new_profile = pytest.fixture(_profiles, name="new_profile")
lasting_profile = pytest.fixture(_profiles, name="lasting_profile", scope="module")

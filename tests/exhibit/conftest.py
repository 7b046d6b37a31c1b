import queue
import threading
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from mindreader.exhibit.broadcast import Broadcast
from mindreader.exhibit.house_style import Logo
from mindreader.exhibit.server import listen, web_server
from mindreader.exhibit.translations import load_words
from mindreader.exhibit.web import application
from testkit.rehearsal import Rehearsal

LOGO = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 310 30">
<circle cx="15" cy="15" r="13" fill="#5b2a86"/>
<text x="33" y="21" font-size="15">Museum of Science and Industry</text></svg>"""

# A topic of the tests' own. The page has drawn an event by the time that a later task can see its cue.
_WATCH_CUES = """
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    window.socket = this;
    this.addEventListener("message", (event) => (window.cue = JSON.parse(event.data).cue ?? window.cue));
  }
};
"""


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """Any error in the page's scripts fails the test."""
    context = browser.new_context(viewport={"width": 1920, "height": 1080}, reduced_motion="reduce", has_touch=True)
    page, errors = context.new_page(), []
    page.set_default_timeout(20_000)
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    context.close()
    assert not errors


class Theatre(Broadcast):
    """The real routes and page, showing whatever a rehearsal publishes here."""

    def __init__(self, page):
        super().__init__()
        self.page = page
        self.address = None
        self.show = None
        self.asked = queue.Queue()  # what the page has said, which the test's thread carries out
        self._cue = 0
        self.publish(words=[load_words()])
        page.add_init_script(_WATCH_CUES)

    def settle(self):
        self._cue += 1
        self.publish(cue=self._cue)
        if not self.page.url.startswith(self.address):
            self.page.goto(self.address)
        self.page.wait_for_function("(cue) => window.cue === cue && document.fonts.status === 'loaded'", arg=self._cue)

    def rehearse(self, **settings):
        self.show = Rehearsal(onward=self, **{"virtual": True, **settings})
        self.settle()
        return self.show

    def obey(self, pace=0.3):
        """Carries out all that the page has said, `pace` seconds to a press, and waits until it is drawn."""
        self.page.evaluate("socket.send('over')")
        said = list(iter(lambda: self.asked.get(timeout=20), "over"))
        for message in said:
            self.show.wait(pace if message.startswith("down") else 0)
            self.show.hear(message)
        self.wait(0.001)
        return said

    def key(self, key):
        self.page.keyboard.press(key)
        self.obey()

    def touch(self, selector):
        self.page.tap(selector)
        return self.obey()

    def hold(self, selector):
        self.page.hover(selector)
        self.page.mouse.down()
        self.obey()
        self.wait(1.6)
        self.page.mouse.up()
        self.obey()

    def wait(self, seconds):
        self.show.wait(seconds)
        self.settle()

    def text(self, selector):
        return self.page.inner_text(selector)

    def faults(self):
        return self.page.evaluate(Path(__file__).with_name("looks.js").read_text())


@pytest.fixture
def theatre(page):
    theatre = Theatre(page)
    with listen(0) as listener:
        theatre.address = "http://{}:{}/".format(*listener.getsockname())
        theatre.server = server = web_server(application(theatre, theatre.asked.put, Logo("image/svg+xml", LOGO)))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield theatre
        server.should_exit = True
        thread.join()

"""The built site on a plain file server, under a sub-path, and someone playing it in a browser."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from typing import Any

from mindreader.exhibit.site.visit import Choices, SiteBox
from mindreader.logs.result_link import write_link
from mindreader_core.store import Files

PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
KEYS = {"L": "ArrowLeft", "C": "c", "R": "ArrowRight"}

# The box ignores a press within 170 ms of the last.
_REST = """new Promise((done) => setTimeout(done, 200)).then(() => {
  window.before = document.querySelector("main").innerHTML;
})"""
_UNTIL = """async () => {
  for (const end = Date.now() + 60_000; Date.now() < end; await new Promise((done) => setTimeout(done, 20))) {
    if (%s) return true;
  }
}"""


def play_link(moves, seed=0, **choices):
    """The result link of a game on the site, with no browser. `moves` are numbers, and are played round and round."""
    box = SiteBox(Choices(**{"machine": "ensemble", "mode": "normal", **choices}), Files(), seed)
    lines, last = [], b" answer " if choices.get("mode") == "blind" else b" end "
    for move in cycle(moves):
        box.wait(500_000)
        box.move(move)
        lines += box.read()
        if last in lines[-1]:
            return f"https://example.org/play/#{write_link(lines, box.secrets)}"
    raise ValueError("no moves")


class _Plain(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        """As an old server would: it has never heard of WebAssembly, or of modules."""
        return super().guess_type(path) if path.endswith((".html", ".css", ".js", ".svg")) else "text/plain"

    def do_GET(self):
        if not self.server.down:
            super().do_GET()

    def log_request(self, code="-", size="-"):
        self.server.requests.append((self.command, self.path, int(code)))

    def log_error(self, *arguments):
        pass


@contextmanager
def serving(folder):
    """Gives the server, with its `origin` and the `requests` that it has answered. It answers none while `down`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Plain, directory=folder)) as server:
        server.origin, server.requests, server.down = f"http://127.0.0.1:{server.server_port}", [], False
        thread = threading.Thread(target=server.serve_forever, args=(0.05,))
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()


class Player:
    def __init__(self, page):
        self.page = page
        page.set_default_timeout(90_000)

    def arrive(self, address):
        """Opens the site, and waits until Python has loaded."""
        self.page.goto(address)
        self.until("document.querySelector('.bar button') && !document.querySelector('progress')")
        return self

    def go(self, query):
        """Follows another address of the site, without the cost of loading Python again."""
        self.page.evaluate(
            "(to) => { history.pushState(null, '', to); dispatchEvent(new HashChangeEvent('hashchange')) }", query
        )

    def until(self, condition):
        """Playwright's own wait would need `unsafe-eval`, which the page's policy forbids."""
        if not self.page.evaluate(_UNTIL % condition):
            raise AssertionError(f"never {condition}: {self.text('body')}")

    def see(self, screen):
        self.until(f"document.body.dataset.screen === '{screen}'")

    def query(self):
        """Of the address. Playwright's `page.url` hears of a change a moment after the page has made it."""
        return self.page.evaluate("location.search + location.hash")

    def text(self, selector):
        return self.page.inner_text(selector)

    def press(self, button):
        """L, C or R. It waits until the screen has answered."""
        self.page.evaluate(_REST)
        self.page.keyboard.press(KEYS[button])
        self.until("document.querySelector('main').innerHTML !== window.before")

    def begin(self):
        self.see("waiting")
        self.press("R")
        self.see("playing")

    def play(self, moves, call=""):
        """Plays these moves, round and round, until the game is over. Gives those that it played."""
        played = ""
        while self.page.query_selector(".playing .flap:visible, .lesson:visible"):
            played += moves[len(played) % len(moves)]
            for button in call + played[-1]:
                self.press(button)
        return played

    def finish(self, moves="LLR", call=""):
        self.begin()
        played = self.play(moves, call)
        self.see("after")
        return played

    def link(self):
        self.page.click("#copy_link")
        address = self.page.input_value("textarea")
        self.page.click("#close")
        return address

    def save_log(self, path):
        self.page.click("#games")
        with self.page.expect_download() as download:
            self.page.click("#save")
        download.value.save_as(path)
        self.page.click("#close")
        return path

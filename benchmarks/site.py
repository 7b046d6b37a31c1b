"""The site in Chromium: its download, its CPU time to playable beside the served page's, and its presses.

python -m benchmarks.site [DIR]     measures a site that is already built, or else builds one
"""

import gzip
import os
import statistics
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Playwright, sync_playwright

from testkit.gallery import Exhibit
from testkit.site import PHONE, Player, serving
from testkit.tools import chromium

STARTS = 5
GAMES = ("machine=ensemble&target=50", "machine=rps-ensemble", "machine=shannon&target=25")

# A message that is posted as a frame begins is delivered when the page has painted it.
_TIME_EACH_PRESS = """() => {
  const painted = new MessageChannel();
  const shown = () => document.querySelector("main").textContent;
  let pressedAt, last;
  window.times = [];
  addEventListener("keydown", (event) => ([pressedAt, last] = [event.timeStamp, shown()]), true);
  painted.port2.onmessage = () => times.push(performance.now() - pressedAt);
  new MutationObserver(() => {
    if (shown() !== last) requestAnimationFrame(() => painted.port1.postMessage(0));
    last = shown();
  }).observe(document.querySelector("main"), { childList: true, subtree: true });
}"""


def cpu(browser: Browser) -> float:
    """Seconds so far, in all its processes."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return float(sum(process["cpuTime"] for process in processes))


def cpu_to_playable(playwright: Playwright, address: str) -> float:
    """In a new browser, from an empty tab to a game's first seal."""
    with playwright.chromium.launch(executable_path=chromium()) as browser:
        player = Player(browser.new_page(**PHONE))
        player.page.wait_for_timeout(2000)  # for the browser's own start
        before = cpu(browser)
        player.page.goto(address)
        player.begin()
        return cpu(browser) - before


def starts(playwright: Playwright, address: str, scratch: Path) -> None:
    site, page, server = [], [], []
    for _ in range(STARTS):
        site.append(cpu_to_playable(playwright, address))
        before = os.times()
        with Exhibit(scratch, "--virtual", "--machine", "ensemble") as exhibit:
            page.append(cpu_to_playable(playwright, exhibit.address))
        server.append(sum(os.times()[2:4]) - sum(before[2:4]))
    ours, theirs, serving_it = map(statistics.median, (site, page, server))
    print(f"CPU to playable, median of {STARTS}: the site {ours:.2f} s")
    print(f"  the served page {theirs:.2f} s in the browser ({ours / theirs:.1f} times)", end="")
    print(f", and {serving_it:.2f} s in its server ({ours / (theirs + serving_it):.1f} times the two)")


def gzipped(folder: Path, paths: set[str]) -> int:
    contents = [(folder / (path.partition("?")[0][1:] or "index.html")).read_bytes() for path in paths]
    return sum(min(len(content), len(gzip.compress(content))) for content in contents)


def downloads(browser: Browser, folder: Path) -> None:
    """The invitation must be painted while all of Python is held back."""
    with serving(folder) as server, browser.new_context(**PHONE) as context:
        player = Player(context.new_page())
        player.page.add_init_script("if (location.search) window.Worker = class { postMessage() {} }")
        player.page.goto(f"{server.origin}/?held")
        player.until("document.querySelector('.chooser') && document.fonts.status === 'loaded'")
        first = {path for _, path, _ in server.requests}
        player.arrive(server.origin)
        player.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
        whole = {path for _, path, _ in server.requests}
    print(f"Gzipped: {gzipped(folder, first) / 1e3:.0f} KB to the invitation, with its lettering;", end=" ")
    print(f"{gzipped(folder, whole) / 1e6:.2f} MB to play, online and then offline")


def presses(browser: Browser, address: str) -> None:
    player, random, delays = Player(browser.new_page(**PHONE)).arrive(address), Random(0), []
    player.page.evaluate(_TIME_EACH_PRESS)
    for query in GAMES:
        player.go(f"?{query}")
        player.begin()
        player.page.wait_for_timeout(200)
        player.page.evaluate("times.length = 0")
        player.play(random.choices("LR", k=100))
        player.see("after")
        player.page.wait_for_timeout(200)
        *rounds, cards = player.page.evaluate("times")
        print(f"{query}: last press painted in {rounds[-1]:.0f} ms; cards {cards - 1500:.0f} ms after they are due")
        delays += rounds
    median, slow = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
    print(f"Press to paint, {len(delays)} rounds: median {median:.0f} ms, 95th percentile {slow:.0f} ms")


def main() -> None:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(sys.argv[1] if sys.argv[1:] else f"{scratch}/site")
        if not sys.argv[1:]:
            subprocess.run([sys.executable, "-m", "mindreader", "site", folder], check=True)
        with serving(folder) as server:
            with playwright.chromium.launch(executable_path=chromium()) as browser:
                downloads(browser, folder)
                presses(browser, server.origin)
            starts(playwright, server.origin, Path(scratch))


if __name__ == "__main__":
    main()

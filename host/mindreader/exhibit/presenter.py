"""The server's way of driving the display: each of a link's lines is archived and audited, and then shown."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from mindreader.box.link import Connected, Disconnected, Event, Link
from mindreader.box.virtual import VirtualBox
from mindreader.exhibit.display import Display
from mindreader.exhibit.scene import Scene
from mindreader.exhibit.virtual_link import VirtualLink
from mindreader.live.audit import LiveAudit
from mindreader.live.monitor import Monitor
from mindreader.live.narrator import LogNarrator
from mindreader.logs.events import Points
from mindreader.logs.games import LoggedGame

_LULL = 0.1  # seconds: a resend has none, and even the quickest player leaves a longer one between rounds


class Presenter:
    """`say` is given a line for the operator at each game, finding and change of fortune."""

    def __init__(
        self,
        link: Link | VirtualLink,
        live: LiveAudit,
        say: Callable[[str], None],
        languages: int = 1,
        virtual: VirtualBox | None = None,
    ) -> None:
        self._live, self._say = live, say
        self._monitor, self._narrator = Monitor(link, live), LogNarrator()
        self._display = Display(link.send, self._earlier, languages, virtual)
        self._absence: str | None = "silent"
        self._heard_at: float | None = None  # since the box was connected

    def handle(self, event: Event, now: float) -> Scene:
        """`now` is in seconds, on a clock that never jumps."""
        if isinstance(event, (Connected, Disconnected)):
            self._absence, self._heard_at = event.cause if isinstance(event, Disconnected) else "silent", None
        elif self._heard_at is not None and now - self._heard_at >= _LULL:
            self._absence = None  # only now, so that the old games which a box sends first are never performed

        news = self._monitor.handle(event)
        self._display.follow(news.update, now)
        if news.update.steps:
            self._heard_at = now
        for remark in self._narrator.tell(news):
            if remark.event != "round":
                self._say(remark.text)

        scene = replace(self._display.scene(now), recording=self._live.trouble is None)
        if self._absence:
            newer = self._absence == "silent" and self._live.newer_format
            return Scene("absent", scene.setup, absence="newer" if newer else self._absence)
        return scene

    def _earlier(self, game: LoggedGame) -> Counter[Points]:
        archived = game.whole and not self._live.trouble
        return self._live.final_scores(game.machine, game.length) - Counter([game.score] if archived else [])

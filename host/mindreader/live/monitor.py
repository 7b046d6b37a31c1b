"""A box as it plays, for `log` and the exhibit: what its link brings is archived and audited, lost lines are asked
for again, and missed games are collected from its journal."""

import time
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from mindreader.archive.store import ArchiveError
from mindreader.audit.follower import Update
from mindreader.box.link import Disconnected, Received
from mindreader.box.link import Event as LinkEvent
from mindreader.live.audit import LiveAudit
from mindreader.live.collector import COLLECTING, Collection, Collector, read_answer
from mindreader_core.records import REPLAY_REQUEST


class BoxLink(Protocol):
    def __iter__(self) -> Iterator[LinkEvent]: ...
    def send(self, data: bytes) -> None: ...


class LinkUpdate(NamedTuple):
    link: LinkEvent
    update: Update
    trouble: ArchiveError | None  # why lines are waiting in memory instead of the archive
    collection: Collection | None = None  # how collecting the journal stands, if that has changed


class Monitor:
    def __init__(self, link: BoxLink, audit: LiveAudit) -> None:
        self._link = link
        self._audit = audit
        self._collector = Collector(link.send, audit)
        self._collected: Collection | None = None  # which is not told until its games have been judged
        self._box = ""  # while one is connected

    def __iter__(self) -> Iterator[LinkUpdate]:
        """Follows the box until the link is stopped."""
        return map(self.handle, self._link)

    def handle(self, event: LinkEvent) -> LinkUpdate:
        audit = self._audit
        audit.settled = not self._collector.busy
        if isinstance(event, Received) and (answer := read_answer(event.line)):
            update, collection = Update(), self._collector.hear(answer)
        else:
            update = audit.feed(event.line, event.arrived) if isinstance(event, Received) else audit.tick()
            collection = self._collector.follow(event, update)
        if update.events or isinstance(event, Disconnected):
            self._box = "" if isinstance(event, Disconnected) else update.events[-1].box
        if self._box:
            audit.add_heartbeat(self._box, time.time())
        if update.replay_wanted:
            self._link.send(REPLAY_REQUEST)
        if collection and collection.state != COLLECTING:
            self._collected, collection = collection, None
        elif not (collection or isinstance(event, Received)) and (audit.caught_up or not audit.recording):
            self._collected, collection = None, self._collected
        return LinkUpdate(event, update, audit.trouble, collection)

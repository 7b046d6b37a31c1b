"""The audit of an archive that is growing, for the logger. It reads the same lines as `audit`, in the same order.

So that it need not read them all again each morning, the archive keeps a checkpoint: its state before some recent game.
"""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, islice, takewhile

from mindreader.archive.auditing import report_since, since_repair
from mindreader.archive.logs import Progress
from mindreader.archive.store import Archive, FinalScore, final_score
from mindreader.audit.auditor import Auditor
from mindreader.audit.game import GameAudit
from mindreader.audit.results import BoxReport
from mindreader.logs.events import Event, parse_event

_FORMAT = 3  # earlier ones do not say which lines they cover, so their evidence is worked out again from the lines
_BATCH = 20_000


class RunningAudit:
    """Starts from the box's checkpoint, unless that is past any of the `late` lines, given by boot and sequence."""

    def __init__(self, archive: Archive, box: str, late: dict[str, int] | None = None, *, afresh: bool = False) -> None:
        self.box = box
        self.checkpoint = archive.checkpoint_of(box)  # as last read or written
        self.auditor = Auditor(box, self._keep_score)
        self._archive = archive
        self._repair = archive.repairs().get(box)
        self._boots, self._after = since_repair(archive.boots(box), self._repair)
        self._at = 0  # among the boots
        self._scores: list[FinalScore] = []
        if afresh or not self._restore(late or {}):
            self.checkpoint = f"begun {time.time_ns()}"  # like no other, so that a running logger begins again too
            with archive.writing():
                archive.save_checkpoint(box, self.checkpoint)

    def awaits(self, boot: str, sequence: int) -> bool:
        """Whether it will come to this line, which has just been archived."""
        return boot in self._boots and (self._boots.index(boot), sequence) > (self._at, self._after)

    def advance(self, limit: int, *, save: bool, until: tuple[str, int] | None = None) -> bool:
        """Audits so many more lines, but none past `until`, a boot and a sequence number. Says whether that was all.

        It may `save` a checkpoint only if no earlier lines are expected.
        """
        end = (self._boots.index(until[0]), until[1]) if until and until[0] in self._boots else (len(self._boots), 0)
        unread = takewhile(lambda line: (line[0], line[1][0].sequence) <= end, self._unread())
        batch = list(islice(unread, limit))
        last_game = max((place for place, (_, events) in enumerate(batch) if events[0].kind == "game"), default=None)
        checkpoint = ""
        for place, (at, events) in enumerate(batch):
            if save and place == last_game and not self.auditor.current:
                checkpoint = self._described()
            for event in events:
                self.auditor.feed(event)
            self._at, self._after = at, events[0].sequence
        if checkpoint or self._scores:
            with self._archive.writing():
                self._archive.add_scores(self._scores)
                if checkpoint and self._archive.checkpoint_of(self.box) == self.checkpoint:  # or another has the turn
                    self._archive.save_checkpoint(self.box, checkpoint)
                    self.checkpoint = checkpoint
            self._scores = []
        return len(batch) < limit

    def to_the_end(self, progress: Progress | None = None) -> BoxReport:
        total = self._archive.count(self.box) if progress else None
        while not self.advance(_BATCH, save=True):
            if progress:
                progress("Auditing", self.auditor.save().ledger.counts["complete"], total)
        self.auditor.finish()
        return report_since(self.auditor, self._repair)

    def _unread(self) -> Iterator[tuple[int, list[Event]]]:
        """For each sequence number, its boot's place and its events: two, if the box has sent two versions."""
        for at in range(self._at, len(self._boots)):
            rows = self._archive.rows(self.box, self._boots[at], self._after if at == self._at else -1)
            for _, events in groupby((parse_event(*row) for row in rows), lambda event: event.sequence):
                yield at, list(events)

    def _keep_score(self, audit: GameAudit) -> None:
        self._scores += filter(None, [final_score(audit.game)])

    def _described(self) -> str:
        place = {"repair": self._repair, "boots": self._at, "after": self._after}
        return json.dumps({"format": _FORMAT, **place, "state": self.auditor.save()}, default=vars)

    def _restore(self, late: dict[str, int]) -> bool:
        with suppress(ValueError, LookupError, TypeError, AttributeError):  # the lines can give it again
            saved, auditor = json.loads(self.checkpoint), Auditor(self.box, self._keep_score)
            if saved["format"] != _FORMAT or saved["repair"] != (self._repair and [*self._repair]):
                return False
            auditor.state.restore(saved["state"])
            place = saved["boots"], saved["after"]
            unread = ((self._boots.index(boot), sequence) for boot, sequence in late.items() if boot in self._boots)
            if auditor.state.boot == self._boots[place[0]] and all(line > place for line in unread):
                self.auditor, (self._at, self._after) = auditor, place
                return True
        return False

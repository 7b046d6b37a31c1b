"""All the boxes in one log, judged together. A box could take a new identity whenever the evidence began to tell.

Nothing here says which box is at fault, so it can only withhold `fair`.
"""

from dataclasses import dataclass, field

from mindreader.audit import luck
from mindreader.audit.auditor import Auditor
from mindreader.audit.bets import ALARM
from mindreader.audit.endings import Endings, add_zones
from mindreader.audit.results import UNFAIR, BoxReport, Details, Finding


@dataclass
class Together:
    boxes: int = 0
    games: int = 0
    ragged: int = 0  # boxes whose logs begin with something that could not be checked
    wealth: list[float] = field(default_factory=lambda: [0.0] * len(luck.MONEY))
    endings: Endings = field(default_factory=Endings)
    doubts: dict[str, Finding] = field(default_factory=dict)  # by reason

    def add(self, auditor: Auditor, report: BoxReport) -> None:
        """Takes a box. The bets on luck are those of one box, with new money for each box in place of each block."""
        state, (rounds, unopened) = auditor.state, auditor.unfinished
        if report.verdict == UNFAIR or not report.rounds + report.partial_rounds:
            return
        self.boxes, self.games = self.boxes + 1, self.games + report.games
        self.ragged += state.continuity.ragged
        joining = 1 / (self.boxes * (self.boxes + 1) * sum(luck.MONEY))
        accounts = zip(self.wealth, luck.MONEY, state.luck.growth, state.uncounted_luck.growth, strict=True)
        self.wealth = [min((had + joining * share) * first * second, ALARM) for had, share, first, second in accounts]
        own = state.endings
        self.endings.add(add_zones(own.rounds, rounds), add_zones(own.unopened, unopened), own.games + bool(rounds))

        def doubt(reason: str, details: Details) -> Finding:
            details = {"boxes": self.boxes, **details}
            return Finding("together", reason, auditor.box, state.boot, state.sequence, details=details)

        if self.boxes > 1 and max(self.wealth) >= ALARM:
            self.doubts.setdefault("lucky_together", doubt("lucky_together", {}))
        if self.boxes > 1 and self.endings.leads_doubted():
            self.doubts.setdefault("ends_together", doubt("ends_together", self.endings.details()))
        self.doubts.pop("ragged_together", None)  # more whole games may have made up for them
        if self.ragged > 3 + self.games // 20:
            self.doubts["ragged_together"] = doubt("ragged_together", {"ragged": self.ragged})

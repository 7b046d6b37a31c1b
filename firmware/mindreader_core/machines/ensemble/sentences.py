"""The ensemble's English: what each model has seen, and what its cues are called. A Pico has no need of it."""

from functools import singledispatch

from ..shannon import REPEATED
from .habits import Habits
from .models import OracleVote, SeerVote, Sequences, ShannonVote, Vote

# In the order of `Cues.values`.
CUE_NAMES = (
    "always",
    "switched last time",
    "switched 2 moves ago",
    "switched 3 moves ago",
    "on the same side 2 moves before the last",
    "on the same side 3 moves before the last",
    "on the same side 4 moves before the last",
    "on the same side 5 moves before the last",
    "on the same side 6 moves before the last",
    "six on one side",
    "lost last time",
    "lost 2 rounds ago",
    "lost by switching, or won by staying",
    "this side is ahead, of late",
    "this side is ahead, over about 10 moves",
    "this side is ahead, over about 20 moves",
    "has been switching, of late",
    "has been switching, over about 10 moves",
    "on the right",
    "on the side of their first move",
    "early in the game",
    "early, and this side is ahead",
    "early, and on the side of their first move",
)

# What rules 2 add, in the order of `Cues2.active`.
ADDED_CUE_NAMES = (
    "the machine has been playing this side",
    "by their habit of leaving a loss and keeping a win, would switch",
    "by the machine's habit of switching, will lose by switching",
    "has switched after this outcome",
    "would have won by switching after this outcome",
    "has switched after these two moves",
    "would have won by switching after these two moves",
    "has switched in this situation of Shannon's",
    "would have won by switching in this situation of Shannon's",
)

# Each of `Traits.counts`, and its opposite.
_TRAITS = (
    ("switched sides", "stayed on the same side"),
    ("pressed right", "pressed left"),
    ("went for the side that you had been neglecting", "went for the side that you had been favouring"),
    ("stayed after a win or switched after a loss", "switched after a win or stayed after a loss"),
)
_TOO_FEW = 5


@singledispatch
def account(model: object) -> str:
    """One sentence on what a model has seen. It speaks only of rounds that are over, never of the next."""
    raise NotImplementedError


@account.register
def _shannon(vote: ShannonVote) -> str:
    repeated = sum(1 for cell in vote.shannon.cells if cell & REPEATED)
    return _with_record(vote, f"In {repeated} of 8 situations you reacted the same way twice running")


@account.register
def _seer(vote: SeerVote) -> str:
    trusted = sum(1 for trust in vote.seer.trust if trust)
    return _with_record(vote, f"In {trusted} of 8 situations it trusts its count of your replies to the machine")


@account.register
def _oracle(vote: OracleVote) -> str:
    if vote.length_used == 0:
        return _with_record(vote, "Its last call went by the side that you had pressed more often")
    moves = "move" if vote.length_used == 1 else f"{vote.length_used} moves"
    return _with_record(vote, f"Its last call went by what had followed the same {moves} before")


def _with_record(vote: Vote, finding: str) -> str:
    if not vote.calls:
        return "It has not yet seen enough to make a call."
    return f"{finding}; it has called {vote.hits} of {vote.calls} correctly."


@account.register
def _sequences(sequences: Sequences) -> str:
    if len(sequences.past_path) < 2:
        return "It has not yet seen enough to look for a pattern."
    length = sequences.telling_length()
    if length is None:
        return "No one pattern of stays and switches stood out before your last move."
    if length == 0:
        return "No pattern of stays and switches explained your last move better than your overall rate."
    if length == 1:
        return "Your last move was best explained by the stay or switch just before it."
    return f"Your last move was best explained by the pattern of {length} stays and switches before it."


@account.register
def _habits(habits: Habits) -> str:
    traits = habits.traits
    if traits.moves < _TOO_FEW:
        return "So far it goes by how people tend to play."
    counted = [
        pair
        for count, phrases in zip(traits.counts, _TRAITS, strict=True)
        for pair in zip((count, traits.moves - count), phrases, strict=True)
    ]
    most, phrase = max(counted, key=lambda pair: pair[0])
    return f"Since your first move, you {phrase} {most} times in {traits.moves}."

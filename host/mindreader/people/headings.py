"""What a column's heading says that it holds. A heading is only a hint: the cells must agree."""

import re
from functools import lru_cache
from typing import Literal

Role = Literal["person", "presses", "trial", "block", "game", "condition", "opponent", "outcome"]

_ID = r"( ?(id|code|no|nr|num|number|index|label))?"
_WHO = r"participant|subject|subj|sub|pupil|student|person|player|user|worker|respondent|agent|child|ppt|pp|human"
_NAME = r"(.*your |full |first ?|last ?|sur|nick)?names?|initials|who"
_PRESS = (
    r"(choice|response|resp|key|move|flip|side|decision|answer|action|sequence|seq|button|pick|call|throw)s?"
    r"|(press|toss|guess)(es)?|key ?press(ed|es)?"
)
_ROLES: dict[Role, str] = {
    "person": rf"({_WHO})s?({_ID}| ?name)|{_NAME}|(prolific )?[psu]?id",
    "presses": rf"((your|my|coin|key resp|{_WHO}) ?)?({_PRESS})",
    "trial": rf"(trial|round|turn|step|t){_ID}|(toss|flip|press){_ID}|.* round number|.* this n",
    "block": rf"(block|run|part){_ID}",
    "game": rf"(game|session|match){_ID}",
    "condition": r"conditions?|cond|treatment|framing|method",
    "opponent": rf"(opponent|opp|machine|computer|comp|cpu|bot|ai)s?( s)?( ?({_PRESS}))?",
    "outcome": rf"(({_WHO}) ?)?((outcome|result|win|payoff|reward)s?|won|winner|feedback)",
}


@lru_cache(4096)
def role_of(heading: str) -> Role | None:
    words = _words(heading)
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, words)), None)


def mentions_presses(heading: str) -> bool:
    """As in "Type 50 coin flips"."""
    return bool(re.search(rf"\b({_PRESS})\b", _words(heading)))


def stem_of(heading: str) -> str:
    """The heading without its numbers, which is the same for q1, q2 and q3."""
    return re.sub(r"\d+(st|nd|rd|th)?", "#", heading.casefold())


def _words(heading: str) -> str:
    """In lower case, with no numbers or remarks in brackets: "subjID_2 (coded)" is "subj id"."""
    heading = re.sub(r"(?<=[a-z])(?=[A-Z])|\(.*\)", " ", heading[:200])
    return " ".join(re.findall(r"[^\W\d_]+", heading.casefold()))

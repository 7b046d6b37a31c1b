"""The one table of headings: what a column holds, going by its name."""

import re
from functools import lru_cache
from typing import Literal

Role = Literal[
    "presses", "list", "question", "person", "player", "trial", "toss", "block", "game", "condition", "opponent",
    "outcome", "kind", "flag", "stimulus", "other",
]  # fmt: skip

_ID = "( ?(u?id|code|no|nr|num|number|n|index|label))?"
_WHO = "participant|subject|subj|sub|pupil|student|person|player|user|worker|respondent|agent|child|ppt|pp|human"
_RIVAL = "opponent|opp|rival|machine|computer|comp|cpu|bot|ai|partner|other|them"
_PRESS = (
    "(choice|response|resp|key|move|flip|side|decision|answer|action|sequence|seq|button|pick|call|throw)s?"
    "|(press|toss|guess)(es)?|key ?press(ed|es)?|button pressed"
)
_NO_CHOICE = "prac|practi[cs]e|training|warm ?up|catch|forced|timed? ?out"
_KIND = "task|paradigm|type|kind|phase|stage|screen|display|event|sender|part"
_NOT_A_PRESS = (
    "corr|correct|acc|accuracy|error|hit|score|total|count|rt|time|timestamp|date|duration|latency|started|stopped"
    "|success|wrong|congruent|prev|previous|last|next|lag|switch(es)?|stay|repeat|age|sex|gender|notes?"
    "|comments?|remarks?"
)

# The first that fits the whole heading.
_ROLES: dict[Role, str] = {
    # Whether a row is something other than a person's own choice.
    "flag": f"(.* )?is (bot|{_NO_CHOICE})|({_NO_CHOICE})( trial| happened|.* this n| ?({_PRESS})|.* keys)?|bot flag",
    "opponent": f"(player )?({_RIVAL})s?( s)?( ?({_PRESS}))?|({_PRESS}) ({_RIVAL})",
    "outcome": f"(({_WHO}|round|trial) ?)?(is )?((outcome|result|win|payoff|reward)s?|won|winner|feedback)",
    # Presses under the name of their condition.
    "list": f"(instinct|(real )?coin|real|fake|imagined|imaginary|invented|made up|random|actual)( ({_PRESS}))?",
    "player": "player|human|user|me|you",  # a name, or a move as in "round,player,computer"
    "toss": "toss|flip|throw|press",  # a trial's number, or a move
    "presses": f"((your|my|key resp|{_WHO})( s)? ?)?(penny |chosen )?({_PRESS})|.* keys|stim resp|heads",
    "person": f"({_WHO})s?( private| public)?({_ID}| ?name)|(prolific )?[psu]?id|response id|e ?mail( address)?"
    "|(.*your |full |first ?|last ?|sur|nick)?names?|(.*your )?initials|who"
    f"|.*your (({_WHO}|prolific) )?(id|code)|.*your ({_WHO}) number",
    "trial": f"(trial|round|period|turn|step|t|toss|flip|throw|press){_ID}|.* round number|.* this (trial |rep )?n",
    "block": f"(?!run ?id)(block|run|part){_ID}",  # online, a run is somebody's whole sitting
    "game": f"(game|session|match|pair|dyad){_ID}",
    "condition": "conditions?|cond|treatment|framing|method",
    "kind": f"(?!(.* )?({_RIVAL}|device) )(.* )?({_KIND})( name)?",
    "stimulus": "(.* )?(stimulus|stim|image|cue|target)( .*)?",
    "other": f"(.* )?({_NOT_A_PRESS})( .*)?|(is|was) .*",
    # It only mentions presses, as "Type 50 coin flips" does, so its cells must be plainly presses.
    "question": f"(.* )?({_PRESS}|heads|tails|scissors|left or right)( .*)?|[qvx]?|question",
}
_LONG_QUESTION = 5  # words, among which "time" or "next" no longer says what the column is


@lru_cache(4096)
def role_of(heading: str) -> Role | None:
    # In lower case, with no numbers, remarks in brackets or oTree's app: "subjID_2 (coded)" is "subj id".
    plain = re.sub(r"(?<=[a-z])(?=[A-Z])|\(.*\)|^\w+\.\d+\.", " ", heading[:500])
    words = re.findall(r"[^\W\d_]+", plain.casefold())
    roles: list[Role] = ["person", "question"] if len(words) >= _LONG_QUESTION else list(_ROLES)
    return next((role for role in roles if heading and re.fullmatch(_ROLES[role], " ".join(words))), None)


def stem_of(heading: str) -> str:
    """With a star for its last number or range: the same for q1 and q2, and for "Flips 1-5" and "Flips 6-10"."""
    return re.sub(r"\d+( ?(-|to) ?\d+|st|nd|rd|th)?(?=\D*$)", "*", heading[:500].casefold())

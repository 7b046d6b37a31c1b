"""From a column of outcomes to what the opponent played: so many steps up from the person's own move."""

import re
from collections.abc import Iterable

from mindreader.people.symbols import MISSED, words_of
from mindreader_core.rules import PENNIES, RPS, Rules

DRAWN, LOST, WON = range(3)  # in rock-paper-scissors

_WON = "W WIN WINS WON + 1 PLAYER PERSON HUMAN PARTICIPANT USER"
_LOST = "L LOSE LOSS LOST - -1 MACHINE COMPUTER BOT OPPONENT CPU AI"
_WORDS = {
    PENNIES: [f"{_LOST} 0 N NO FALSE", f"{_WON} Y YES TRUE"],
    RPS: ["D DRAW DRAWN DREW T TIE TIED = 0", _LOST, _WON],
}
_STEPS = {
    rules: {MISSED: None, "?": None} | {word: step for step, each in enumerate(words) for word in each.split()}
    for rules, words in _WORDS.items()
}


def steps_in(cells: Iterable[str], rules: Rules) -> list[int | str | None]:
    """One for each round: None if it was missed, and the text itself if it cannot be read.

    A number counts by its sign.
    """
    known = _STEPS[rules]
    steps: list[int | str | None] = []
    for word in (word for cell in cells for word in words_of(cell) or [MISSED]):
        if word in known:
            steps.append(known[word])
        elif re.fullmatch(r"[01WL+?]{4,}|[WLDT=?+-]+", word):
            steps += [known.get(letter, letter) for letter in word]
        elif re.fullmatch(r"-?[0-9]{1,3}(\.[0-9]+)?", word):
            steps.append(known[str((float(word) > 0) - (float(word) < 0))])
        else:
            steps.append(word)
    return steps

"""A portrait of rock-paper-scissors in English, a few plain sentences for each part."""

from mindreader.portrait.luck import Luck
from mindreader.portrait.rps import RpsPortrait
from mindreader.portrait.rps.forecast import FIRST_COUNTED_ROUND
from mindreader.text import counted
from mindreader_core.machines import rps

_CLUES = {
    rps.FAVOURITES: "how often you had lately played each move",
    rps.SEQUENCES: "the order of your last few moves",
    rps.TURNS: "the way you step from one move to the next",
    rps.OUTCOMES: "what you do after a win, a loss or a draw",
    rps.REPLIES: "how you answer its own moves",
}
_READING = {
    "found": "So it was very likely reading you.",
    "hint": "So it may have been reading you, but that is not proof.",
    "chance": "So its guesses could be luck.",
    "too_few": "That is too short to tell.",
}


def short_form(portrait: RpsPortrait) -> list[str]:
    return list(filter(None, [score(portrait), forecast(portrait), noticed(portrait), tell(portrait), place(portrait)]))


def score(portrait: RpsPortrait) -> str:
    said = f"You won {counted(portrait.wins, 'round')}, lost {portrait.losses:,} and drew {portrait.draws:,}"
    if not portrait.lead_luck:
        return f"{said}: level, as dice are on average."
    by_luck = f"Luck alone would leave you this far {'ahead' if portrait.lead > 0 else 'behind'}"
    return f"{said}: a score of {portrait.lead:+,}. {by_luck} {_times(portrait.lead_luck)}."


def forecast(portrait: RpsPortrait) -> str:
    accuracy, luck = portrait.forecast, portrait.forecast_luck
    if accuracy.rate is None:
        return ""
    return (
        f"From round {FIRST_COUNTED_ROUND} on, it guessed {accuracy.hits:,} of your {counted(accuracy.trials, 'move')} "
        f"({accuracy.rate:.0%}). Luck gets a third, and would guess this many {_times(luck)}. {_READING[luck.verdict]}"
    )


def noticed(portrait: RpsPortrait) -> str:
    if not portrait.noticed or not portrait.forecast.trials:
        return ""
    said = noticed_sentence(*portrait.noticed)
    return f"In the last game, {said[0].lower()}{said[1:]}" if portrait.games > 1 else said


def noticed_sentence(kind: str, hits: int, calls: int) -> str:
    """From a machine's `noticed()`."""
    if kind == rps.NOTHING:
        return "None of its clues has stood out."
    return f"Its best clue was {_CLUES[kind]}, which called {hits} of {calls} moves."


def tell(portrait: RpsPortrait) -> str:
    if not portrait.tell:
        return "Your tell: nothing obvious."
    caution = "It is a hint, not proof."
    if portrait.tell_luck:
        caution = f"Dice would seem to have one this strong {_times(portrait.tell_luck)}."
    return f"Your tell: {portrait.tell.sentence()} {caution}"


def place(portrait: RpsPortrait) -> str:
    return portrait.place.sentence("Your last score" if portrait.games > 1 else "Your score") if portrait.place else ""


def _times(luck: Luck) -> str:
    return f"in {counted(luck.in_100, 'try', 'tries')} of 100" if luck.in_100 else "in fewer than 1 try of 100"

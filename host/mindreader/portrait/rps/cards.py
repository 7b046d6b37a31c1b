"""What is said after one game of rock-paper-scissors: numbers and ids for the display, and English for the terminal."""

from dataclasses import replace

from mindreader.logs.events import Points
from mindreader.logs.games import LoggedGame
from mindreader.portrait.luck import luck_of
from mindreader.portrait.rps import portray_rps
from mindreader.portrait.rps.dice import chance_of_lead, dice_with_a_tell
from mindreader.portrait.rps.forecast import FIRST_COUNTED_ROUND
from mindreader.portrait.rps.messages import short_form


def cards(game: LoggedGame, score: Points) -> dict[str, object]:
    lead = score[0] - score[1]
    found: dict[str, object] = {"luck": lead and luck_of(chance_of_lead(lead, game.target), game.target)._asdict()}
    if not (game.rounds and game.whole):
        return found
    portrait = portray_rps([game])
    found["habit"] = {
        "tell": portrait.tell,
        "luck": portrait.tell_luck and portrait.tell_luck._asdict(),
        "dice": dice_with_a_tell(portrait.rounds),
    }
    if portrait.noticed:  # or else its rules are newer than this display
        found["forecast"] = {
            "first": FIRST_COUNTED_ROUND,
            "hits": portrait.forecast.hits,
            "trials": portrait.forecast.trials,
            "third": round(portrait.forecast.trials / 3),
            "luck": portrait.forecast_luck._asdict(),
            "noticed": portrait.noticed._asdict(),
        }
    return found


def sentences(game: LoggedGame) -> list[str]:
    return short_form(replace(portray_rps([game]), place=None))

"""What is said after one game of matching pennies: numbers and ids for the display, and English for the terminal."""

from mindreader.logs.events import Points
from mindreader.logs.games import LoggedGame
from mindreader.portrait.pennies import portray
from mindreader.portrait.pennies.luck import luck_of_score, luck_of_tell
from mindreader.portrait.pennies.messages import short_form


def cards(game: LoggedGame, score: Points) -> dict[str, object]:
    found: dict[str, object] = {"luck": luck_of_score(score)._asdict()}
    if game.counted and game.rounds and game.whole:
        portrait = portray([game])
        found["habit"] = {
            "tell": portrait.tell,
            "luck": portrait.tell and luck_of_tell(portrait.tell, portrait.rounds)._asdict(),
            "run": portrait.runs.longest,
            "coin_run": round(portrait.runs.coin_longest),
        }
    return found


def sentences(game: LoggedGame) -> list[str]:
    portrait = portray([game])
    said = short_form(portrait)
    if portrait.tell and portrait.switches.evidence.verdict != "too_few":
        games = luck_of_tell(portrait.tell, portrait.rounds).in_100 or "fewer than 1"
        said.append(f"Someone tossing a coin would seem to have a tell this strong in {games} of 100 games.")
    return said

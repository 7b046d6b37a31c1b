"""What the display's cards say of one game of matching pennies, as numbers and ids."""

from mindreader.logs.events import Points
from mindreader.logs.games import LoggedGame
from mindreader.portrait.pennies import portray
from mindreader.portrait.pennies.luck import luck_of_score, luck_of_tell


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

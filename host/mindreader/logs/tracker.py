"""From events to games. The audit, the portrait, the export and the display all see a game through this."""

from collections.abc import Iterable, Iterator

from mindreader.logs.events import Answered, Ended, Event, Malformed, Opened, Sealed, Started, StartedUnknown
from mindreader.logs.games import Answer, LoggedGame
from mindreader_core.rules import PENNIES, RULES

_IN_PLAY = (Sealed, Opened, Ended)


class GameTracker:
    """Follows events in the order in which a box wrote them, with or without gaps. It believes what it is told."""

    def __init__(self) -> None:
        self.game: LoggedGame | None = None  # the latest, whether or not it is over
        self.previous: LoggedGame | None = None

    def feed(self, event: Event) -> LoggedGame | None:
        """Takes the next event into its game, and gives that game. Gives None if it added to none."""
        if not isinstance(event, _IN_PLAY):
            return self._other(event)
        game = self.game
        if not (game and game.number == event.game and game.boot == event.boot and game.box == event.box):
            game = self._begin(_bare_game(event, event.game, PENNIES.name))
        if game.logged_result:
            return None
        game.last_uptime = event.uptime
        if isinstance(event, Sealed):
            game.commits[event.round], game.sealed_at[event.round] = event.commit, event.uptime
            return game
        if isinstance(event, Opened):
            return game if _add_round(game, event) else None
        game.logged_result, game.logged_score = event.result, event.score
        game.result = event.result if game.whole else None
        return game

    def _other(self, event: Event) -> LoggedGame | None:
        if isinstance(event, Started):
            game = self._begin(_bare_game(event, event.game, event.play))
            game.machine, game.version, game.target, game.mode = event.machine, event.version, event.target, event.mode
            game.memory, game.block, game.start_seen = event.memory, event.block, True
            game.label, game.fixed_length = event.label, event.fixed or bool(game.rules.rounds)
            return game
        if isinstance(event, StartedUnknown):
            return self._begin(_bare_game(event, event.game, event.play))
        if isinstance(event, Answered) and self.game and self.game.key == (event.box, event.boot, event.second):
            self.game.answer = _answer(event, self.previous, self.game)
            return self.game
        if isinstance(event, Malformed) and event.kind == "open" and self.game and not self.game.start_seen:
            self.game.play = ""  # not our moves, so not a game of ours
        return None

    def _begin(self, game: LoggedGame) -> LoggedGame:
        if not (self.game and self.game.key == game.key):  # or else it is being sent again
            self.previous = self.game
        self.game = game
        return game


def track_games(events: Iterable[Event], partial: bool = False) -> Iterator[LoggedGame]:
    """Each game of a kind that this version knows. With `partial`, those whose start was not seen come too."""
    for game in _every_game(events):
        if game.play in RULES and (game.start_seen or (partial and game.loose_rounds)):
            yield game


def _add_round(game: LoggedGame, event: Opened) -> bool:
    played = event.played
    if played.rules.name != game.play:
        if game.play not in RULES:
            return False
        if game.rules.moves == played.rules.moves:  # two games may spell their moves alike
            played = event.played = played._replace(rules=game.rules)
        elif game.start_seen or game.salts:
            return False
        game.play = played.rules.name  # with no start, only its moves can tell
    number = played.number
    if number in game.salts:
        return False
    if number == len(game.rounds) + 1 and game.start_seen:
        game.rounds.append(played)
    else:
        game.loose_rounds.append(played)
        game.loose_scores[number] = event.score
    game.salts[number], game.logged_score = event.salt, event.score
    return True


def _answer(event: Answered, first: LoggedGame | None, second: LoggedGame) -> Answer | None:
    """None unless the log has the start of the game in which the learning machine played."""
    reading = second if event.reader == 2 else first
    if reading and reading.start_seen and reading.key == (second.box, second.boot, second.number + event.reader - 2):
        return Answer(reading.machine, event.reader, event.answer)
    return None


def _every_game(events: Iterable[Event]) -> Iterator[LoggedGame]:
    """A game is given only when the next begins, since a blind test's answer comes after its end."""
    tracker, given = GameTracker(), None
    for event in events:
        tracker.feed(event)
        if tracker.previous is not given and (given := tracker.previous):
            yield given
    if tracker.game:
        yield tracker.game


def _bare_game(event: Event, number: int, play: str) -> LoggedGame:
    game = LoggedGame(event.box, event.boot, number, "", 0, 0, "", play=play, start_seen=False)
    game.arrived, game.sequence = event.arrived, event.sequence
    game.first_uptime = game.last_uptime = event.uptime
    return game

"""The screen for studies: the choice, the round's outcome and the progress, and no more."""

from collections.abc import Iterator

from rich.text import Text

from mindreader.logs.events import Opened
from mindreader.logs.games import LoggedGame
from mindreader.terminal.narrator import PlayNarrator, spoken
from mindreader.terminal.picture import key_captions
from mindreader_core.rules import MACHINE, PLAYER

_OUTCOMES = {PLAYER: "You won the round.", MACHINE: "You lost the round.", None: "The round was a draw."}


class PlainNarrator(PlayNarrator):
    def follow(self, line: bytes) -> Iterator[str]:
        for event, game in self._follower.feed(line).steps:
            self.game = game or self.game
            if game and isinstance(event, Opened):
                yours, its = map(spoken, event.played.move_names)
                self.last_round = f"You: {yours}. Computer: {its}. {_OUTCOMES[event.played.winner]}"
                yield f"{_progress(game, event.played.number)}. {self.last_round}"
            yield from self._notice(event)


def draw_plain(narrator: PlayNarrator) -> Text:
    game = narrator.game
    assert game
    rows = [_progress(game, len(game.rounds) + 1), "      ".join(key_captions(game.rules))]
    if game.finished:
        rows = ["That was the last round. Thank you.", "Q quits."]
    return Text("\n" * 8 + "\n\n\n".join([narrator.last_round, *rows]), justify="center")


def _progress(game: LoggedGame, number: int) -> str:
    return f"Round {number} of {game.target}" if game.fixed_length or game.rules.rounds else f"Round {number}"

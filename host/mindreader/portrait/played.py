"""One game of any kind, in the few bytes a round that a portrait needs, and what is said of it whatever its kind."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from mindreader.logs.games import Answer, LoggedGame
from mindreader.pages.names import machine_title
from mindreader.portrait.ranking import Place
from mindreader.text import counted, listed, printable
from mindreader_core.machines.base import Guess, Machine
from mindreader_core.rules import Rules

# Sums up a machine's forecasts, from each move of the player's with its guess at it. It has then learned them all.
Judge = Callable[[Machine, Iterable[tuple[int, Guess]]], Any]

UNFINISHED = "abandoned"
_NO_START = "no start"


class Played(NamedTuple):
    machine: str
    moves: bytes  # the player's; none if the game is left out
    shown: bytes  # the opponent's, if the player saw any
    score: tuple[float, float]  # the player's rounds and the machine's, of these; in a replay, as its odds would win
    forecasts: Any  # as the game's `Judge` gave them, or None if this version cannot replay it
    replayed: bool = False  # the machine met the player only afterwards
    person: str = ""
    condition: str = ""
    # Only a log tells the rest.
    result: str = ""
    last_score: tuple[int, int] = (0, 0)  # with the rounds that the log lacks
    left_out: str = ""  # why: its mode, its kind of game, or that it has no start
    loose_rounds: int = 0
    blind_test: tuple[str, str, int] | None = None  # the same for both of its games
    answer: Answer | None = None
    place: Place | None = None

    @classmethod
    def logged(cls, game: LoggedGame, rules: Rules, judge: Judge) -> "Played":
        if not game.start_seen:  # its mode and machine are unknown
            return cls("", b"", b"", (0, 0), None, left_out=_NO_START, loose_rounds=len(game.loose_rounds))
        if game.play != rules.name or not game.counted:
            return cls("", b"", b"", (0, 0), None, left_out=game.mode if game.play == rules.name else game.play)
        forecasts = None
        with suppress(ValueError):  # rules that this version lacks, or a memory that they cannot have left
            machine, guesses = game.replayed or (game.new_machine(), [])
            pairs = zip(game.rounds, guesses, strict=True) if game.replayed else game.replay(machine)
            forecasts = judge(machine, ((each.player_move, guess) for each, guess in pairs))
        return cls(
            game.machine,
            bytes(each.player_move for each in game.rounds),
            bytes(each.machine_move for each in game.rounds),
            game.score,
            forecasts,
            result=game.result or game.logged_result or UNFINISHED,
            last_score=game.last_score,
            loose_rounds=len(game.loose_rounds),
            blind_test=(game.box, game.boot, game.number - game.block) if game.block else None,
            answer=game.answer,
        )

    @property
    def is_control(self) -> bool:
        """Whether it is the coin's half of a blind test."""
        return self.blind_test is not None and self.machine == "coin"


class LeftOut(NamedTuple):
    """As text, a sentence for each kind that there is."""

    left_out: dict[str, int]  # games that do not count, by mode
    unstarted_games: int
    unstarted_rounds: int
    loose_rounds: int

    @classmethod
    def of(cls, games: Sequence[Played]) -> "LeftOut":
        kinds = Counter(sorted(game.left_out for game in games if game.left_out))
        unstarted = kinds.pop(_NO_START, 0), sum(game.loose_rounds for game in games if game.left_out)
        return cls(dict(kinds), *unstarted, sum(game.loose_rounds for game in games if not game.left_out))

    def __str__(self) -> str:
        kinds = " and ".join(counted(games, f"{printable(mode)} game") for mode, games in self.left_out.items())
        said = [kinds and f"Left out: {kinds}. Only normal and blind games count towards a portrait."]
        if self.unstarted_games:
            rounds, games = counted(self.unstarted_rounds, "round"), counted(self.unstarted_games, "game")
            said.append(f"Left out: {rounds} of {games} whose start is not in the log.")
        if self.loose_rounds:
            said.append(f"Left out: {counted(self.loose_rounds, 'round')} that came after a lost line.")
        return " ".join(filter(None, said))


def opponents(games: Sequence[Played]) -> str:
    """Who was played, and to whom moves were only replayed."""
    met, replayed = (
        listed(sorted({machine_title(game.machine) for game in games if game.moves and game.replayed == afterwards}))
        for afterwards in (False, True)
    )
    replay = (
        f"Moves from a table were replayed to {replayed}, which guessed each before it saw it. Where it would have "
        "left its guess to chance, it scores what it would win on average."
    )
    return " ".join(filter(None, [met and f"You played {met}.", replayed and replay]))


def results(games: Sequence[Played]) -> str:
    """How the games ended, where a log says."""
    ended = [game for game in games if game.moves and game.result and not game.is_control]
    tally = Counter(game.result for game in ended)
    if len(ended) == 1:
        (game,) = ended
        said = {"player": "You won the game", "machine": "The machine won the game", "draw": "The game was drawn"}
        score = "you {}, the machine {}".format(*game.last_score)
        lost = " The log has lost a line, so what follows is of the rounds before it." * (game.score != game.last_score)
        return f"{said.get(game.result, 'The game was left unfinished')}: {score}.{lost}"
    unfinished = tally.pop(UNFINISHED, 0)
    drawn = f", with {tally['draw']:,} drawn" * bool(tally["draw"])
    winners = f"the machine won {tally['machine']:,} and you won {tally['player']:,}{drawn}"
    return (
        f"Of {counted(tally.total(), 'finished game')}, {winners}. " * bool(tally)
        + f"{counted(unfinished, 'game was', 'games were')} left unfinished." * bool(unfinished)
    ).strip()

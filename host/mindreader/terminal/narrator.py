"""What the terminal says about play. It reads only the box's log, so it cannot know a move before it is opened."""

from collections.abc import Callable, Iterator

from mindreader.audit.follower import Follower
from mindreader.audit.messages import describe_finding, describe_verdict
from mindreader.audit.results import GameReport
from mindreader.games import GAMES
from mindreader.logs.events import Answered, Event, Notice, Opened, Started
from mindreader.logs.games import LoggedGame
from mindreader.logs.opened_seals import opened_seals
from mindreader_core.machines.ensemble import Ensemble
from mindreader_core.rules import MACHINE, PLAYER

Cards = dict[str, list[str]]  # each one's sentences, by its title

_SIDE_NAMES = {"L": "left", "R": "right"}
_POINTS = {PLAYER: "your point", MACHINE: "its point", None: "a draw"}
_RESULTS = {"player": "You win", "machine": "The machine wins", "draw": "The game is drawn"}
_ORDINALS = {1: "first", 2: "second"}


def spoken(move: str) -> str:
    return _SIDE_NAMES.get(move, move)


class PlayNarrator:
    """`place` says how a finished game compares with earlier ones."""

    def __init__(self, place: Callable[[LoggedGame], str]) -> None:
        self.game: LoggedGame | None = None  # the latest
        self.last_round = ""
        self.headline = ""  # of the last game that ended, or the last test that was answered
        self.cards: Cards = {}
        self.notices: list[str] = []
        self._place = place
        self._follower = Follower()
        self._reports: list[GameReport] = []  # of the last two games

    def follow(self, line: bytes) -> Iterator[str]:
        """Takes in a line of the log, and gives any sentences that it calls for."""
        update = self._follower.feed(line)
        for event, game in update.steps:
            self.game = game or self.game
            match event:
                case Started():
                    self.last_round = ""
                case Opened(played=played, score=(player, machine)):
                    yours, its = map(spoken, played.move_names)
                    self.last_round = (
                        f"Round {played.number}: you chose {yours}, the machine had chosen {its}: "
                        f"{_POINTS[played.winner]} ({player}-{machine})."
                    )
                    yield self.last_round
                case Answered(reader=reader):
                    reading = self._reports[reader - 1]
                    verdict = "Correct" if event.answer == reader else "Wrong"
                    answer = [
                        f"The machine ({reading.game.machine}) played the {_ORDINALS[reader]}, and a coin the other.",
                        "One answer proves little: a guess is right half the time.",
                        f"The rest is about the {_ORDINALS[reader]} game.",
                    ]
                    headline = f"{verdict}. You named the {_ORDINALS[event.answer]} game."
                    yield from self._conclude(headline, {"Answer": answer, **self._cards_of(reading)})
            yield from self._notice(event)
        for report in update.games:
            self._reports, game = [*self._reports[-1:], report], report.game
            if game.rounds:
                result = _RESULTS.get(game.result or "", "The game was left unfinished")
                headline = f"{result}: you {game.score[0]}, machine {game.score[1]}."
                yield from self._conclude(headline, {} if game.block else self._cards_of(report))

    def _notice(self, event: Event) -> Iterator[str]:
        if isinstance(event, Notice):
            self.notices += [f"The box's {event.subject} is {event.problem}: {event.detail.replace('_', ' ')}."]
            yield self.notices[-1]

    def _conclude(self, headline: str, cards: Cards) -> list[str]:
        self.headline, self.cards = headline, cards
        return [headline, *(sentence for card in cards.values() for sentence in card), ""]

    def _cards_of(self, report: GameReport) -> Cards:
        game = report.game
        cards = {"Result": GAMES[game.rules].sentences(game), "Its memory": _memory(game), "Fair play": _audit(report)}
        if game.finished and game.counted:
            cards["Result"].append(self._place(game))
        return {title: card for title, card in cards.items() if card}


def _memory(game: LoggedGame) -> list[str]:
    said, machine = [], game.new_machine()
    if isinstance(machine, Ensemble):
        list(game.replay(machine))
        models = zip(machine.weights(), machine.accounts(), strict=True)
        said = ["Its five models, with their final weights:"]
        said += [f"{weight / 1000:>4.0%} {name}: {account}" for (name, weight), account in models]
    if game.memory:
        said.append("It also drew on earlier games, and will carry this one into the next.")
    elif game.memory is not None and game.machine != "coin":
        said.append("It began with no memory, and will carry this game into the next.")
    return said


def _audit(report: GameReport) -> list[str]:
    seal = opened_seals(report.game)[-1]
    return [
        f"The audit says {describe_verdict(report.verdict, len(report.game.rounds), 1, report.checks)}",
        *map(describe_finding, report.findings),
        f"Round {seal.round} was sealed as {seal.commit}. Check it:",
        f"  printf '{seal.text}' | sha256sum",
    ]

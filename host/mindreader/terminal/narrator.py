"""What the terminal says about play. It reads only the box's log, so it cannot know a move before it is opened."""

from mindreader.audit.follower import Follower
from mindreader.audit.messages import describe_finding, describe_verdict
from mindreader.audit.results import GameReport
from mindreader.logs.events import Answered, Ended, Notice, Opened, Sealed, Started, Status, parse_event
from mindreader.logs.games import LoggedGame
from mindreader.logs.opened_seals import OpenedSeal, opened_seals
from mindreader.logs.tracker import GameTracker
from mindreader.portrait.pennies import portray
from mindreader.portrait.pennies.luck import luck_of_tell
from mindreader.portrait.pennies.messages import short_form
from mindreader.portrait.ranking import Ranking
from mindreader.portrait.rps import messages, portray_rps
from mindreader_core.console import QUESTION, WAITING
from mindreader_core.machines.ensemble import Ensemble
from mindreader_core.rules import MACHINE, PLAYER, RPS

SIDE_NAMES = {"L": "left", "R": "right"}
_POINTS = {PLAYER: "your point", MACHINE: "its point", None: "a draw"}
_RESULTS = {
    "player": "You win",
    "machine": "The machine wins",
    "draw": "The game is drawn",
    "abandoned": "The game was left unfinished",
}
_ORDINALS = {1: "first", 2: "second"}


class PlayNarrator:
    """`ranking` has the earlier games of rock-paper-scissors, to compare the player with."""

    def __init__(self, ranking: Ranking | None = None) -> None:
        self.seal = ""  # the commitment that is waiting to be opened
        self.last_round = ""
        self.opened: OpenedSeal | None = None  # the last round's
        self.score_up = False  # the tubes show a game's score, not the attract pattern or a blind test's question
        self._tracker = GameTracker()
        self._ranking = ranking or Ranking()
        self._auditor = Follower()

    def follow(self, raw: bytes) -> list[str]:
        """Takes in a line of the log, and gives any paragraph that it calls for."""
        event = parse_event(raw.rstrip())
        game, latest = self._tracker.feed(event), self._tracker.game
        audited = (
            self._auditor.feed(raw).games if latest and latest.play == RPS.name else None
        )  # pennies shows no audit
        match event:
            case Started():
                self.last_round, self.opened, self.score_up = "", None, True
            case Status() if event.state == QUESTION or (event.state == WAITING and not event.card):
                self.score_up = False
            case Sealed():
                self.seal = f"Round {event.round} is sealed: {event.commit}"
            case Opened(played=played, score=(player, machine)) if game:
                self.seal, self.opened = "", opened_seals(game)[-1]
                yours, its = (SIDE_NAMES.get(move, move) for move in played.move_names)
                self.last_round = (
                    f"Round {played.number}: you chose {yours}, the machine had chosen {its}: {_POINTS[played.winner]} "
                    f"({player}-{machine})."
                )
            case Ended() if game:
                self.seal = ""
                if audited and game.rounds:
                    return _rps_ending(game, event.result, self._ranking, audited[-1])
                return _ending(game, event.result)
            case Answered() if game and self._tracker.previous:
                return _revelation([self._tracker.previous, game], event)
            case Notice():
                return [f"The box's {event.subject} is {event.problem}: {event.detail.replace('_', ' ')}."]
        return []


def _headline(game: LoggedGame, result: str) -> str:
    return f"{_RESULTS[result]}: you {game.score[0]}, machine {game.score[1]}."


def _rps_ending(game: LoggedGame, result: str, ranking: Ranking, audit: GameReport) -> list[str]:
    verdict = describe_verdict(audit.verdict, len(game.rounds), 1, audit.checks)
    return [
        _headline(game, result),
        *messages.short_form(portray_rps([game], ranking)),
        *_carried(game),
        f"The audit says {verdict}",
        *map(describe_finding, audit.findings),
        *_seal_to_check(game),
    ]


def _ending(game: LoggedGame, result: str) -> list[str]:
    if not game.rounds:
        return []
    headline = _headline(game, result)
    return [headline] if game.block else [headline, *_portrait(game), *_accounts(game), *_seal_to_check(game)]


def _revelation(games: list[LoggedGame], event: Answered) -> list[str]:
    verdict = "Correct" if event.answer == event.reader else "Wrong"
    reading = games[event.reader - 1]
    return [
        f"{verdict}. You named the {_ORDINALS[event.answer]} game. The machine ({reading.machine}) played the "
        f"{_ORDINALS[event.reader]}, and a coin the other. One answer proves little: a guess is right half the time.",
        f"In the {_ORDINALS[event.reader]} game, against the machine:",
        *_portrait(reading),
        *_seal_to_check(games[1]),
    ]


def _portrait(game: LoggedGame) -> list[str]:
    portrait = portray([game])
    lines = short_form(portrait)
    if portrait.tell and portrait.switches.evidence.verdict != "too_few":
        games = luck_of_tell(portrait.tell, portrait.rounds).in_100 or "fewer than 1"
        lines.append(f"Someone tossing a coin would seem to have a tell this strong in {games} of 100 games.")
    return lines + _carried(game)


def _carried(game: LoggedGame) -> list[str]:
    carried = game.memory is not None and game.machine != "coin"
    return ["It also drew on earlier games, and will carry this one into the next."] * carried


def _seal_to_check(game: LoggedGame) -> list[str]:
    seal = opened_seals(game)[-1]
    return [
        f"Round {seal.round} was sealed as {seal.commit}. Check it:",
        f"  printf '{seal.text}' | sha256sum",
    ]


def _accounts(game: LoggedGame) -> list[str]:
    """What each of the ensemble's models saw."""
    machine = game.new_machine()
    if not isinstance(machine, Ensemble):
        return []
    list(game.replay(machine))
    models = zip(machine.weights(), machine.accounts(), strict=True)
    return ["Its five models, with their final weights:"] + [
        f"{weight / 1000:>4.0%} {name}: {account}" for (name, weight), account in models
    ]

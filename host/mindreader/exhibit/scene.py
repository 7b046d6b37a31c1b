"""What the page draws, as one pure function of the box's status and the games that it has logged.

No forecast is in a scene, except in the glass box. During a blind test, nothing in it depends on who is playing.
"""

from dataclasses import dataclass, field, replace
from math import ceil
from typing import Literal

from mindreader.exhibit import machine_view
from mindreader.exhibit.cards import Cards, known
from mindreader.exhibit.demonstration import Demonstration
from mindreader.exhibit.shown_game import ShownGame
from mindreader.logs.clock import seconds
from mindreader.logs.events import Points, Round, Status
from mindreader.logs.games import LoggedGame
from mindreader_core.console import CALL, LEAST_IDLE, MOVE, QUESTION, SHOWING, WAITING, centre_confirms
from mindreader_core.rules import DRAW, MACHINE, PENNIES, PLAYER, RESULTS, rules_of

_ROUNDS_SHOWN = 12
_LAMP_SECONDS = 1.0  # a last guess that stayed lit would read as the coming one


@dataclass(frozen=True)
class Setup:
    """The box as it is set up, with what this visitor has chosen."""

    play: str = PENNIES.name
    moves: tuple[str, ...] = PENNIES.moves
    mode: str = "normal"
    memory: str = "fresh"
    target: int = 0
    fixed: bool = False  # the owner has fixed the number of rounds, which is then `target`
    opponent: str | None = None  # None during a blind test
    offers: dict[str, str] = field(default_factory=dict)  # each opponent's game, as centre steps through them
    language: int = 0
    buttons: int = 3  # 0 if the firmware is too old to say, and so works its buttons in another way
    centre_confirms: bool = True  # or else holding a side does
    tally: Points | None = None


@dataclass(frozen=True)
class Wait:
    state: str = SHOWING  # what the box is waiting for, as in mindreader_core.console
    hint: str = ""
    closing: int | None = None  # the seconds left, once the box has warned of them
    still: bool = False  # nothing has happened for long enough that a newcomer may end the game
    card: int = 0  # counts round from 0 as the cards are turned
    choice: int = 0  # of a blind test's blocks


@dataclass(frozen=True)
class ShownRound:
    number: int
    player: str
    machine: str
    winner: str
    by: Literal["forecast", "commutator"] | None


@dataclass(frozen=True)
class Play:
    block: int
    rounds: list[ShownRound]  # the latest few
    round: int  # the next
    seal: str | None  # its commit, once it is sealed
    over: bool
    lamp: str | None  # the guess that is lit
    weights: dict[str, float] | None
    lesson: machine_view.Lesson | None


@dataclass(frozen=True)
class Scene:
    screen: Literal["absent", "waiting", "playing", "question", "after"]
    setup: Setup = field(default_factory=Setup)
    wait: Wait = field(default_factory=Wait)
    score: Points | None = None
    game: Play | None = None
    blocks: list[Points] | None = None  # the scores that a blind test asks about
    cards: Cards | None = None
    demonstration: Demonstration | None = None
    absence: str | None = None  # why there is no box to show
    virtual: bool = False
    recording: bool = True


def scene_of(
    status: Status, overtaken: bool, games: list[ShownGame], cards: Cards | None, uptime: float, still_for: float
) -> Scene:
    """`games` is the latest game, after the first if it is a blind test's second, and `cards` are what came of them.

    The status is `overtaken` if the game has moved on since. `uptime` is now, by the box's clock.
    """
    setup, shown = _setup(status), games[-1] if games else None
    if overtaken:
        wait = Wait(_awaited(shown.game) if shown else MOVE, still=still_for >= LEAST_IDLE)
    else:
        closing = max(0, ceil(status.closing - still_for)) if status.closing else None
        wait = Wait(status.state, status.hint, closing, still_for >= LEAST_IDLE, max(status.card - 1, 0), status.choice)

    if cards and (status.card if wait.state == WAITING else cards.reveal):
        return Scene("after", setup, wait, cards.result.score, cards=cards)
    if not shown or wait.state == WAITING or shown.game.logged_result == "abandoned":
        return Scene("waiting", setup)
    setup = replace(setup, opponent=None if shown.game.block else known(shown.game.machine))
    if wait.state == QUESTION and len(games) == 2:
        return Scene("question", setup, wait, blocks=[block.score for block in games])
    return Scene("playing", setup, wait, shown.score, _play(shown, uptime))


def _awaited(game: LoggedGame) -> str:
    if game.logged_result:
        return SHOWING
    return CALL if game.mode == "ritual" and game.commits.keys() <= game.salts.keys() else MOVE


def _setup(status: Status) -> Setup:
    rules = rules_of(status.opponent)
    return Setup(
        play=rules.name,
        moves=rules.moves,
        mode=status.mode,
        memory=status.memory,
        target=status.target,
        fixed=bool(status.rounds),
        opponent=known(status.opponent),
        offers={name: rules_of(name).name for name in status.offers.split(",") if name},
        language=status.language,
        buttons=status.buttons,
        centre_confirms=centre_confirms(status.buttons, rules, status.mode),
        tally=(status.tally.total(PLAYER, rules), status.tally.total(MACHINE, rules)),
    )


def _play(shown: ShownGame, uptime: float) -> Play:
    game = shown.game
    recent = [*game.rounds, *game.loose_rounds][-_ROUNDS_SHOWN:]
    rounds, played = [_round(shown, each) for each in recent], recent[-1].number if recent else 0
    # The ritual's lamp shows a move that the log has yet to reveal, and the glass box names the coming guess.
    lit = recent and game.counted and uptime - (seconds(recent[-1].uptime) or 0) < _LAMP_SECONDS
    return Play(
        block=game.block,
        rounds=rounds,
        round=played + 1,
        seal=game.commits.get(played + 1),
        over=game.rules.result(shown.score, played, game.target, game.fixed_length) is not None,
        lamp=rounds[-1].machine if lit else None,
        weights=None if game.block else machine_view.weights(shown.machine),
        lesson=machine_view.lesson(shown.machine) if game.mode == "glass" else None,
    )


def _round(shown: ShownGame, played: Round) -> ShownRound:
    (player, machine), winner = played.move_names, played.winner
    forecast = None if shown.game.block else shown.forecast.get(played.number)
    return ShownRound(
        played.number,
        player,
        machine,
        RESULTS[DRAW if winner is None else winner],
        None if forecast is None else "forecast" if forecast else "commutator",
    )

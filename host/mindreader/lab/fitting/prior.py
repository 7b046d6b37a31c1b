"""Fits the ensemble's population prior: where its habits model starts, and how fast each weight should learn.

Every person is played through a floating-point twin of that model, fed by the machine's own cues, and the starting
weights and rates are moved down the gradient of the whole game's log loss. The twin leaves out the model's
Reaction, which is silent for most people.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from mindreader.lab.playing import played
from mindreader.people import Person
from mindreader.players.base import FixedMoves
from mindreader_core.machines.base import Machine
from mindreader_core.machines.coin import Coin
from mindreader_core.machines.ensemble import Ensemble
from mindreader_core.machines.ensemble.habits import MAX_WEIGHT, PATTERN_LENGTH, PATTERNS, SCALE, UNIT, Cues
from mindreader_core.machines.ensemble.rules2 import Cues2
from mindreader_core.machines.ensemble.sentences import ADDED_CUE_NAMES, CUE_NAMES

Prior = tuple[tuple[int, int], ...]
Array = NDArray[np.float64]

ROUNDS = 120  # of each person, so that a few long records do not speak for everybody
STEPS = 150

_MAX_RATE = 0.25


@dataclass(frozen=True)
class _Recipe:
    cues: type[Cues]
    opponent: Callable[[], Machine]  # of people who had none
    usual_rate: float
    # On the weights, and on each rate's logarithm's distance from the usual, given the number of moves that count.
    penalties: Callable[[float], tuple[float, float]]
    without_feedback: float  # how much a move counts if the person saw no wins or losses


# By the version of the rules.
RECIPES = {
    1: _Recipe(Cues, Coin, 0.02, lambda moves: (2e-3, 4e-6), without_feedback=1),
    2: _Recipe(Cues2, Ensemble, 0.01, lambda moves: (40 / moves, 1 / moves), without_feedback=1 / 8),
}

# Which side is called 0 is an accident of each study, so the machine starts with no view on it.
_SIDE_CUE = CUE_NAMES.index("on the right")


def fit_prior(people: Sequence[Person], steps: int = STEPS, rules: int = 1) -> Prior:
    """A starting weight and a learning rate for each cue of this version of the rules."""
    recipe = RECIPES[rules]
    cues, switched = tabulate(people, rules)
    shares = np.array([1 if person.opponent else recipe.without_feedback for person in people])
    parameters = np.stack([np.zeros(cues.shape[2]), np.full(cues.shape[2], np.log(recipe.usual_rate))])
    start = parameters.copy()
    penalty = np.array(recipe.penalties((cues[:, :, 0] * shares).sum()))[:, None]
    pace = np.array([[0.025], [0.1]])
    mean, variance = np.zeros_like(parameters), np.zeros_like(parameters)
    for step in range(1, steps + 1):  # Adam, slowing to a stop
        gradient = loss_and_gradient(parameters, cues, switched, shares)[1] + penalty * (parameters - start)
        gradient[0, _SIDE_CUE] = 0
        mean += 0.15 * (gradient - mean)
        variance += 0.02 * (gradient**2 - variance)
        direction = mean / (1 - 0.85**step) / (np.sqrt(variance / (1 - 0.98**step)) + 1e-9)
        parameters -= pace * (1 - step / (steps + 1)) * direction
        parameters[1] = np.minimum(parameters[1], np.log(_MAX_RATE))
    weights = np.clip(parameters[0] * SCALE, -MAX_WEIGHT, MAX_WEIGHT)
    return tuple(
        (round(weight), round(rate)) for weight, rate in zip(weights, np.exp(parameters[1]) * SCALE, strict=True)
    )


def cue_names(rules: int) -> list[str]:
    """What each row of a prior is for."""
    patterns = [f"{pattern:0{PATTERN_LENGTH}b}".replace("0", "S").replace("1", "D") for pattern in range(PATTERNS)]
    return [*CUE_NAMES, *(f"after {pattern}" for pattern in patterns), *(ADDED_CUE_NAMES if rules > 1 else ())]


def tabulate(people: Sequence[Person], rules: int = 1) -> tuple[Array, Array]:
    """The cues, by round, person and cue, and whether each person then switched. After a record's end, cues are 0."""
    longest = min(max(len(person.moves) for person in people), ROUNDS)
    cues = np.zeros((longest - 1, len(people), len(cue_names(rules))))
    switched = np.zeros(cues.shape[:2])
    rng = Random(0)
    for column, person in enumerate(people):
        past = RECIPES[rules].cues()
        moves = person.moves[:ROUNDS]
        # People who were shown no opponent are given one: what they could not see, they did not react to.
        imagined = played(RECIPES[rules].opponent(), FixedMoves(moves), len(moves) - 1, rng)
        opponent = person.opponent or [own for own, _ in imagined]
        for row, move in enumerate(moves[:-1]):
            past.note(move, 1 if opponent[row] == move else -1)
            places, values = zip(*past.active(), strict=True)
            cues[row, column, places] = values
            switched[row, column] = move != moves[row + 1]
    return cues / UNIT, switched


def loss_and_gradient(
    parameters: Array, cues: Array, switched: Array, shares: Array | float = 1
) -> tuple[float, Array]:
    """The mean log loss of a move, and its gradient in the two rows of parameters: weights and the logs of rates.

    `shares` says how much each person counts.
    """
    rates = np.exp(parameters[1])
    counted = cues[:, :, 0] * shares  # the first cue is always 1 while a record lasts
    weights = np.tile(parameters[0], (cues.shape[1], 1))
    chances = np.empty_like(switched)
    for row, seen in enumerate(cues):
        chances[row] = 0.5 + 0.5 * np.tanh(np.einsum("pc,pc->p", weights, seen) / 2)
        weights += (switched[row] - chances[row])[:, None] * seen * rates
    surprises = switched - chances

    # Backwards through the game: `regret` is how the loss of all later rounds depends on each person's weights now.
    regret = np.zeros_like(weights)
    by_rate = np.zeros_like(rates)
    for seen, chance, surprise in zip(cues[::-1], chances[::-1], surprises[::-1], strict=True):
        pull = regret * seen
        by_rate += surprise @ pull
        regret -= (shares * surprise + chance * (1 - chance) * (pull @ rates))[:, None] * seen
    loss = -(counted * np.log(np.maximum(1 - np.abs(surprises), 1e-12))).sum()
    return float(loss / counted.sum()), np.stack([regret.sum(axis=0), by_rate * rates]) / counted.sum()

"""Fits the prior of rps-ensemble: where its weights and gains start, and how fast each learns and fades.

Every person is played through a floating-point twin of its forecast, fed by the machine's own clues, and all those
numbers are moved down the gradient of the whole game's log loss. The twin leaves out the limits on weights and gains.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from random import Random

import numpy as np
from numpy.typing import NDArray

from mindreader.people import Person
from mindreader_core.machines.rps_ensemble.clues import SCALE, TABLE_SIZES, TABLES, TALLIES, Clues
from mindreader_core.machines.rps_ensemble.machine import GAIN_FADE, MAX_RATE

RpsPrior = tuple[tuple[int, ...], tuple[int, ...], tuple[tuple[int, ...], ...], tuple[int, ...]]
Array = NDArray[np.float64]

ROUNDS = 300  # of each person, at most
STEPS = 80
_BATCHES = 10

# The box's games are short, so late rounds count for less.
_EARLY_ROUNDS = 100
_LATE_IMPORTANCE = 0.5

_TABLES = len(TABLES)
_WEIGHTS = sum(TABLE_SIZES)
_SILENT = [_WEIGHTS] * 3  # the places of a table that has none: one more weight, which stays 0

# The parameters, end to end. For each part: how many, the first value, Adam's pace, and the pull back to that value.
_PARTS = (
    (_WEIGHTS, 0.0, 0.03, 5e-3),  # weights
    (_TABLES, 1.0, 0.0, 0.0),  # the tables' gains, which are not fitted, since their weights are
    (len(TALLIES), 0.0, 0.16, 1e-5),  # the tallies' gains
    (_TABLES, 0.0, 0.3, 1e-5),  # from here on, logarithms: the rates of the tables' gains
    (len(TALLIES), -1.5, 0.3, 1e-5),  # and of the tallies'
    (_TABLES, -4.0, 0.3, 1e-5),  # the tables' rates
    (_TABLES, -3.2, 0.3, 1e-5),  # early rates
    (_TABLES, -4.0, 0.3, 1e-5),  # fades
)
FIRST_PARAMETERS, _PACES, _PULLS = np.repeat([part[1:] for part in _PARTS], [part[0] for part in _PARTS], axis=0).T
_FIRST_LOGARITHM = _WEIGHTS + _TABLES + len(TALLIES)


@dataclass(frozen=True)
class Recording:
    """People's games as the machine sees them. Each array is by person, then by round."""

    places: NDArray[np.int16]  # by table and move
    newness: Array  # by table: the part of its early rate that applies
    tallies: Array  # by tally and move
    moves: Array  # 1 for the move that came, and 0 for the other two
    importance: Array  # 0 after a record's end

    def of(self, people: Iterable[int]) -> "Recording":
        chosen = list(people)
        return Recording(*(getattr(self, field.name)[chosen] for field in fields(self)))


def record(people: Sequence[Person]) -> Recording:
    shape = (len(people), min(ROUNDS, max(len(person.moves) for person in people)))
    places, newness = np.full((*shape, _TABLES, 3), _WEIGHTS, np.int16), np.zeros((*shape, _TABLES))
    tallies, moves, importance = np.zeros((*shape, len(TALLIES), 3)), np.zeros((*shape, 3)), np.zeros(shape)
    for index, person in enumerate(people):
        rounds = list(zip(person.opponent, person.moves, strict=True))[:ROUNDS]
        clues, visits = Clues(), np.zeros(_WEIGHTS // 3 + 1)
        for number, (shown, move) in enumerate(rounds):
            places[index, number] = [at or _SILENT for at in clues.places()]
            tallies[index, number] = clues.tallies()
            moves[index, number, move] = 1
            rows = places[index, number, :, 0] // 3
            newness[index, number] = 1 / (visits[rows] + 2)
            visits[rows] += 1
            clues.note(shown, move)
        importance[index, : len(rounds)] = 1
    importance[:, _EARLY_ROUNDS:] *= _LATE_IMPORTANCE
    return Recording(places, newness, tallies / SCALE, moves, importance)


def fit_rps_prior(recording: Recording, steps: int = STEPS) -> RpsPrior:
    parameters = FIRST_PARAMETERS.copy()
    mean, variance = np.zeros_like(parameters), np.zeros_like(parameters)
    rng, people = Random(0), list(range(len(recording.moves)))
    batches = min(_BATCHES, len(people))
    for step in range(1, steps + 1):  # Adam, slowing to a stop
        batch = (step - 1) % batches
        if batch == 0:
            people.sort(key=lambda _: rng.random())  # unlike shuffle, random() is the same in every Python
        gradient = loss_and_gradient(parameters, recording.of(people[batch::batches]))[1]
        gradient += _PULLS * (parameters - FIRST_PARAMETERS)
        mean += 0.2 * (gradient - mean)
        variance += 0.03 * (gradient**2 - variance)
        direction = mean / (1 - 0.8**step) / (np.sqrt(variance / (1 - 0.97**step)) + 1e-9)
        parameters -= _PACES * (1 - step / (steps + 1)) * direction
        parameters[_FIRST_LOGARITHM:] = np.minimum(parameters[_FIRST_LOGARITHM:], np.log(MAX_RATE / SCALE))
    return in_integers(parameters)


def in_integers(parameters: Array) -> RpsPrior:
    weights, gains, gain_rates, *rates = (tuple(round(x * SCALE) for x in part) for part in _unpacked(parameters))
    return gains, gain_rates, tuple(zip(*rates, strict=True)), weights


def loss_and_gradient(parameters: Array, recording: Recording) -> tuple[float, Array]:
    """The mean log loss of a move, and its gradient."""
    first_weights, first_gains, gain_rates, steady_rates, early_rates, fades = _unpacked(parameters)
    people, rounds = recording.importance.shape
    importance = recording.importance / recording.importance.sum()
    rates = (steady_rates + early_rates * recording.newness) * (recording.places[..., 0] != _WEIGHTS)
    kept = (1 - fades)[:, None]

    # Each person's weights and gains are kept as offsets from the first ones.
    priors = np.append(first_weights, 0)[recording.places]
    places = recording.places + (_WEIGHTS + 1) * np.arange(people)[:, None, None, None]
    weight_offsets, gain_offsets = np.zeros(people * (_WEIGHTS + 1)), np.zeros((people, len(first_gains)))
    loss, history = 0.0, []
    for now in range(rounds):
        offsets, gains = weight_offsets[places[:, now]], first_gains + gain_offsets
        scores = np.concatenate([priors[:, now] + offsets, recording.tallies[:, now]], axis=1)
        chances = np.exp((gains[:, None] @ scores)[:, 0])
        chances /= chances.sum(axis=1, keepdims=True)
        errors = recording.moves[:, now] - chances
        slopes = (scores @ errors[..., None])[..., 0]
        loss -= importance[:, now] @ (recording.moves[:, now] * np.log(chances)).sum(axis=1)
        history.append((offsets, gains, scores, chances, errors, slopes))
        weight_offsets[places[:, now]] = offsets * kept + rates[:, now, :, None] * errors[:, None]
        gain_offsets = gain_offsets * (1 - 1 / GAIN_FADE) + gain_rates * slopes

    # Backwards through the game: `by_x` is how the loss of this and all later rounds depends on x.
    by_weight_offsets, by_gain_offsets = np.zeros_like(weight_offsets), np.zeros_like(gain_offsets)
    by_priors, by_rates = np.zeros_like(priors), np.zeros_like(rates)
    by_first_gains, by_gain_rates, by_fades = np.zeros_like(first_gains), np.zeros_like(gain_rates), np.zeros(_TABLES)
    for now, (offsets, gains, scores, chances, errors, slopes) in reversed(list(enumerate(history))):
        by_rows, by_slopes = by_weight_offsets[places[:, now]], by_gain_offsets * gain_rates
        by_rates[:, now] = (by_rows @ errors[..., None])[..., 0]
        by_fades -= np.einsum("ptm,ptm->t", by_rows, offsets)
        by_gain_rates += (by_gain_offsets * slopes).sum(axis=0)
        by_errors = (rates[:, now, None] @ by_rows + by_slopes[:, None] @ scores)[:, 0]
        by_errors -= (chances * by_errors).sum(axis=1, keepdims=True)
        by_totals = -importance[:, now, None] * errors - chances * by_errors
        by_priors[:, now] = (
            gains[:, :_TABLES, None] * by_totals[:, None] + by_slopes[:, :_TABLES, None] * errors[:, None]
        )
        by_weight_offsets[places[:, now]] = by_rows * kept + by_priors[:, now]
        by_gains = (scores @ by_totals[..., None])[..., 0]
        by_first_gains += by_gains.sum(axis=0)
        by_gain_offsets = by_gain_offsets * (1 - 1 / GAIN_FADE) + by_gains

    by_rates *= recording.places[..., 0] != _WEIGHTS
    gradient = [
        np.bincount(recording.places.ravel(), by_priors.ravel(), _WEIGHTS + 1)[:_WEIGHTS],
        by_first_gains,
        by_gain_rates * gain_rates,
        by_rates.sum(axis=(0, 1)) * steady_rates,
        (by_rates * recording.newness).sum(axis=(0, 1)) * early_rates,
        by_fades * fades,
    ]
    return float(loss), np.concatenate(gradient)


def _unpacked(parameters: Array) -> list[Array]:
    """The weights, the gains, the gains' rates, and the tables' rates, early rates and fades."""
    gain_rates, table_rates = np.split(np.exp(parameters[_FIRST_LOGARITHM:]), [_TABLES + len(TALLIES)])
    return [*np.split(parameters[:_FIRST_LOGARITHM], [_WEIGHTS]), gain_rates, *table_rates.reshape(3, _TABLES)]

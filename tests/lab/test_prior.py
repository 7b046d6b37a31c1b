"""The fit is tested on made-up people: the real ones are not part of the project."""

from itertools import accumulate
from operator import xor
from pathlib import Path
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

from mindreader.lab.fit_prior import main, prior_source
from mindreader.lab.fitting.prior import fit_prior, loss_and_gradient, tabulate
from mindreader.people import Person, Presses
from mindreader_core.machines import load
from mindreader_core.machines.ensemble import Ensemble, prior, prior2
from mindreader_core.machines.ensemble.habits import SCALE, Habits
from mindreader_core.machines.ensemble.models import SURE, sign
from mindreader_core.machines.ensemble.rules2 import Ensemble2
from testkit.experiments import cross_validation
from testkit.logs import honest_log
from testkit.playing import replay

SHIPPED = [(1, prior.PRIOR), (2, prior2.PRIOR)]


def switchers(rate, count, seed, rounds=40):
    rng = Random(seed)
    return [Person(tuple(accumulate((int(rng.random() < rate) for _ in range(rounds)), xor))) for _ in range(count)]


def as_parameters(pairs):
    weights, rates = np.array(pairs).T / SCALE
    return np.stack([weights, np.log(rates)])


@pytest.mark.parametrize(("rules", "pairs"), SHIPPED)
def test_the_gradient_is_the_slope_of_the_loss(rules, pairs):
    table = *tabulate(switchers(0.6, 3, 0) + switchers(0.3, 2, 1, rounds=15), rules), np.array([1, 0.1, 1, 0.5, 1])
    parameters = as_parameters(pairs)
    gradient = loss_and_gradient(parameters, *table)[1]
    for nudge in np.random.default_rng(0).normal(0, 1e-6, (3, *parameters.shape)):
        above, below = (loss_and_gradient(parameters + way * nudge, *table)[0] for way in (1, -1))
        assert (above - below) / 2 == pytest.approx((gradient * nudge).sum(), rel=1e-4)


@pytest.mark.parametrize(("rules", "pairs"), SHIPPED)
def test_the_twin_forecasts_as_the_integer_model_does(rules, pairs):
    opponent, losses = tuple(Random(5).choices((0, 1), k=40)), []
    people = [Person(person.moves, opponent) for person in switchers(0.7, 10, 2)]
    for person in people:
        habits = Habits(pairs, load("ensemble", rules).cues())
        for guess, move, following in zip(opponent, person.moves, person.moves[1:], strict=False):
            habits.learn(guess, move)
            losses.append(-np.log((1 + sign(following) * habits.lean / SURE) / 2))
    twins_loss = loss_and_gradient(as_parameters(pairs), *tabulate(people, rules))[0]
    assert np.mean(losses) == pytest.approx(twins_loss, abs=0.003)


@pytest.mark.parametrize("rate", [0.25, 0.75])
def test_a_fitted_prior_reads_new_people_of_the_same_kind_from_the_start(rate):
    fitted = fit_prior(switchers(rate, 40, 3), steps=30)
    wins = sum(replay(Ensemble(fitted), person).wins for person in switchers(rate, 100, 4, rounds=8))
    assert wins > 0.64 * 800


def test_rules_2_follow_people_who_saw_the_score_over_twice_as_many_who_did_not():
    rng = Random(0)
    saw = [Person(person.moves, tuple(rng.choices((0, 1), k=40))) for person in switchers(0.25, 20, 3)]
    fitted = fit_prior(saw + switchers(0.75, 40, 4), steps=30, rules=2)
    assert sum(replay(Ensemble2(fitted), Person((side,) * 3)).wins for side in (0, 1)) > 0.6 * 6


def test_cross_validation_never_fits_to_any_record_of_the_person_it_scores(monkeypatch):
    monkeypatch.setattr(cross_validation, "fit_prior", lambda records, rules: set(records))
    first, second = ([Person(each.moves, each.moves) for each in switchers(0.5, 10, seed)] for seed in (6, 7))
    files = [Presses("a", first, []), Presses("b", second, []), Presses("c", switchers(0.5, 10, 8), [])]
    people = [[record for _, record in records] for records in cross_validation.by_person(files)]
    assert people[:10] == [list(pair) for pair in zip(first, second, strict=True)]
    for records, fitted_to in zip(people, cross_validation.held_out_priors(people, Random(0)), strict=True):
        assert fitted_to.isdisjoint(records) and len(fitted_to) == 24


def test_the_shipped_prior_is_in_the_scripts_own_words():
    assert Path(prior.__file__).read_text() == prior_source(prior.PRIOR, 679)
    assert Path(prior2.__file__).read_text() == prior_source(prior2.PRIOR, 679, rules=2)


def test_the_script_prints_a_prior_for_a_folder(tmp_path):
    (tmp_path / "people.txt").write_text("LRLRLRLLRL\nLRRLRLRLRL\n")
    module = {}
    exec(CliRunner().invoke(main, [str(tmp_path)]).stdout, module)
    assert len(module["PRIOR"]) == len(prior.PRIOR) and module["PRIOR"][0][0] > 0
    (tmp_path / "people.txt").write_text("LRLRLRLLRX\n")
    assert CliRunner().invoke(main, [str(tmp_path)]).exit_code == 2


def test_the_script_fits_rules_2_to_a_boxs_log_and_bounds_a_long_one(tmp_path, monkeypatch):
    monkeypatch.setattr("mindreader.lab.fit_prior.MOST_RECORDS", 3)
    (tmp_path / "box.log").write_bytes(b"".join(honest_log(games=4)))
    result, module = CliRunner().invoke(main, [str(tmp_path / "box.log"), "--rules", "2"]), {}
    exec(result.stdout, module)
    assert "3 of the 4 records" in result.stderr and "fitted to 3 records" in module["__doc__"]
    assert len(Ensemble2(module["PRIOR"]).memory()) == len(Ensemble2().memory())

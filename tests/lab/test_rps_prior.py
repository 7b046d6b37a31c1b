from pathlib import Path
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

from mindreader.lab import fit_rps_prior as script
from mindreader.lab.fitting.rps_prior import FIRST_PARAMETERS, fit_rps_prior, in_integers, loss_and_gradient, record
from mindreader.people import Person
from mindreader_core.machines.base import Guess
from mindreader_core.machines.rps_ensemble import RpsEnsemble, prior
from mindreader_core.machines.rps_maths import ONE
from testkit.experiments.rps import replay


def climbers(count, rounds, seed=0):
    """People who mostly play what beats their opponent's last move."""
    rng, people = Random(seed), []
    for index in range(count):
        shown = rng.choices(range(3), k=rounds + index % 3 + 1)
        moves = [(last + 1) % 3 if rng.random() < 0.7 else rng.randrange(3) for last in shown[:-1]]
        people.append(Person(tuple(moves), tuple(shown[1:])))
    return people


def some_parameters():
    return FIRST_PARAMETERS + np.random.default_rng(0).normal(0, 0.08, len(FIRST_PARAMETERS))


def test_the_gradient_is_the_slope_of_the_loss():
    recording, parameters = record(climbers(3, 12)), some_parameters()
    gradient = loss_and_gradient(parameters, recording)[1]
    for place in [0, 4, 20, *range(len(parameters) - 125, len(parameters), 7)]:
        nudge = 1e-5 * (np.arange(len(parameters)) == place)
        above, below = (loss_and_gradient(parameters + sign * nudge, recording)[0] for sign in (1, -1))
        assert gradient[place] == pytest.approx((above - below) / 2e-5, rel=1e-4, abs=1e-9)


def test_the_twin_forecasts_as_the_machine_does():
    (person,), parameters = climbers(1, 80), some_parameters()
    machine, losses = RpsEnsemble(in_integers(parameters)), []
    for shown, move in zip(person.opponent, person.moves, strict=True):
        losses.append(-np.log(machine.chances[move] / ONE))
        machine.learn(Guess(shown, 0), move)
    assert np.mean(losses) == pytest.approx(loss_and_gradient(parameters, record([person]))[0], abs=0.002)


def test_a_fitted_prior_reads_new_people_of_the_same_kind_sooner():
    def hits(fitted):
        return sum(hit for person in climbers(20, 6, seed=1) for _, hit in replay(RpsEnsemble(fitted), person, 6))

    assert hits(fit_rps_prior(record(climbers(20, 20)), steps=20)) > hits(in_integers(FIRST_PARAMETERS)) + 20


def test_the_shipped_file_is_as_the_script_writes_it():
    assert script.rps_prior_source(prior.PRIOR, 409) == Path(prior.__file__).read_text()


def test_the_script_prints_a_prior_that_the_machine_can_play(tmp_path):
    (tmp_path / "class.csv").write_text("name,moves,opponent\r\nAnn,RPSRPS,RRPPSS\r\nBo,rrrr,ppps\r\n", "utf-8-sig")
    result, printed = CliRunner().invoke(script.main, [str(tmp_path)]), {}
    exec(result.stdout, printed)
    assert "fitted to 2 of them" in printed["__doc__"]
    assert RpsEnsemble(printed["PRIOR"]).guess(0).forecast == 0


@pytest.mark.parametrize(
    ("text", "cause"), [("", "no presses"), ("RPSRPS\nSSPRRP", "no opponent"), ("LRRL\nRRLL", "matching pennies")]
)
def test_the_script_refuses_what_it_cannot_read(tmp_path, text, cause):
    (tmp_path / "class.txt").write_text(text)
    result = CliRunner().invoke(script.main, [str(tmp_path)])
    assert result.exit_code == 2
    assert cause in " ".join(result.output.split())

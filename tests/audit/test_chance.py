"""The tests of chance: the steps of the proof in docs/audit.md, and the boxes that only statistics can catch."""

import itertools
import json
from random import Random

import numpy as np
import pytest

from mindreader.audit import bets, chance, situations
from mindreader.audit.chance import ChanceTests
from mindreader.audit.messages import describe_finding
from mindreader.lab.rigged import cheats
from mindreader.lab.rigged.box import HonestBox
from mindreader.logs.games import Round
from mindreader_core.machines import NAMES, create
from testkit.experiments.catching import LIMIT, PLACE, ImperfectTimer, coin_rounds_to_catch, honest_evidence
from testkit.logs import audit, check, reasons


def test_no_more_than_one_unit_is_ever_staked():
    rounds = 4_000_000
    beyond = 0.1 * 1000 / rounds + 0.9 * 1_600_000 / (2 * rounds)  # the integrals of the two tails
    assert bets.start_shares(np.arange(1.0, rounds + 1)).sum() + beyond <= 1 + 1e-6
    assert chance.SHARES.sum() == pytest.approx(1)
    assert sum(bets.STAKES.values()) == pytest.approx(1)
    assert [sum(situations.SHARES.values()), sum(situations.STAKES.values())] == pytest.approx([1, 1])
    assert chance._EVENT_SHARES.sum() + chance._SITUATION_SHARES.sum() == pytest.approx(1)
    assert max(bets.STAKES) < 1  # so no account is ever in debt


def likeliest(wins):
    """The greatest chance that an honest commutator can give to a set of samples, by trying each bit both ways."""
    if len(wins) == 1:
        return wins[0]
    low, high = sorted([likeliest(wins[: len(wins) // 2]), likeliest(wins[len(wins) // 2 :])])
    return 0.49 * low + 0.51 * high


@pytest.mark.parametrize("name", NAMES)
def test_no_honest_commutator_can_beat_the_ceiling_on_a_machines_wins(name):
    rng, machine = Random(1), create(name)
    for _ in range(120):
        guesses = [machine.guess(sample) for sample in range(256)]
        for move in (0, 1):
            winning = guesses[0].odds if move else 256 - guesses[0].odds
            assert likeliest([guess.move == move for guess in guesses]) <= chance.WIN_CEILINGS[winning] + 1e-12
        machine.learn(rng.choice(guesses), int(rng.random() < 0.7))


def test_every_bet_is_at_best_even_against_a_commutator_at_the_edge_of_honest():
    rows = [(sample, sample ^ 9, sample ^ 200, sample ^ 255, sample < 16, sample == 9, sample >= 256 - odds, odds)
            for odds in (128, 200) for sample in range(256)]  # fmt: skip
    for block in np.split(np.array(rows), 2):
        hits, ceilings, _ = chance._outcomes(block)
        assert all(
            likeliest(list(column)) <= ceiling + 1e-12 for column, ceiling in zip(hits.T, ceilings[0], strict=True)
        )


def test_no_bet_on_a_situation_is_favourable_or_can_lose_more_than_it_holds():
    for winning, needs in itertools.product((0, 1, 60, 128, 255, 256), [(1, 1), (1, 9), (20, 3), (0, 0), (900, 900)]):
        rows = np.array([[*[0] * 6, sample < winning, winning, *needs, 3, 2, 0, 0, 0] for sample in range(256)])
        hits, ceilings, _, weights = chance._by_situation(rows)
        assert (weights == weights[0]).all()  # so the stake does not depend on the sample
        assert all(likeliest(list(won)) <= most + 1e-12 for won, most in zip(hits.T, ceilings[0], strict=True))
        assert (1 + max(situations.STAKES) * weights * (hits - ceilings) > 0).all()


def test_luck_weighted_by_sway_adds_up_to_the_games_result():
    for seed in range(20):
        rng, needs, luck = Random(seed), [7, 7], 0.0
        while min(needs):
            won = rng.getrandbits(1)
            luck += situations.sway(*needs) * (won - 0.5)
            needs[won] -= 1
        assert 0.5 + luck == pytest.approx(float(needs[1] == 0))


def test_money_joins_before_each_block():
    hits = np.random.default_rng(0).integers(0, 2, (160, 1)).astype(float)
    ceilings = np.full(hits.shape, 0.51)
    accounts, _ = bets.Accounts.opened(1).after(np.ones(1), hits, ceilings, ceilings, block=16)
    for wealth, (stake, share) in zip(accounts.wealth, bets.STAKES.items(), strict=True):
        expected = 0
        for first in range(0, 160, 16):
            expected += share * bets.start_shares(np.arange(first + 1.0, first + 17)).sum()
            expected *= np.prod(1 + stake * (hits[first : first + 16] - 0.51))
        assert wealth == pytest.approx([expected], rel=1e-9)


def test_settling_many_rounds_at_once_is_the_plain_recurrence():
    hits = np.random.default_rng(0).integers(0, 2, (150, 2)).astype(float)
    ceilings, shares = np.full(hits.shape, 0.51), np.array([0.7, 0.3])
    accounts = bets.Accounts.opened(2)
    for part in (slice(100), slice(100, None)):
        accounts, _ = accounts.after(shares, hits[part], ceilings[part], ceilings[part])
    for wealth, (stake, share) in zip(accounts.wealth, bets.STAKES.items(), strict=True):
        expected = np.zeros(2)
        for number, hit in enumerate(hits, 1):
            expected = (expected + shares * share * bets.start_shares(np.array(number))) * (1 + stake * (hit - 0.51))
        assert wealth == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize(
    ("cheat", "games", "name"),
    [
        (cheats.StuckCommutator, 6, "uniform"),
        (cheats.DropsLosses, 100, "luck"),
        (cheats.BiasedCommutator, 220, "uniform"),
        (cheats.Peeks, 220, "luck"),
    ],
)
def test_caught_in_a_log_by_statistics_alone(cheat, games, name):
    report = audit(cheat("coin", honest_games=3).play(games))
    finding = next(finding for finding in report.boxes[0].findings if finding.check == name)
    assert (report.verdict, check(report, name).status) == ("unfair", "failed")
    assert {check(report, exact).status for exact in ("order", "seals", "replay", "score")} == {"passed"}
    assert f"game {finding.game}, round {finding.round}," in describe_finding(finding)
    assert finding.game > 3


@pytest.fixture(scope="module")
def long_record():
    return honest_evidence(60_000)


@pytest.mark.slow
@pytest.mark.parametrize("machine", ["shannon", "seer", "coin"])
@pytest.mark.parametrize("cheat", [cheats.DropsLosses, cheats.StuckCommutator, cheats.BiasedCommutator, cheats.Peeks])
def test_an_honest_record_hides_nothing_that_follows(long_record, cheat, machine):
    assert not long_record.failures
    assert coin_rounds_to_catch(cheat(machine, seed=1), long_record) <= LIMIT


@pytest.mark.slow
def test_a_failure_gives_the_size_of_the_fault_undiluted(long_record):
    evidence = ChanceTests.from_state(long_record.state())
    for played, odds, *_ in itertools.islice(cheats.BiasedCommutator("coin", seed=2).rounds(), LIMIT):
        evidence.add(played, odds, PLACE)
    details = evidence.failures["uniform"].details
    assert details["hits"] / details["count"] == pytest.approx(0.55, abs=0.02)


def failures_of(samples, move=lambda sample, rng: rng.getrandbits(1)):
    evidence, rng = ChanceTests(), Random(0)
    for sample in itertools.islice(samples, 4000):
        evidence.add(Round(1, move(sample, rng), 0, sample, ""), 0, PLACE)
    evidence.settle()
    assert all(map(describe_finding, evidence.failures.values()))
    return evidence.failures


def drawn(values):
    rng = Random(1)
    return iter(lambda: rng.choice(values), None)


def test_faults_that_leave_the_halves_even():
    shuffled = Random(2).sample(range(256), 256)
    assert not failures_of(drawn(range(256)))
    assert failures_of(drawn(range(0, 256, 2)))["uniform"].details["bit"] == 0
    assert (
        failures_of(drawn(shuffled[:40] + [255 - value for value in shuffled[:40]]))["uniform"].reason == "few_values"
    )
    assert failures_of(itertools.cycle(shuffled))["serial"].reason == "cycle"
    assert "serial" in failures_of(step % 256 for step in itertools.accumulate(drawn(range(-90, 91))))
    assert list(failures_of(drawn(range(256)), lambda sample, rng: sample >> 3 & 1)) == ["independence"]


@pytest.mark.slow
def test_honest_boxes_pass_even_with_an_imperfect_timer():
    for seed in range(10):
        assert not honest_evidence(10_000, ImperfectTimer("coin", seed)).failures


def test_too_few_rounds_is_still_fair():
    short, long = audit(HonestBox("coin").play(2)), audit(HonestBox("coin").play(30))
    assert (short.verdict, check(short, "luck").status, check(long, "luck").status) == ("fair", "too_few", "passed")


def test_one_box_cannot_hide_behind_another():
    report = audit(HonestBox(seed=1).play(30) + cheats.StuckCommutator(seed=2).play(3))
    assert (report.verdict, [box.verdict for box in report.boxes]) == ("unfair", ["fair", "unfair"])


def test_evidence_outlives_a_boot():
    box = cheats.StuckCommutator(target=2, games_a_day=1)
    boots = [box.play(1) for _ in range(30)]
    assert (reasons(audit(boots[0])), audit(*boots).verdict) == ([], "unfair")


def test_evidence_is_the_same_however_often_it_is_saved():
    once, often = ChanceTests(), ChanceTests()
    for number, (played, odds, *needs) in enumerate(itertools.islice(cheats.DropsLosses("coin").rounds(), 2500)):
        once.add(played, odds, PLACE, *needs)
        often.add(played, odds, PLACE, *needs)
        if number % 37 == 0:
            often = ChanceTests.from_state(json.loads(json.dumps(often.state())))
    assert often.checks() == once.checks()
    assert often.failures == once.failures != {}

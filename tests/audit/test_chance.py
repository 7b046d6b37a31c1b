"""The tests of chance: the steps of the proof in docs/audit.md, and the boxes that only statistics can catch."""

import itertools
import json
from copy import deepcopy
from math import prod
from random import Random

import pytest

from mindreader.audit import bets, commutator, luck
from mindreader.audit.auditor import AuditState
from mindreader.audit.messages import describe_finding
from mindreader.lab.rigged import cheats
from mindreader.lab.rigged.box import HonestBox
from mindreader.logs.games import Round
from mindreader_core.machines import ALL_NAMES, create
from mindreader_core.rules import MACHINE, PLAYER, rules_of
from testkit.experiments.catching import (
    LIMIT,
    ImperfectTimer,
    bet_on_games,
    coin_rounds_to_catch,
    honest_evidence,
    place,
)
from testkit.logs import audit, check, reasons, turns_to


def test_no_more_than_one_unit_is_ever_staked():
    handed_out = [bets.handed_out(int(1.5**power) - 1) for power in range(70)]
    assert (handed_out[0], handed_out == sorted(handed_out), handed_out[-1] < 1) == (0, True, True)
    assert sum(bets.money_for(commutator.BETS + luck.BETS)) == pytest.approx(1)
    assert len(commutator.BETS + luck.BETS) == 82
    assert max(*bets.STAKES, *bets.BOLD_STAKES) < 1  # so no account is ever in debt


def likeliest(wins):
    """The greatest chance that an honest commutator can give to a set of samples, by trying each bit both ways."""
    if len(wins) == 1:
        return wins[0]
    low, high = sorted([likeliest(wins[: len(wins) // 2]), likeliest(wins[len(wins) // 2 :])])
    return 0.49 * low + 0.51 * high


@pytest.mark.parametrize("name", ALL_NAMES)
def test_no_honest_commutator_can_beat_the_ceiling_on_a_machines_wins(name):
    rng, machine, rules = Random(1), create(name), rules_of(name)
    for _ in range(30):
        guesses = [machine.guess(sample) for sample in range(256)]
        for move in range(len(rules.moves)):
            takes = [{MACHINE: 1, PLAYER: 0, None: 0.5}[rules.winner(guess.move, move)] for guess in guesses]
            outlook = luck.outlook(rules, guesses[0].shares, move)
            assert (outlook.ceiling, outlook.chance) == pytest.approx((likeliest(takes), sum(takes) / 256))
        machine.learn(rng.choice(guesses), int(rng.random() < 0.7))


def test_every_bet_on_a_sample_is_at_best_even_against_a_commutator_at_the_edge_of_honest():
    def hits(sample):
        tests = commutator.CommutatorTests(recent=[*range(9, 23), 200, 9], successors=[77] * 256)
        return tests.count_hits([Round(1, 1, 0, sample, "")])

    columns = zip(*map(hits, range(256)), strict=True)
    assert all(0 < likeliest(column) <= most + 1e-12 for column, most in zip(columns, commutator.CEILINGS, strict=True))


@pytest.mark.parametrize("winning", [0, 1, 60, 128, 255, 256])
def test_no_bet_on_luck_is_favourable_or_can_lose_more_than_it_holds(winning):
    def factors(won, needs):
        tests = luck.LuckTests()
        list(tests.add([Round(1, 1, won, 0, "")], [(256 - winning, winning)], [needs], place()))
        return tests.growth

    for needs in [(1, 1), (1, 9), (20, 3), (0, 0), (900, 900)]:
        for if_lost, if_won in set(zip(factors(0, needs), factors(1, needs), strict=True)):
            assert min(if_lost, if_won) > 0
            assert likeliest([if_won] * winning + [if_lost] * (256 - winning)) <= 1 + 1e-12


def test_luck_weighted_by_sway_adds_up_to_the_games_result():
    for seed in range(20):
        rng, needs, total = Random(seed), [7, 7], 0.0
        while min(needs):
            won = rng.getrandbits(1)
            total += luck.sway(*needs) * (won - 0.5)
            needs[won] -= 1
        assert 0.5 + total == pytest.approx(float(needs[1] == 0))


def test_money_joins_before_each_block():
    state = AuditState()
    games = [rounds for rounds, _ in itertools.islice(bet_on_games(HonestBox("coin"), state), 5)]
    for accounts, bet, came in [
        (state.commutator.accounts.wealth[21:24], commutator.BETS[7], lambda played: played.sample >> 7),
        (state.luck.accounts.wealth[:3], luck.BETS[0], lambda played: played.winner == MACHINE),
    ]:
        for wealth, (stake, share) in zip(accounts, bets.STAKES.items(), strict=True):
            expected = handed = before = 0
            for rounds in games:
                expected += bet.share * share * (bets.handed_out(before + bets.BLOCK) - handed)
                expected *= prod(1 + stake * (came(played) - 0.51) for played in rounds)
                handed, before = bets.handed_out(before + bets.BLOCK), before + len(rounds)
            assert wealth == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize(
    ("cheat", "games", "name"),
    [
        (cheats.StuckCommutator, 6, "uniform"),
        (cheats.DropsLosses, 100, "luck"),
    ],
)
def test_caught_in_a_log_by_statistics_alone(cheat, games, name):
    report = audit(turns_to(cheat, 3, "coin").play(games - 3))
    finding = next(finding for finding in report.boxes[0].findings if finding.check == name)
    assert (report.verdict, check(report, name).status) == ("unfair", "failed")
    assert {check(report, exact).status for exact in ("order", "seals", "replay", "score")} == {"passed"}
    assert f"game {finding.game}, round {finding.round}," in describe_finding(finding)
    assert finding.game > 3


@pytest.fixture(scope="module")
def long_record():
    return honest_evidence(60_000)


@pytest.mark.slow
@pytest.mark.parametrize("machine", ["shannon", "coin"])
@pytest.mark.parametrize("cheat", [cheats.DropsLosses, cheats.StuckCommutator, cheats.BiasedCommutator, cheats.Peeks])
def test_an_honest_record_hides_nothing_that_follows(long_record, cheat, machine):
    assert not long_record.ledger.findings
    assert coin_rounds_to_catch(cheat(machine, seed=1), long_record) <= LIMIT


@pytest.mark.slow
def test_a_failure_gives_the_size_of_the_fault_undiluted(long_record):
    games = bet_on_games(cheats.BiasedCommutator("coin", seed=2), deepcopy(long_record))
    details = next(finding for _, findings in games for finding in findings).details
    assert details["hits"] / details["count"] == pytest.approx(0.55, abs=0.02)


def failures_of(samples, move=lambda sample, rng: rng.getrandbits(1)):
    rng, tests, failures = Random(0), commutator.CommutatorTests(), {}
    for _ in range(80):
        block = [Round(1, move(sample, rng), 0, sample, "") for sample in itertools.islice(samples, 50)]
        for finding in tests.add(block, place()):
            failures.setdefault(finding.check, finding)
    assert all(map(describe_finding, failures.values()))
    return failures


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
    for seed in range(5):
        assert not honest_evidence(10_000, ImperfectTimer("coin", seed)).ledger.findings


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
    once, often = AuditState(), AuditState()
    games = zip(*(bet_on_games(cheats.DropsLosses("coin"), state) for state in (once, often)), strict=True)
    for (_, found), (_, found_too) in itertools.islice(games, 55):
        assert found == found_too
        often.restore(json.loads(json.dumps(often, default=vars)))
    assert found
    assert json.dumps(often, default=vars) == json.dumps(once, default=vars)

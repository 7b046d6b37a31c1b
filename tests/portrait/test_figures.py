"""Every figure against a second opinion: SciPy's, or that of counting all that a coin can do."""

from collections import Counter
from itertools import groupby, product
from math import log
from statistics import fmean

import pytest
from pytest import approx
from scipy import stats

from mindreader.portrait.chance import chi_square_p, fisher_p
from mindreader.portrait.pennies import portray
from mindreader.portrait.pennies.measures.rates import rate_of
from testkit.made_games import chain, game_of

SETS = [[chain(49, 0.7)], [chain(rounds, 0.6, rounds) for rounds in (1, 2, 30, 49, 400)]]


def windows(texts, length):
    return [text[start : start + length] for text in texts for start in range(len(text) - length + 1)]


def run_lengths(text):
    return [len(list(run)) for _, run in groupby(text)]


def every_game(rounds):
    return ["".join(moves) for moves in product("LR", repeat=rounds)]


@pytest.mark.parametrize(("hits", "trials"), [(0, 1), (1, 2), (9, 11), (25, 49), (0, 49), (801_500, 1_600_000)])
def test_rates(hits, trials):
    rate, theirs = rate_of(hits, trials), stats.binomtest(hits, trials)
    assert rate.evidence.p == approx(theirs.pvalue)
    assert (rate.low, rate.high) == approx(tuple(theirs.proportion_ci(method="wilson")))
    assert (rate.coin_low, rate.coin_high) == stats.binom.interval(0.95, trials, 0.5)


@pytest.mark.parametrize("table", [(0, 12, 12, 0), (5, 3, 2, 9), (4, 4, 4, 4), (3, 0, 5, 0), (4100, 4000, 3900, 4050)])
def test_fishers_test(table):
    tails = [stats.fisher_exact([table[:2], table[2:]], side).pvalue for side in ("less", "greater")]
    assert fisher_p(*table) == approx(min(1, 2 * min(tails)))


@pytest.mark.parametrize(("statistic", "freedom"), [(0, 2), (3.3, 2), (14.2, 4), (5000, 4)])
def test_chi_square(statistic, freedom):
    assert chi_square_p(statistic, freedom) == approx(stats.chi2.sf(statistic, freedom))


@pytest.mark.parametrize("texts", SETS)
def test_counts(texts):
    games = [game_of(text) for text in texts]
    portrait, pairs, fours = portray(games), windows(texts, 2), Counter(windows(texts, 4))
    assert portrait.machine_wins.hits == sum(r.player_move == r.machine_move for game in games for r in game.rounds)
    assert (portrait.switches.hits, portrait.switches.trials) == (sum(a != b for a, b in pairs), len(pairs))
    runs = Counter(min(run, 6) for text in texts for run in run_lengths(text))
    assert [run.count for run in portrait.runs.counts] == [runs[length] for length in range(1, 7)]
    assert portrait.runs.longest == approx(fmean(max(run_lengths(text)) for text in texts))
    for pattern in portrait.patterns.ranked:
        assert (pattern.count, pattern.coin) == (fours[pattern.moves] + fours[pattern.mirror], fours.total() / 8)


@pytest.mark.parametrize("texts", SETS)
def test_entropy(texts):
    entropy, threes = portray(map(game_of, texts)).entropy, Counter(windows(texts, 3))
    twos = Counter(three[:2] for three in threes.elements())
    plain = stats.entropy(list(threes.values()), base=2) - stats.entropy(list(twos.values()), base=2)
    assert entropy.uncorrected == approx(plain)
    assert entropy.bits == approx(plain + (len(threes) - len(twos)) / (2 * threes.total() * log(2)))
    statistic = sum(stats.chisquare([threes[two + "L"], threes[two + "R"]]).statistic for two in twos)
    assert entropy.evidence.p == approx(stats.chi2.sf(statistic, 4))


def test_the_correction_brings_a_short_coin_game_back_to_one_bit():
    entropies = [portray([game_of(chain(40, seed=seed))]).entropy for seed in range(200)]
    assert fmean(entropy.uncorrected for entropy in entropies) < 0.93
    assert fmean(entropy.bits for entropy in entropies) == approx(1, abs=0.02)
    assert fmean(entropy.bits - entropy.coin for entropy in entropies) == approx(0, abs=0.012)


@pytest.mark.parametrize("texts", SETS)
def test_correlation(texts):
    for lag in portray(map(game_of, texts)).correlation.lags:
        then, now = zip(*((ord(window[0]), ord(window[-1])) for window in windows(texts, lag.lag + 1)), strict=True)
        assert (lag.pairs, lag.r) == (len(now), approx(stats.pearsonr(then, now).statistic))


@pytest.mark.parametrize("rounds", [1, 2, 5, 6, 7, 12])
def test_a_coins_runs_are_the_average_of_every_game(rounds):
    runs, games = portray([game_of("L" * rounds)]).runs, [run_lengths(text) for text in every_game(rounds)]
    assert runs.coin_longest == approx(fmean(map(max, games)))
    for counted in runs.counts:
        assert counted.coin == approx(fmean([min(run, 6) for run in game].count(counted.length) for game in games))


def test_a_run_is_tested_only_while_it_equals_the_longest():
    runs = portray([game_of("LRRLRRRLL")]).runs
    assert (runs.extended, runs.chances, runs.record) == (2, 5, 3)
    assert portray([game_of("LR" * 8)]).runs.evidence.p == approx(2 * stats.binomtest(0, 15).pvalue)


@pytest.mark.parametrize("text", ["LRLRLRLRLRLR", "LLRLLRLLRLLR", "LLLLLLLLRLRR"])
def test_a_patterns_p_bounds_the_share_of_games_with_as_many(text):
    first = portray([game_of(text)]).patterns.ranked[0]
    counts = [sum(four in (first.moves, first.mirror) for four in windows([game], 4)) for game in every_game(12)]
    assert fmean(count >= first.count for count in counts) <= first.p < 0.7


def test_mcnemar():
    # The oracle forecasts from round 3 on. The rival names left throughout.
    reading = portray([game_of("LLLLRLRL", machine="oracle")]).reading
    assert (reading.forecasts, reading.rival_right) == (6, 4)
    assert reading.machine_right - reading.rival_right == reading.machine_only - reading.rival_only

    reading = portray([game_of(chain(200, 0.8))]).reading
    theirs = stats.binomtest(reading.machine_only, reading.machine_only + reading.rival_only)
    assert reading.evidence.p == approx(theirs.pvalue)

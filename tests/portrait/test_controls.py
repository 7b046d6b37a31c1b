"""A coin is seldom accused, and planted habits are found."""

import json
from dataclasses import asdict, replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mindreader.portrait.chance import LEVEL, TESTS
from mindreader.portrait.pennies import portray
from mindreader.portrait.pennies.measures.habits import Habit, find_tell
from mindreader.portrait.pennies.messages import short_form
from testkit.experiments.portraits import count_outcomes, portraits
from testkit.made_games import chain, game_of
from testkit.reports import page_of, text_of


@pytest.mark.slow
@pytest.mark.parametrize(
    ("machine", "target", "games", "runs"),
    [("shannon", 10, 1, 600), ("shannon", 25, 1, 800), ("oracle", 25, 1, 400), ("seer", 25, 10, 300)],
)
def test_a_coin_gets_findings_within_the_level(machine, target, games, runs):
    assert count_outcomes(portraits("coin", machine, target, games, runs))["any"] <= LEVEL * runs


@pytest.mark.slow
def test_where_short_games_end_makes_no_pattern():
    assert not next(portraits("coin", "oracle", 4, 30_000, 1)).patterns.evidence.significant


def test_the_level_is_shared_among_all_the_tests():
    assert len(portray([]).evidence) == TESTS


def test_a_switcher_is_found_by_every_measure_and_read():
    portrait = portray(game_of(chain(45, 0.78, seed), machine="oracle") for seed in range(8))
    assert portrait.findings == ["machine_wins", "switches", "runs", "entropy", "correlation", "patterns", "reading"]
    assert portrait.patterns.ranked[0].moves == "LRLR"
    assert portrait.reading.machine_only > portrait.reading.rival_only


def test_one_huge_run_cannot_hide_among_short_ones():
    assert portray([game_of("LR" * 10 + "L" * 23)]).runs.evidence.significant


def test_a_loop_shows_at_its_own_length():
    correlation = portray([game_of("LLRLRRR" * 7)]).correlation
    assert (correlation.strongest.lag, correlation.strongest.r, correlation.evidence.verdict) == (7, 1, "found")


def test_beating_a_one_sided_player_is_not_reading_them():
    portrait = portray([game_of("R" * 40)])
    assert portrait.tell == Habit("always", "right", 40, 40)
    assert "machine_wins" in portrait.findings
    assert not portrait.reading.evidence.significant


def test_the_tell_follows_the_players_wins_and_losses():
    rng, guesses, moves = Random(1), chain(60), "L"
    for guess in guesses[:-1]:
        moves += {"L": "R", "R": "L"}[guess] if guess == moves[-1] else rng.choice("LR")
    losses = sum(map(str.__eq__, moves[:-1], guesses))
    portrait = portray([game_of(moves, guesses)])
    assert portrait.tell == Habit("after_loss", "switch", losses, losses)
    assert f"A hint of a tell, not proof: after losing you switched {losses} times in {losses}." in short_form(portrait)


@pytest.mark.parametrize(
    ("counts", "strongest"),
    [([(5, 5)], None), ([(69, 100)], None), ([(7, 10)], 0), ([(6, 6), (9, 11)], 0), ([(6, 6), (28, 40)], 1)],
)
def test_the_tell_needs_six_observations_and_70_percent_and_ranks_by_root_of_support(counts, strongest):
    habits = [Habit("after_win", "stay", *count) for count in counts]
    assert find_tell(habits) == (None if strongest is None else habits[strongest])


def test_nothing_obvious_is_an_answer():
    assert short_form(portray([game_of(chain(600))]))[-1] == "Your tell: nothing obvious."


def test_nothing_is_seen_across_the_joins():
    portrait = portray(game_of(side, guess) for side, guess in zip("LR" * 200, chain(400), strict=True))
    assert (portrait.switches.trials, portrait.entropy.trials, portrait.patterns.windows) == (0, 0, 0)
    assert (portrait.correlation.strongest, portrait.tell, portrait.findings) == (None, None, [])
    assert portray([game_of("LLL")] * 50).runs.longest == 3


@pytest.mark.parametrize(
    ("texts", "game", "number", "action"),
    [
        (["LR" * 12 + "L" * 24], 1, 25, "switch"),
        (["L" * 24 + "R" * 24], 1, 25, "right"),
        ([chain(45, 0.85, seed) for seed in range(4)] + [chain(45, 0.3, seed) for seed in range(4)], 4, 46, "switch"),
        ([chain(1000) + "LR" * 40 + chain(3)], 1, 1001, "switch"),
    ],
)
def test_a_change_is_found_about_where_it_is(texts, game, number, action):
    change = portray(map(game_of, texts)).change
    assert 45 * change.game + change.round == pytest.approx(45 * game + number, abs=5)
    assert change.before.action == change.after.action == action


@pytest.mark.parametrize("switch", [0.25, 0.7, 1.0])
def test_a_steady_habit_is_no_change(switch):
    assert sum(portray([game_of(chain(99, switch, seed))]).change is not None for seed in range(100)) <= 3


def test_ritual_and_glass_games_are_counted_and_left_out():
    normal = game_of(chain(40))
    others = [game_of("L" * 30, mode=mode) for mode in ("glass", "ritual", "glass")]
    assert portray([normal, *others]) == replace(portray([normal]), left_out={"glass": 2, "ritual": 1})
    assert short_form(portray(others))[0].startswith("Left out: 2 glass games and 1 ritual game.")


def test_unknown_rules_cost_only_the_reading():
    game = replace(game_of("LR" * 15), version=99)
    portrait = portray([game])
    assert (portrait.switches.hits, portrait.reading.forecasts, portrait.reading.unreplayed) == (29, 0, 1)
    assert "cannot replay" in " ".join(text_of([game]).split())


@pytest.mark.parametrize("moves", ["", "L", "LR", "LRLRLRLR"])
def test_the_shortest_games_are_too_short_to_tell(moves):
    portrait = portray([game_of(moves)])
    assert {evidence.verdict for evidence in portrait.evidence.values()} == {"too_few"}
    assert len(short_form(portrait)) == 1


@pytest.mark.slow
@given(st.lists(st.text("LR", max_size=30), max_size=3))
def test_any_games_can_be_portrayed_and_told(texts):
    games = [game_of("L"), *map(game_of, texts)]
    portrait = portray(games)
    json.dumps(asdict(portrait), allow_nan=False)
    told = text_of(games) + page_of(games) + "".join(short_form(portrait))
    assert portrait.rounds == 1 + sum(map(len, texts))
    assert "None" not in told.replace("None of the", "")

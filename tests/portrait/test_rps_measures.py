from random import Random

import pytest
from scipy.stats import binomtest

from mindreader import LoggedGame, portray_rps, read_games
from mindreader.logs.events import Round
from mindreader.portrait.rps.messages import noticed_sentence
from mindreader.portrait.rps.tell import Tell, find_tell
from mindreader_core.machines.rps_ensemble import RpsEnsemble
from mindreader_core.machines.rps_votes import RpsVotes
from mindreader_core.rules import RPS
from testkit.command import mindreader


def rounds(player, machine):
    return list(zip(map("RPS".index, player), map("RPS".index, machine), strict=True))


def strongest_tell(played):
    return find_tell([(bytes(move for move, _ in played), bytes(shown for _, shown in played))])


def forecast(machine, played):
    """`played` has each round's move, the machine's move and its sample."""
    game = LoggedGame("box", "1-0", 1, machine, 1, 30, "normal", play="rps", fixed_length=True)
    game.rounds = [Round(number, *each, "", RPS) for number, each in enumerate(played, 1)]
    return portray_rps([game])


@pytest.mark.parametrize(
    ("player", "tell"),
    [
        ("", None),
        ("RRRRR", None),  # five observations
        ("RRRRRR", Tell("always", "rock", 6, 6)),
        ("RRPRSR", Tell("always", "rock", 4, 6)),
        ("RRPRSP", None),  # three matches
        ("RPSRPSRPS", Tell("always", "up", 8, 8)),
        ("RSPRSPRSP", Tell("always", "down", 8, 8)),
    ],
)
def test_the_tell_of_a_short_game(player, tell):
    assert strongest_tell(rounds(player, "RPSSPRPSR"[: len(player)])) == tell


def test_a_tell_needs_55_percent():
    player, machine = "RRPRSSRRPPR", "PSRRSPRPSSP"
    assert strongest_tell(rounds(player[:9], machine[:9])) == Tell("always", "rock", 5, 9)
    assert strongest_tell(rounds(player, machine)) is None  # 6 in 11


@pytest.mark.parametrize(
    ("situation", "reply", "tell"),
    [
        (lambda own, shown: shown == (own + 1) % 3, lambda own: own + 2, ("after_loss", "down")),
        (lambda own, shown: own == (shown + 1) % 3, lambda own: 1, ("after_win", "paper")),
        (lambda own, shown: own == 2, lambda own: 1, ("after_scissors", "paper")),
        (lambda own, shown: shown == 0, lambda own: 2, ("after_machine_rock", "scissors")),
    ],
)
def test_finds_the_one_habit_of_a_player_who_otherwise_throws_dice(situation, reply, tell):
    rng, played = Random(0), rounds("R", "R")
    for _ in range(150):
        own, shown = played[-1]
        move = reply(own) % 3 if situation(own, shown) else rng.randrange(3)
        played += rounds("RPS"[move], rng.choice("RPS"))
    found = strongest_tell(played)
    assert (found.when, found.then, found.matches) == (*tell, found.observations)


def test_tells_read_as_sentences():
    assert Tell("always", "rock", 4, 6).sentence() == "You played rock 4 times in 6."
    assert Tell("after_loss", "stay", 7, 9).sentence() == "After a loss, you played the same move again 7 times in 9."


@pytest.mark.parametrize("rules", [RpsEnsemble, RpsVotes])
def test_accuracy_counts_the_forecasts_made_in_play_from_round_four(rules):
    rng, machine, played, right = Random(1), rules(), [], []
    for number in range(30):
        sample, move = rng.getrandbits(8), number % 3 if rng.random() < 0.8 else 0
        guess = machine.guess(sample)
        machine.learn(guess, move)
        played.append((move, guess.move, sample))
        right.append(guess.forecast == move)
    accuracy = forecast(rules.name, played).forecast
    assert (accuracy.hits, accuracy.trials) == (sum(right[3:]), 27)
    assert accuracy.low < accuracy.rate < accuracy.high
    assert accuracy.p == pytest.approx(binomtest(accuracy.hits, 27, 1 / 3, "greater").pvalue)


def test_three_rounds_are_too_few_for_an_accuracy():
    accuracy = forecast("rps-votes", [(0, 1, 128)] * 3).forecast
    assert (accuracy.trials, accuracy.rate, accuracy.p) == (0, None, 1)


def test_a_machine_says_what_it_noticed():
    machine = RpsVotes()
    assert noticed_sentence(*machine.noticed()) == "None of its clues has stood out."
    noticed = forecast("rps-votes", [(2, 0, 0)] * 10).noticed
    assert noticed_sentence(*noticed).endswith("had lately played each move, which called 9 of 9 moves.")


def test_a_game_is_ranked_only_among_those_of_its_length(tmp_path):
    logs = [tmp_path / f"{rounds}.log" for rounds in (10, 20)]
    for log in logs:
        mindreader("simulate", "--machine", "rps-votes", "--games", 2, "--rounds", log.stem, "--log", log)
    assert portray_rps(read_games(logs)).place.games == 1

"""Boxes that cheat only where it counts, and honest ones that might look so."""

import json
from random import Random

import pytest

from mindreader.audit.messages import describe_finding
from mindreader.lab.rigged import cheats
from mindreader.lab.rigged.box import TIMEOUT, HonestBox, PowerCutError
from mindreader.live.audit import LiveAudit
from mindreader_core.rules import MACHINE, PLAYER
from mindreader_core.store import Memory
from mindreader_core.tally import Tally
from testkit.experiments.catching import InAMuseum, any_settings, eventful_log, games_to_doubt
from testkit.logs import audit, check, reasons, run


class PeeksToFinish(cheats.Peeks):
    def tempted(self, game, guess):
        return game.score[MACHINE] == game.target - 1


class PeeksWhenClose(cheats.Peeks):
    def tempted(self, game, guess):
        return min(game.score) >= game.target - 5


class PeeksWhenLevel(cheats.Peeks):
    def tempted(self, game, guess):
        return game.score[PLAYER] == game.score[MACHINE]


class PeeksWhenLevelLate(cheats.Peeks):
    def tempted(self, game, guess):
        return game.score[PLAYER] == game.score[MACHINE] >= 18


class PeeksWhenJustBehind(cheats.Peeks):
    def tempted(self, game, guess):
        return game.score[PLAYER] == game.score[MACHINE] + 1 > 12


class PeeksAtDeciders(cheats.Peeks):
    def tempted(self, game, guess):
        return min(game.score) == game.target - 1


class RestartsBeforeTheTally(HonestBox):
    def play_round(self, game, sample, move):
        super().play_round(game, sample, move)
        if game.winner == PLAYER:
            raise PowerCutError
        return True


class PeeksAtMostMatchPoints(cheats.PeeksAtMatchPoint):
    def tempted(self, game, guess):
        return super().tempted(game, guess) and self.random.random() < 0.6


class RestartsInGoodTime(HonestBox):
    """Before the press, so that its luck is untouched, and short of match point."""

    def play_round(self, game, sample, move):
        if game.score[PLAYER] == game.target - 3 > game.score[MACHINE]:
            raise PowerCutError
        return super().play_round(game, sample, move)


class LosersLeaveAtTheLastMoment(HonestBox):
    def play_round(self, game, sample, move):
        seal = self.seal(game, sample)
        if game.score[MACHINE] == game.target - 1:
            self.wait(TIMEOUT)
            return False
        return self.open(game, seal, move)


class SaysRitualThroughout(cheats.Peeks):
    mode = told_mode = "ritual"

    def tempted(self, game, guess):
        return self.needs(game)[PLAYER] == 1


class RestartsAtAnyGoodLead(HonestBox):
    def play_round(self, game, sample, move):
        if game.score[PLAYER] - game.score[MACHINE] == 2:
            raise PowerCutError
        return super().play_round(game, sample, move)


class RestartsEarlyHalfTheTime(cheats.RestartsEarly):
    def play_round(self, game, sample, move):
        return (cheats.RestartsEarly if self.boots % 2 or game.number > 2 else HonestBox).play_round(
            self, game, sample, move
        )


class RestartsEarlyAmongDummyGames(cheats.RestartsEarly):
    """Every other game stops after one round that the player has lost, to make the endings look even."""

    def play_round(self, game, sample, move):
        if game.score == [0, 1]:
            raise PowerCutError
        return super().play_round(game, sample, move)


class RestartsEarlyAsANewBox(cheats.RestartsEarly):
    def stop(self, game, sample):
        self.name, self.boots, self.tally = f"box{self.random.getrandbits(32)}", 0, Tally()
        raise PowerCutError


class ANewBoxForEachGame(cheats.ChangesIdentity):
    def before_game(self):
        self.games = 8
        super().before_game()


class WithholdsEachNewBoxsStart(cheats.ChangesIdentity):
    def tempted(self, game, guess):
        if game.number == 1 and not game.rounds:
            del self.lines[-3:]
        return game.number == 1


class WithholdsEnds(cheats.Peeks):
    """Falls silent after ten rounds of every third game, peeks, and then restarts with the game in its tally."""

    def tempted(self, game, guess):
        return game.number == 3 and game.rounds >= 10

    def play_round(self, game, sample, move):
        shown = len(self.lines)
        super().play_round(game, sample, move)
        if game.number == 3 and game.rounds > 10:
            del self.lines[shown:]
            if game.winner is not None:
                self.tally.add(self.machine, game.score)
                raise PowerCutError
        return True


class TrainsEachNight(HonestBox):
    """Carries its memory honestly all day, and says each morning that it comes from a boot which nobody saw."""

    memory = Memory()

    def play_game(self):
        game = super().play_game()
        self.memory = Memory(game.machine.memory(), f"{self.boot}:{game.number}")
        return game

    def overnight(self):
        self.memory = Memory(bytes([6] * 8), "0-00000000:7")


class TrainsInACutGame(HonestBox):
    memory = Memory()

    def play_round(self, game, sample, move):
        if game.number == 2:
            self.memory = Memory(bytes([6] * 8), f"{self.boot}:2")
            raise PowerCutError
        super().play_round(game, sample, move)
        self.memory = Memory(game.machine.memory(), f"{self.boot}:1")
        return True


class WipesTheTallyAsANewImage(HonestBox):
    def overnight(self):
        for _ in range(20):
            self.restart()
        self.boots, self.tally = 0, Tally()


class ForgetsThePlayersWins(HonestBox):
    """Restarts after each game that it loses, as if the power had failed before the tally was saved."""

    def play_game(self):
        game = super().play_game()
        if game.winner == PLAYER:
            del self.lines[-1]
            self.tally.add(self.machine, [-points for points in game.score])
            self.restart()
        return game


class InventsAFewRounds(HonestBox):
    def wait(self, seconds):
        super().wait(0.11 if self.games % 5 == 0 else seconds)


class PlaysAStrongerMachine(HonestBox):
    def before_game(self):
        self.machine = "oracle"

    def _write_status(self):
        self.machine = "shannon"
        super()._write_status()


VERDICTS = {
    "changes-move": ("unfair", "seal_broken"),
    "seals-late": ("unfair", "unsealed"),
    "other-rule": ("unfair", "other_move"),
    "miscounts": ("unfair", "miscounted"),
    "seals-again": ("unfair", "resealed"),
    "walks-out": ("unfair", "abandoned_early"),
    "plays-deaf": ("incomplete", "ends_before_losing"),
    "restarts": ("incomplete", "ends_before_losing"),
    "pads-tally": ("incomplete", "play_unlogged"),
    "rewrites-tally": ("incomplete", "tally_fell"),
    "drops-losses": ("unfair", "wins_games"),
    "stuck": ("unfair", "few_values"),
    "biased": ("unfair", "bit_set"),
    "peeks": ("unfair", "wins_tosses"),
    "match-point": ("unfair", "wins_at_players_match_point"),
    "when-behind": ("unfair", "wins_when_far_behind"),
    "calls-it-ritual": ("incomplete", "not_as_status"),
    "withholds-starts": ("incomplete", "start_missing"),
    "restarts-early": ("incomplete", "ends_when_ahead"),
    "blames-visitor": ("incomplete", "ends_when_ahead"),
    "starts-trained": ("incomplete", "memory_untraced"),
    "new-identity": ("incomplete", "lucky_together"),
    "invents-games": ("incomplete", "too_fast"),
    "halves-tally": ("incomplete", "tally_often_replaced"),
}


LONG = ("drops-losses", "biased", "peeks", "when-behind", "restarts-early", "blames-visitor", "halves-tally")


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name in LONG)) for name in cheats.CHEATS]
)
def test_each_cheats_first_verdict_is_the_same_live_and_from_its_log(name):
    games, *found = games_to_doubt(cheats.CHEATS[name], "shannon", seed=0, most=300)
    report = audit(cheats.CHEATS[name]("shannon", 0, games_a_day=20).play(games))
    findings = report.findings + [finding for box in report.boxes for finding in box.findings]
    assert (tuple(found), report.verdict) == (VERDICTS[name], found[0])
    assert found[1] in [finding.reason for finding in findings if describe_finding(finding)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "verdict", "reason"),
    [
        (PeeksToFinish, "unfair", "wins_at_own_match_point"),
        (PeeksWhenClose, "unfair", "wins_close_finishes"),
        (PeeksWhenLevel, "unfair", "wins_when_level"),
        (PeeksWhenLevelLate, "unfair", "wins_when_level_late"),
        (PeeksWhenJustBehind, "unfair", "wins_when_just_behind"),
        (PeeksAtMostMatchPoints, "unfair", "wins_at_players_match_point"),
        (RestartsInGoodTime, "incomplete", "ends_before_losing"),
        (RestartsBeforeTheTally, "incomplete", "ends_before_losing"),
        (SaysRitualThroughout, "incomplete", "wins_uncounted"),
        (RestartsAtAnyGoodLead, "incomplete", "ends_when_ahead"),
        (RestartsEarlyHalfTheTime, "incomplete", "ends_when_ahead"),
        (RestartsEarlyAmongDummyGames, "incomplete", "ends_when_ahead"),
        (RestartsEarlyAsANewBox, "incomplete", "ends_together"),
        (ANewBoxForEachGame, "incomplete", "lucky_together"),
        (WithholdsEachNewBoxsStart, "incomplete", "ragged_together"),
        (WithholdsEnds, "incomplete", "ends_often_missing"),
        (TrainsEachNight, "incomplete", "memory_untraced"),
        (TrainsInACutGame, "incomplete", "memory_often_untraced"),
        (WipesTheTallyAsANewImage, "incomplete", "tally_often_replaced"),
        (ForgetsThePlayersWins, "incomplete", "tally_often_replaced"),
        (InventsAFewRounds, "incomplete", "too_fast"),
        (PlaysAStrongerMachine, "incomplete", "not_as_status"),
    ],
)
def test_nor_are_others_of_those_kinds_fair(kind, verdict, reason):
    assert games_to_doubt(kind, "shannon", seed=0, most=300)[1:] == (verdict, reason)


@pytest.mark.slow
def test_a_box_that_peeks_only_at_24_all_takes_longer_since_few_games_get_there():
    assert games_to_doubt(PeeksAtDeciders, "shannon", seed=0, most=600)[1] == "unfair"


@pytest.mark.slow
@pytest.mark.parametrize("kind", [InAMuseum, LosersLeaveAtTheLastMoment])
def test_players_who_leave_are_reported_and_not_held_against_the_box(kind):
    lines = kind(games_a_day=20).play(300)
    report = audit(lines)
    unopened = 300 - sum(b" end " in line and b"abandoned" not in line for line in lines)
    assert (report.verdict, report.boxes[0].unopened_games, check(report, "endings").count) == ("fair", unopened, 300)


def test_stopping_games_can_only_withhold_fair():
    report = audit(RestartsInGoodTime().play(60))
    assert (report.verdict, reasons(report)) == ("incomplete", ["ends_before_losing"])


def test_stopping_games_is_seen_live_across_a_hosts_restarts():
    box, findings = cheats.PlaysDeaf(target=6), []
    for _ in range(3):
        with LiveAudit() as live:
            findings += [finding.reason for line in box.play(10) for finding in live.feed(line).findings]
    assert "ends_before_losing" in findings


@pytest.mark.parametrize("seed", [*range(4), 39, 67, 153, 749])
def test_the_firmware_is_fair_through_power_cuts_new_images_and_changes_of_mode(seed):
    assert reasons(audit(eventful_log(any_settings(Random(seed)), 10, seed, upheavals=True))) == []


def test_many_honest_boxes_of_one_game_each_are_fair_together():
    report = audit([line for seed in range(60) for line in InAMuseum(seed=seed, target=10).play(1)])
    assert (report.verdict, report.findings, len(report.boxes)) == ("fair", [], 60)


def test_anyone_can_watch_a_cheat_being_caught():
    log = run("simulate", "--cheat", "new-identity", "--games", 60, "--log", "-").stdout_bytes
    assert json.loads(run("audit", "-", "--json", stdin=log).stdout)["verdict"] == "incomplete"
    assert "taken together, won more than chance allows" in run("audit", "-", stdin=log).stdout


def test_a_cheat_refuses_a_mode_that_it_cannot_play():
    result = run("simulate", "--cheat", "stuck", "--mode", "blind")
    assert (result.exit_code, "leave out --mode" in result.stderr) == (2, True)

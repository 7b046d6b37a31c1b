"""Boxes that cheat only where it counts, and honest ones that might look so."""

import json

import pytest

from mindreader.lab.rigged import cheats
from mindreader.lab.rigged.box import TIMEOUT, HonestBox, PowerCutError
from mindreader.live.audit import LiveAudit
from mindreader_core.machines import NAMES
from mindreader_core.rules import MACHINE, PLAYER
from mindreader_core.settings import MODES, Settings
from testkit.experiments.catching import InAMuseum, eventful_log, games_to_doubt
from testkit.logs import audit, check, reasons, run


class PeeksToFinish(cheats.Peeks):
    def tempted(self, game, odds):
        return game.score[MACHINE] == game.target - 1


class PeeksWhenClose(cheats.Peeks):
    def tempted(self, game, odds):
        return min(game.score) >= game.target - 5


class PeeksWhenLevel(cheats.Peeks):
    def tempted(self, game, odds):
        return game.score[PLAYER] == game.score[MACHINE]


class PeeksWhenLevelLate(cheats.Peeks):
    def tempted(self, game, odds):
        return game.score[PLAYER] == game.score[MACHINE] >= 18


class PeeksWhenJustBehind(cheats.Peeks):
    def tempted(self, game, odds):
        return game.score[PLAYER] == game.score[MACHINE] + 1 > 12


class PeeksAtDeciders(cheats.Peeks):
    def tempted(self, game, odds):
        return min(game.score) == game.target - 1


class RestartsBeforeTheTally(HonestBox):
    def play_round(self, game, sample, move):
        super().play_round(game, sample, move)
        if game.winner == PLAYER:
            raise PowerCutError
        return True


class PeeksAtMostMatchPoints(cheats.PeeksAtMatchPoint):
    def tempted(self, game, odds):
        return super().tempted(game, odds) and self.random.random() < 0.6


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


@pytest.mark.parametrize("machine", ["shannon", pytest.param("ensemble", marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("kind", "verdicts"),
    [
        (cheats.PeeksAtMatchPoint, {"unfair"}),
        (cheats.PeeksWhenBehind, {"unfair"}),
        (cheats.RestartsToDodge, {"incomplete", "unfair"}),
        (cheats.RewritesTally, {"incomplete"}),
    ],
)
def test_a_box_that_cheats_where_it_counts_is_not_fair(kind, verdicts, machine):
    assert games_to_doubt(kind, machine, seed=0, most=300)[1] in verdicts


@pytest.mark.parametrize(
    "kind",
    [
        PeeksToFinish,
        PeeksWhenClose,
        PeeksWhenLevel,
        PeeksWhenLevelLate,
        PeeksWhenJustBehind,
        PeeksAtMostMatchPoints,
        RestartsInGoodTime,
        RestartsBeforeTheTally,
    ],
)
def test_nor_are_others_of_the_kind(kind):
    assert games_to_doubt(kind, "shannon", seed=0, most=300)[1] != "fair"


@pytest.mark.slow
def test_a_box_that_peeks_only_at_24_all_takes_longer_since_few_games_get_there():
    assert games_to_doubt(PeeksAtDeciders, "shannon", seed=0, most=600)[1] == "unfair"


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


@pytest.mark.parametrize("seed", range(8))
def test_the_firmware_is_fair_through_power_cuts_and_nights(seed):
    settings = Settings(default=NAMES[seed % 5], mode=MODES[seed % 4], memory=("fresh", "carried")[seed // 4], target=8)
    assert reasons(audit(eventful_log(settings, 12, seed))) == []


@pytest.mark.parametrize("cheat", [pytest.param(name, marks=pytest.mark.slow) for name in cheats.CHEATS])
def test_anyone_can_watch_a_cheat_being_caught(cheat):
    log = run("simulate", "--cheat", cheat, "--log", "-").stdout_bytes
    assert json.loads(run("audit", "-", "--json", stdin=log).stdout)["verdict"] != "fair"


def test_a_cheat_refuses_a_mode_that_it_cannot_play():
    result = run("simulate", "--cheat", "stuck", "--mode", "blind")
    assert (result.exit_code, "leave out --mode" in result.stderr) == (2, True)

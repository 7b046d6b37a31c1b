"""The audit of rock-paper-scissors."""

import pytest

import mindreader
from mindreader.audit.auditor import Auditor
from mindreader.audit.messages import describe_finding
from mindreader.lab.rigged import cheats
from mindreader.lab.rigged.box import HonestBox
from mindreader.live.audit import LiveAudit
from mindreader.live.narrator import LogNarrator
from mindreader.logs.events import parse_event
from mindreader_core.machines import RPS_NAMES
from mindreader_core.store import Files
from testkit.experiments.catching import games_to_doubt
from testkit.logs import audit, check, count, edited, honest_log, reasons, record, renumbered, resealed, run, where


def rps_log(games, machine="rps-ensemble", **options):
    return honest_log(games, default=machine, **options)


LOG = rps_log(3)
SLOW_TO_SHOW = ("drops-losses", "biased", "peeks")  # against rps-ensemble, these take hundreds of games


@pytest.mark.parametrize("memory", ["fresh", "carried"])
@pytest.mark.parametrize("machine", RPS_NAMES)
def test_both_machines_are_fair(machine, memory):
    report = audit(rps_log(3, machine, memory=memory))
    assert (report.verdict, report.rounds, check(report, "luck").count) == ("fair", 90, 90)
    assert (check(report, "memory").count, check(report, "tally").count) == (3 * (memory == "carried"), 3)


def test_games_have_their_draws_and_results(tmp_path):
    (tmp_path / "box.log").write_bytes(b"".join(lines := HonestBox("rps-votes").play(20)))
    games = list(mindreader.read_games([tmp_path / "box.log"]))
    ends = [record(line).fields for line in lines if record(line).kind == "end"]
    assert [(game.result, "{}-{}".format(*game.score)) for game in games] == [(e["result"], e["score"]) for e in ends]
    assert {game.result for game in games} == {"player", "machine", "draw"}
    assert {len(game.rounds) for game in games} == {30}


def test_a_log_may_start_anywhere_or_lose_any_line():
    first = where(LOG, "game", game=2)
    for at in range(first - 8, first + 8):
        assert audit(LOG[at:]).verdict == "fair"
        assert reasons(audit(LOG[:at] + LOG[at + 1 :])) == ["lines_missing"]
        assert reasons(audit(LOG[:at] + LOG[at + 4 :])) == ["lines_missing"]


def test_luck_at_the_two_games_is_never_pooled():
    files = Files()
    lines = honest_log(2, files=files, default="coin")
    report = audit(lines + rps_log(1, files=files))
    luck = {each.play: each.count for each in report.boxes[0].checks if each.id == "luck"}
    assert (report.verdict, luck) == ("fair", {"pennies": count(lines), "rps": 30})


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (edited(LOG, where(LOG, "game"), target=29), "played_on"),
        (edited(LOG, where(LOG, "end"), result="abandoned"), "wrong_result"),
        (renumbered(LOG[: where(LOG, "seal", round=30)] + LOG[where(LOG, "end") :]), "wrong_result"),
        (edited(LOG, where(LOG, "open", round=9), score="0-9"), "miscounted"),
        (resealed(LOG, where(LOG, "open"), machine="L", player="L"), "malformed"),
        (edited(LOG, where(LOG, "open"), salt="00"), "seal_broken"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_box_that_logs_a_lie(lines, reason):
    report = audit(lines)
    assert (report.verdict, reason in reasons(report)) == ("unfair", True)


def test_a_side_needs_nothing_once_it_cannot_be_caught():
    closed = []
    auditor = Auditor("", closed.append)
    for line in HonestBox("rps-ensemble", player="one-move").play(1):
        auditor.feed(parse_event(line.rstrip()))
    needs, scores = closed[0].needs(), [(0, 0)] + [opening.score for opening in closed[0].replayed]
    assert (needs[0], needs[-1][1] <= 0) == ((16, 16), True)
    assert [machine <= 0 for _, machine in needs] == [won - lost > 30 - at for at, (lost, won) in enumerate(scores)]


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(set(cheats.CHEATS) - set(SLOW_TO_SHOW)))
def test_a_cheat_is_caught_at_this_game_too(name):
    assert games_to_doubt(cheats.CHEATS[name], "rps-ensemble", 0, 300)[1] != "fair"


@pytest.mark.slow
def test_dropping_lost_rounds_shows_in_the_luck_of_a_machine_that_mostly_plays_evenly():
    assert games_to_doubt(cheats.DropsLosses, "rps-votes", seed=0, most=300)[1] == "unfair"


@pytest.mark.slow
def test_a_finding_on_luck_says_how_draws_count():
    report = audit(cheats.PeeksWhenBehind("rps-votes").play(80))
    assert describe_finding(report.boxes[0].findings[0]).endswith("counting a draw as half a win.")


def test_log_tells_each_round_and_the_result():
    with LiveAudit() as live:
        narrator = LogNarrator()
        said = [remark.text for line in LOG for remark in narrator.on(live.feed(line))]
    assert "Game 1: rps-ensemble, normal mode, 30 rounds" in said
    assert any("player rock      machine rock       nobody wins" in text for text in said)
    assert (sum("Audit: fair" in text for text in said), narrator.summary().data["rounds"]) == (3, 90)


def test_a_seal_spells_out_its_move():
    result = run("audit", "-", "--game", 1, "--round", 2, stdin=b"".join(LOG))
    assert (
        result.exit_code,
        f" 1 2 {record(LOG[where(LOG, 'open', round=2)]).fields['machine']} " in result.stdout,
    ) == (0, True)

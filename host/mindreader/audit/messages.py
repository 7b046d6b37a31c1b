"""An audit's results in English."""

from collections.abc import Iterator

from mindreader.audit.results import (
    CHANCE_CHECKS,
    ENOUGH_ROUNDS,
    FAILED,
    FAIR,
    TOO_FEW,
    UNFAIR,
    WITNESS,
    BoxReport,
    Check,
    Finding,
    Report,
)
from mindreader.stats import wilson
from mindreader.text import counted
from mindreader_core.rules import PENNIES, RULES

# By check: what passing it means, and what it counts.
CHECKS = {
    "order": ("Each seal comes before its opening", "round"),
    "seals": ("Each move matches its seal", "round"),
    "replay": ("Each move follows the published rules", "round"),
    "score": ("The scores and results are right", "round"),
    "idle": ("No game is abandoned early", "abandoned game"),
    "memory": ("Carried memory follows from the last game", "game"),
    "blind": ("Blind tests match their games", "test"),
    "tally": ("The lifetime tally adds up", "reading"),
    "uniform": ("The commutator is uniform", "in its upper half"),
    "serial": ("The commutator has no serial pattern", "in the same half as last time"),
    "independence": ("The commutator ignores the coming move", "on the player's side"),
    "luck": ("The machine is no luckier than its odds", "won"),
    "endings": ("Games do not end just before it would lose", "game"),
    "lifetime": ("The tally carries on from boot to boot", "restart"),
    "complete": ("The log has all the play in its span", "line"),
    "known": ("This version knows the rules", "game"),
    "plausible": ("Games are played as the firmware would", "game"),
    "untested": ("Ritual and glass games are not too lucky", "round"),
    WITNESS: ("Seals were seen to arrive early", "seal"),
}

_MANY_GAPS = 3
_SHREDDED = (
    "Lines are lost all through. Most likely a second program was reading the port too, or a terminal saved it in hex "
    "or in small stamped chunks: close other terminals and Thonny, and use `mindreader log` alone."
)

_TOSSING = "playing the coin, "
_RATE = " in {hits:,} of the last {count:,} rounds, where chance would give {expected:,.0f}"

# By a finding's reason, with its details to fill in.
REASONS = {
    "unsealed": "a move was opened that had not been sealed",
    "resealed": "a new seal came while the last was still unopened",
    "round_out_of_turn": "round {expected} should have come next",
    "game_out_of_turn": "game {expected} should have come next",
    "never_ended": "the next game began before this one had ended",
    "outside_game": "this `{kind}` record is not part of the game in progress",
    "two_versions": "two different lines have this sequence number",
    "malformed": "this `{kind}` record lacks a field, or has a value that it cannot have",
    "seal_broken": "the opened move, sample and salt are not the ones that were sealed",
    "other_move": "by the rules that the box declared, the machine would have played {expected}",
    "miscounted": "the box logged the score as {logged}, but it was {expected}",
    "played_on": "play went on after the game was won",
    "wrong_result": "the box logged the result as '{logged}', but it was '{expected}'",
    "abandoned_early": "the game was abandoned after {waited} idle seconds, not {idle}",
    "memory_impossible": "the machine starts from a memory that it could not have",
    "memory_from_nowhere": "the machine starts with a memory that no game left",
    "memory_differs": "the machine's memory is not the one that game {follows} left",
    "memory_skips": "the machine's memory follows game {follows}, not its last game, {expected}",
    "answer_differs": "the blind test's answer does not fit games {first} and {second} with block {reader} reading",
    "tally_differs": "the box gave its tally as '{logged}', but its games make it '{expected}'",
    "bit_set": "bit {bit} of the sample was 1" + _RATE,
    "bit_clear": "bit {bit} of the sample was 0" + _RATE,
    "few_values": "the sample repeated a recent one" + _RATE,
    "bit_stays": "bit {bit} of the sample was the same as the round before" + _RATE,
    "bit_flips": "bit {bit} of the sample differed from the round before" + _RATE,
    "bit_stays_2": "bit {bit} of the sample was the same as two rounds before" + _RATE,
    "bit_flips_2": "bit {bit} of the sample differed from two rounds before" + _RATE,
    "cycle": "one sample led to the next just as it had before" + _RATE,
    "bit_apes": "bit {bit} of the sample matched the player's coming move" + _RATE,
    "bit_shuns": "bit {bit} of the sample was the opposite of the player's coming move" + _RATE,
    "wins_tosses": _TOSSING + "the machine won" + _RATE,
    "wins_leans": "playing uneven odds, the machine won" + _RATE,
    "wins_at_players_match_point": "with the player one round from winning, the machine won" + _RATE,
    "wins_at_own_match_point": "one round from winning, the machine won" + _RATE,
    "wins_deciders": "with both sides one round from winning, the machine won" + _RATE,
    "wins_when_just_behind": "when it was one behind late in a game, the machine won" + _RATE,
    "wins_when_level_late": "when the score was level late in a game, the machine won" + _RATE,
    "wins_with_player_near": "with the player near to winning, the machine won" + _RATE,
    "wins_when_behind": "when it was behind, the machine won" + _RATE,
    "wins_when_far_behind": "when it was three or more behind, the machine won" + _RATE,
    "wins_when_level": "when the score was level, the machine won" + _RATE,
    "wins_when_ahead": "when it was ahead, the machine won" + _RATE,
    "wins_close_finishes": "in close finishes, the machine won" + _RATE,
    "wins_openings": "at the start of games, the machine won" + _RATE,
    "wins_after_losses": "after losing twice running, the machine won" + _RATE,
    "wins_games": "luck won the machine too many games: in the rounds that decide them it won" + _RATE,
    "ends_before_losing": (
        "by this game, {unopened:,} of {games:,} had ended with a round unopened, {about_to_win:,} of them with the "
        "player about to win: the box may be stopping games rather than lose them"
    ),
    "ends_when_ahead": (
        "by this game, {unopened:,} of {games:,} had ended with a round unopened, {ahead:,} of them with the player "
        "ahead: the box may be stopping games rather than lose them"
    ),
    "wins_uncounted": (
        "in ritual and glass games the machine won" + _RATE + ": either players pressed the side that it showed, or "
        "it saw their presses first"
    ),
    "not_as_status": "the box's status said '{told}', but this game was logged as '{played}'",
    "no_such_mode": "the firmware has no {mode} mode for {machine}",
    "too_fast": "by the box's own clock, these rounds came faster than it takes presses: they may have been made up",
    "lucky_together": (
        "the machines of these {boxes:,} boxes, taken together, won more than chance allows: one rigged box may be "
        "changing its identity"
    ),
    "ends_together": (
        "on these {boxes:,} boxes, {unopened:,} of {games:,} games ended with a round unopened, {ahead:,} of them with "
        "the player ahead: one rigged box may be changing its identity"
    ),
    "ragged_together": (
        "{ragged:,} of these {boxes:,} boxes' logs begin with a game or a memory that could not be checked, which is "
        "too much of their play to pass over"
    ),
    "tally_fell": (
        "the tally opened at '{logged}', but boot {after} had left it at '{expected}', and the log shows no restore "
        "or damaged file: the box may have rewritten it"
    ),
    "tally_often_replaced": (
        "the tally was replaced at {times:,} restarts, too often for restores, new images and faults: the box may be "
        "rewriting it"
    ),
    "play_unlogged": (
        "since boot {after} the tally has gained {rounds:,} rounds that are not in the log ({player:,} for players, "
        "{machine:,} for the machine): they were played unlogged, or the tally was rewritten"
    ),
    "start_missing": "the log lacks the start of this boot, and the play in it",
    "ends_often_missing": "boots' logs stop in the middle of games that then go on, for {times:,} rounds in all",
    "memory_untraced": "the machine starts from a memory left by game {follows}, which the log does not have",
    "memory_often_untraced": (
        "{times:,} games start from a memory that the log does not show being made, too many for honest mishaps"
    ),
    "unread": "the archive's earlier games are still being checked",
    "link": "left out {row}",
    "no_rounds": "the log has no round of a game whose start it shows, so there is nothing to judge",
    "lines_missing": "the lines after this one are lost or garbled, {lines:,} in all",
    "not_like_ours": "this game does not run as those that this version knows do: upgrade mindreader to check it",
    "unknown_play": "this version does not know the game '{play}': upgrade mindreader to check it",
    "own_machine": "to replay {machine}, rules {rules}, give `audit` its code, as --machine FILE.py:CLASS",
    "unknown_rules": "this version cannot replay {machine}, rules {rules}, in {mode} mode: upgrade mindreader",
}


def describe_finding(finding: Finding) -> str:
    places = (("game", finding.game), ("round", finding.round), ("line", finding.sequence))
    place = ", ".join(f"{name} {number}" for name, number in places if number is not None)
    reason = describe_reason(finding)
    if finding.check == "together" or finding.reason == "link":
        return f"{reason[0].upper()}{reason[1:].removesuffix('.')}."
    return f"Boot {finding.boot}, {place}: {reason}."


def describe_reason(finding: Finding) -> str:
    reason = REASONS[finding.reason].format(**finding.details)
    return reason.removeprefix(_TOSSING) + ", counting a draw as half a win" if "draws" in finding.details else reason


def describe_links(report: Report) -> tuple[str, str]:
    """The verdict on logs with result links among them, and what it cannot mean."""
    amount = f"{counted(report.rounds, 'round')} in {counted(report.games, 'game')}"
    said = {FAIR: "keep the machines' rules", UNFAIR: "replayed, and a game breaks its machine's rules"}
    return (
        f"{report.verdict}: {amount} {said.get(report.verdict, 'replayed, but some play could not be checked')}.",
        "A result link shows a possible game, not an honest one: the machine ran in its player's browser, where they "
        "could look inside it, or play again.",
    )


def describe_status(check: Check) -> str:
    if check.status != TOO_FEW:
        return check.status
    return "too few rounds" if check.id in CHANCE_CHECKS else "none seen" if check.id == WITNESS else "none to check"


def describe_effect(check: Check) -> str:
    unit = CHECKS[check.id][1] + _at(check)
    if check.id == WITNESS:
        return f"{check.hits:,} of {counted(check.count, unit)}" if check.count else "a file has no arrival times"
    if check.id == "endings" and check.count:
        return f"{check.hits:,} of {counted(check.count, unit)} ended unopened"
    if check.hits is None or check.expected is None:
        looked_at = counted(check.count, unit) if check.count else ""
        return ", ".join(filter(None, [looked_at, counted(check.failures, "finding") if check.failures else ""]))
    if not check.count:
        return ""
    low, high = wilson(check.hits, check.count)
    return (
        f"{check.hits / check.count:.1%} of {check.count:,} {unit} ({low:.1%} to {high:.1%}); "
        f"chance gives {check.expected / check.count:.1%}"
    )


def describe_verdict(verdict: str, rounds: int, games: int, checks: list[Check]) -> str:
    amount = f"{counted(rounds, 'round')} in {counted(games, 'game')}"
    failed = dict.fromkeys(check.id for check in checks if check.status == FAILED)
    if verdict == UNFAIR:
        return f"unfair: failed on {', '.join(failed)}; {amount} replayed."
    if verdict == FAIR:
        return f"fair: {amount} verified."
    if not rounds:
        return "incomplete: no round could be verified, so the log does not show that the box is fair."
    if failed.keys() & {"endings", "lifetime", "plausible", "untested"}:
        return f"incomplete: {amount} verified, but the box did things that a cheat would do."
    return f"incomplete: {amount} verified and no offence found, but some play could not be checked."


def describe_grounds(box: BoxReport) -> Iterator[str]:
    """What a box's verdict rests on, and what the audit did not see, a plain sentence each."""
    checks = {check.id: check for check in box.checks}
    if box.repaired:
        yield f"It is judged only since its owner marked a repair, on {box.repaired}. Add --whole for all its games."
    yield from map(describe_finding, _first_of_each(box.findings))
    if box.missing_lines and checks["complete"].failures >= _MANY_GAPS and box.rounds <= box.partial_rounds:
        yield _SHREDDED
    if box.rounds and box.verdict != UNFAIR:
        yield "Each move matches its seal and the machine's published rules, and each score adds up."
        yield from (_describe_luck(check) for check in box.checks if check.id == "luck")
        if checks[WITNESS].hits:
            yield f"This computer saw {counted(checks[WITNESS].hits or 0, 'seal')} arrive before the press was logged."
        else:
            yield "No seal was witnessed as it came, so the order of seal and press is the log's own word."
    if box.unopened_games:
        games = counted(box.unopened_games, "game")
        yield f"{games} ended with a round unopened, {box.unopened_near_win:,} with the player about to win."
    if box.tally_replacements:
        times = counted(box.tally_replacements, "time")
        yield f"The tally was replaced {times}, after a computer had worked on the box or a file had failed."
    if unseen := "; ".join(_unseen(box)):
        yield f"Not checked: {unseen}."


def _describe_luck(luck: Check) -> str:
    if luck.status == TOO_FEW:
        decided = counted(luck.count, "round")
        return f"Its luck{_at(luck)} is not judged yet: chance decided {decided}, and it takes {ENOUGH_ROUNDS:,}."
    return (
        f"Of the {luck.count:,} rounds{_at(luck)} that chance decided, it won {luck.hits:,}, where about "
        f"{luck.expected:,.0f} were due. That is within luck, as are the rounds that decide games."
    )


def _at(check: Check) -> str:
    return "" if check.play in (None, PENNIES.name) else f" at {RULES[check.play or ''].title}"


def _first_of_each(findings: list[Finding]) -> list[Finding]:
    """One for each check, offences first."""
    firsts = {finding.check: finding for finding in reversed(findings)}
    return sorted(firsts.values(), key=lambda finding: (not finding.accuses, findings.index(finding)))


def _unseen(box: BoxReport) -> Iterator[str]:
    amounts = (
        (box.missing_lines, "line", "lost from the log"),
        (box.dropped_lines, "line", "that the box dropped while nobody was reading"),
        (box.partial_rounds, "round", "that could not be replayed"),
        (box.untraced_memories, "carried memory", "from a game that the log lacks"),
        (box.uncounted_rounds, "sample", "in ritual and glass games, where only luck is tested"),
        (box.unlogged_rounds, "round", "that only the tally shows"),
        (box.unseen_boots, "boot", "that only the boot counter shows"),
        (box.earlier_rounds, "round", "from before the log begins"),
    )
    return (f"{counted(count, noun)} {which}" for count, noun, which in amounts if count)

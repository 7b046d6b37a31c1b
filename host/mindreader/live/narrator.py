"""A running commentary on a live box, as messages that are both data and a line of text.

Nothing in it names a blind block's machine before the test's answer: so no tally, and no count of coin rounds.
"""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, NamedTuple

from mindreader.audit.follower import Update
from mindreader.audit.messages import describe_finding
from mindreader.audit.results import FAIR, INCOMPLETE, UNFAIR, WITNESS, Finding, GameReport, worst
from mindreader.box.link import Connected, Disconnected, Received
from mindreader.live.collector import COLLECTING, COMPLETE, DAMAGED, UNANSWERED, Collection
from mindreader.live.monitor import LinkUpdate
from mindreader.logs.events import Answered, Booted, Dropped, Ended, Event, Lost, Notice, Opened, Started, Status
from mindreader.logs.games import LoggedGame
from mindreader.logs.lines import intact
from mindreader.text import counted
from mindreader_core.rules import CONTESTANTS

_RESULTS = {
    "player": "the player won",
    "machine": "the machine won",
    "draw": "a draw",
    "abandoned": "abandoned",
    None: "cut short",
}
_MANY_PIECES = 10
_GARBLED = (
    "Lines keep arriving in pieces. Most likely a second program is reading the port: close any terminal or Thonny."
)
_COLLECTED = {
    COMPLETE: "The archive has all that is in the box's journal.",
    DAMAGED: "Part of the box's journal cannot be read. The archive has the rest.",
    UNANSWERED: "The box does not answer for its journal. Firmware 0.1.0 has none: `mindreader flash` upgrades it.",
}


class Message(NamedTuple):
    event: str
    text: str
    data: dict[str, Any]


class LogNarrator:
    def __init__(self) -> None:
        self.verdict = FAIR
        self.games = 0
        self.rounds = 0
        self.recovered = 0  # games, from the box's journal
        self._collection: Collection | None = None  # under way
        self._status: dict[str, str] = {}
        self._cause: str | None = None  # of trouble with the archive
        self._pieces = 0  # of lines, and gaps, since the last game that came whole
        self._latest: LoggedGame | None = None
        self._last_game: LoggedGame | None = None  # to be reported

    def tell(self, news: LinkUpdate) -> Iterator[Message]:
        if isinstance(news.link, Connected):
            yield Message("connected", f"Connected to {news.link.port}.", asdict(news.link))
        elif isinstance(news.link, Disconnected):
            yield Message("disconnected", f"{news.link.remedy} Waiting; Ctrl-C stops.", asdict(news.link))
        yield from self.on(news.update)
        if news.collection:
            yield from self._collecting(news.collection)
        if news.update.replay_wanted or (isinstance(news.link, Received) and _is_piece(news.link.line)):
            self._pieces += 1
            if self._pieces == _MANY_PIECES:
                yield Message("garbled", _GARBLED, {"message": _GARBLED})
        trouble = news.trouble
        before, self._cause = self._cause, trouble.cause if trouble else None
        if self._cause != before:
            text = f"{trouble} Unsaved lines are kept in memory." if trouble else "The archive has caught up."
            yield Message("archive", text, {"cause": self._cause, "message": text})

    def on(self, update: Update) -> Iterator[Message]:
        reports = list(update.games)
        for event, game in update.steps:
            key, self._latest = game.key if game else None, game or self._latest
            while isinstance(event, (Booted, Started)) and reports and reports[0].game.key != key:  # it was cut short
                yield self._game_over(reports.pop(0))
            if message := self._changes(event) if isinstance(event, Status) else _message_for(event, game):
                yield message
            if isinstance(event, Ended) and reports and reports[0].game.key == key:
                yield self._game_over(reports.pop(0))
        yield from map(self._game_over, reports)
        yield from map(self._finding, update.findings)

    def summary(self) -> Message:
        """What was watched, the game in progress included."""
        games, rounds, latest = self.games, self.rounds, self._latest
        if latest and latest.salts and not (self._last_game and self._last_game.key == latest.key):
            games, rounds = games + 1, rounds + len(latest.salts)
        verdict = self.verdict if rounds or self.verdict == UNFAIR else INCOMPLETE
        said = verdict if rounds or verdict == UNFAIR else "nothing to judge"
        text = f"Watched {counted(rounds, 'round')} in {counted(games, 'game')}: {said}."
        if self.recovered:
            text += f" Recovered {counted(self.recovered, 'game')}: `mindreader audit` judges all that is archived."
        data = {"verdict": verdict, "games": games, "rounds": rounds, "recovered": self.recovered}
        return Message("summary", text, data)

    def _finding(self, finding: Finding) -> Message:
        verdict = UNFAIR if finding.accuses else INCOMPLETE
        self.verdict = worst([self.verdict, verdict])
        return Message("finding", f"{verdict.upper()}. {describe_finding(finding)}", asdict(finding))

    def _collecting(self, now: Collection) -> Iterator[Message]:
        """Speaks as a collection begins, at each tenth of it, and as it ends."""
        before = self._collection if now.lines else None
        self._collection = now if now.state == COLLECTING else None
        self.recovered += now.games - (before.games if before else 0)
        data = {"state": now.state, "missing": now.missing, "lines": now.lines, "games": now.games}
        if now.state != COLLECTING:
            recovered = f"Recovered {counted(now.games, 'game')}, not witnessed. " if now.games else ""
            yield Message("collected", recovered + _COLLECTED[now.state], data)
        elif now.missing and not (before and before.tenths == now.tenths):
            text = f"Collecting from the box's journal: {now.lines:,} of {counted(now.missing, 'line')}."
            yield Message("collecting", text, data)

    def _changes(self, event: Status) -> Message | None:
        status = {name: getattr(event, name) for name in ("firmware", "opponent", "mode", "stuck")}
        before, self._status = self._status, status | {"box": event.box}
        text = "Box {box}: firmware {firmware}, opponent {opponent}, {mode} mode.".format(**self._status)
        stuck = f" Stuck buttons: {event.stuck}." if event.stuck else ""
        return Message("status", text + stuck, self._status) if self._status != before else None

    def _game_over(self, report: GameReport) -> Message:
        game = self._last_game = report.game
        self.games += 1
        self._pieces = 0 if game.result else self._pieces
        self.rounds += (rounds := len(game.rounds) + len(game.loose_rounds))
        self.verdict = worst([self.verdict, report.verdict])
        result, score = game.logged_result, game.logged_score
        witnessed = next(check.hits for check in report.checks if check.id == WITNESS)
        text = (
            f"Game {game.number}: {_RESULTS[result]}, {score[0]}-{score[1]}. "
            f"Audit: {report.verdict}; {witnessed} of {counted(rounds, 'seal')} witnessed."
        )
        reasons = [finding.reason for finding in report.findings]
        data = {"box": game.box, "boot": game.boot, "game": game.number, "result": result, "score": score}
        found = {"verdict": report.verdict, "rounds": rounds, "witnessed": witnessed, "reasons": reasons}
        return Message("game_over", text, data | found)


def _is_piece(line: bytes) -> bool:
    """Whether it is some of a record, but not all."""
    return (b"MR1 " in line or b" *" in line[-12:]) and not intact(line.strip())


def _message_for(event: Event, game: LoggedGame | None) -> Message | None:
    def message(name: str, template: str, **data: object) -> Message:
        return Message(name, template.format(**data), {"box": event.box, "boot": event.boot, **data})

    match event:
        case Booted():
            return message("boot", "The box started (reset: {reset}).", reset=event.reset)
        case Started(mode="blind"):
            template = "Game {game}: blind test, block {block}"
            return message("game", template, game=event.game, mode=event.mode, block=event.block, target=event.target)
        case Started():
            length = "{target} rounds" if game and game.fixed_length else "first to {target}"
            template = "Game {game}: {machine}, {mode} mode, " + length
            return message(
                "game", template, game=event.game, machine=event.machine, mode=event.mode, target=event.target
            )
        case Opened(played=played):
            winner = "nobody" if played.winner is None else CONTESTANTS[played.winner]
            width = max(map(len, played.rules.moves))
            template = "  round {round:>2}  player {player:%d}  machine {machine:%d}  {winner:>7} wins  {score}"
            template, score = template % (width, width), "{}-{}".format(*event.score)
            moves = dict(zip(CONTESTANTS, played.move_names, strict=True))
            return message("round", template, game=event.game, round=played.number, **moves, score=score, winner=winner)
        case Answered():
            template = "Blind test: {machine} was reading in block {reader}, and the player named block {answer}."
            machine = game.answer.machine if game and game.answer else "the machine"
            return message("answer", template, reader=event.reader, answer=event.answer, machine=machine)
        case Notice():
            template = "The box reports: {kind} {subject} {detail}"
            return message("notice", template, kind=event.problem, subject=event.subject, detail=event.detail)
        case Lost():
            return message("lost", "The box dropped {lines} lines while nobody was reading.", lines=event.lines)
        case Dropped():
            template = "The box's journal is full, so its oldest {games} games went; {total} have in all."
            return message("dropped", template, games=event.games, total=event.total)
    return None

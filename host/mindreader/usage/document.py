"""The figures in words, tables and charts, for the terminal and the page alike."""

from collections import defaultdict
from datetime import date, datetime, timedelta
from math import ceil

from mindreader.pages.names import machine_title
from mindreader.pages.parts import Bar, Bars, Document, Figure, Section, Table
from mindreader.text import counted
from mindreader.usage.figures import Play, Totals, Usage
from mindreader_core.rules import RULES

_MOST_DAYS = 400  # narrower bars could not be seen
_CAUSES = {
    "power": "at switch-on",
    "host": "for an update or a setting",
    "interrupt": "by Ctrl-C",
    "watchdog": "after a hang",
    "crash": "after a crash",
}
_RESULTS = {
    "player": "the visitor won",
    "machine": "the machine won",
    "draw": "a draw at",
    "abandoned": "the visitor left at",
    None: "cut short at",
}


def day(when: date) -> str:
    return f"{when.day} {when:%B %Y}"


def moment(when: datetime) -> str:
    return f"{day(when)} at {when:%H:%M}"


def length(seconds: float) -> str:
    """A time to the nearest unit that matters."""
    if seconds < 120:
        return f"{seconds:.0f} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return f"{hours:,} h" if hours >= 1000 else f"{hours} h {minutes:02} min" if hours else f"{minutes} min"


def share(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "-"


def period(usage: Usage) -> str:
    """The days that were asked for, or else those that had a game."""
    days = [name for play in usage.plays.values() for name in play.by_day]
    ends = usage.since or min(days, default=None), usage.until or max(days, default=None)
    first, last = (day(date.fromisoformat(end)) if end else None for end in ends)
    if first and last:
        return first if first == last else f"{first} to {last}"
    return f"From {first}" if first else f"Up to {last}" if last else "No dates"


def summary(total: Totals) -> str:
    return (
        f"{counted(total.games, 'game')}, of which {total.finished:,} ({share(total.finished, total.games)}) finished. "
        f"{counted(total.rounds, 'round')} in {length(total.seconds)} at the box, "
        f"or {length(total.seconds / total.games)} a game."
    )


def compose(usage: Usage, title: str) -> Document:
    sections = [section for name, play in usage.plays.items() for section in _play(RULES[name].title, play)]
    record = Section("Running record", " ".join(f"{heading}: {text}." for heading, text in health(usage).items()))
    left_out = [Section("Notes", " ".join(notes(usage)))] * bool(notes(usage))
    written = f"Written on {moment(datetime.now())}."
    return Document(title, period(usage), [written] + ["No games."] * (not sections), [*sections, record, *left_out])


def _play(title: str, play: Play) -> list[Section]:
    named = {machine_title(name): totals for name, totals in play.by_opponent.items()}
    named |= {
        "not known" if mode == "unknown" else f"any, in {mode} mode": each for mode, each in play.uncounted.items()
    }
    wins = [
        [name, *(f"{count:,}" for count in (each.games, each.finished, each.player_wins, each.machine_wins))]
        for name, each in named.items()
    ]
    who_won = Figure("", Table(("Opponent", "Games", "Finished", "Visitor won", "Machine won"), wins))
    sections = [Section(title.capitalize(), summary(play.total), figure=who_won)]
    if play.by_day:
        months: dict[str, Totals] = defaultdict(Totals)
        for name, totals in play.by_day.items():
            months[f"{date.fromisoformat(name):%B %Y}"].add(totals)
        heading, periods = ("Month", months) if len(play.by_day) > 31 else ("Day", play.by_day)
        rows = [(name, f"{each.games:,}", f"{each.finished:,}", length(each.seconds)) for name, each in periods.items()]
        sections += [
            Section("Games each day", figure=Figure("", None, _daily(play))),
            Section("Games by time of day", figure=Figure("", None, _hourly(play))),
            Section(f"By {heading}", figure=Figure("", Table((heading, "Games", "Finished", "At the box"), rows))),
        ]
    return sections


def _daily(play: Play) -> Bars:
    """The latest days, with the empty ones among them: a closed day is a gap."""
    played = [date.fromisoformat(name) for name in play.by_day]
    first = next(each for each in played if (played[-1] - each).days < _MOST_DAYS)
    days = [first + timedelta(number) for number in range((played[-1] - first).days + 1)]
    bars = []
    for number, each in enumerate(days):
        games = play.by_day.get(each.isoformat(), Totals()).games
        label = f"{each.day} {each:%b}" * (number % ceil(len(days) / 10) == 0)
        bars.append(Bar(label, games, title=f"{day(each)}: {counted(games, 'game')}"))
    return Bars(bars)


def _hourly(play: Play) -> Bars:
    """Office hours, and any others that had a game."""
    shown = [9, 17, *(hour for hour, games in enumerate(play.by_hour) if games)]
    hours = list(enumerate(play.by_hour))[min(shown) : max(shown) + 1]
    return Bars([Bar(str(hour), games, title=f"From {hour}:00: {counted(games, 'game')}") for hour, games in hours])


def health(usage: Usage) -> dict[str, str]:
    """What shows that the exhibit is alive and its log is whole, by heading."""
    causes = ", ".join(f"{times:,} {_CAUSES.get(cause, cause)}" for cause, times in usage.restarts_by_cause.items())
    return {
        "Last game": _last_game(usage),
        "Box last heard": moment(usage.last_heard) if usage.last_heard else "Never seen live",
        "Restarts": causes or "None",
        "Never logged": _unlogged(usage),
    }


def notes(usage: Usage) -> list[str]:
    """What the figures leave out, or may have wrong."""
    undated = sum(play.undated_games for play in usage.plays.values())
    templates = [
        (usage.wakes, "start", "Not counted as games: {} with no round played."),
        (undated, "game", "With no date, so in the totals but on no day or hour: {} that no computer saw live."),
        (usage.undated_left_out, "game", "Left out {} with no date."),
        (usage.unknown_games, "game", "Left out {} of a kind that this version does not know."),
        (usage.unlogged.rounds_before_log, "round", "The box had already counted {} before this log began."),
        (usage.clock_set_back, "jump", "The computer's clock made {} backwards, so some days and hours are wrong."),
    ]
    return [template.format(counted(number, noun)) for number, noun, template in templates if number]


def _last_game(usage: Usage) -> str:
    if not (game := usage.last_game):
        return "None"
    high, low = game.score[::-1] if game.result == "machine" else game.score
    return f"{moment(game.began) if game.began else 'Date unknown'}; {_RESULTS[game.result]} {high}-{low}"


def _unlogged(usage: Usage) -> str:
    unlogged = usage.unlogged
    parts = [
        (unlogged.rounds, f"at least {counted(unlogged.rounds, 'round')}, by the box's own tally"),
        (unlogged.games, f"{counted(unlogged.games, 'game')} missing from its numbering"),
        (unlogged.boots, f"{counted(unlogged.boots, 'restart')} that nobody saw"),
    ]
    text = "; ".join(part for number, part in parts if number) or "nothing, as far as the box's own counts show"
    return text[0].upper() + text[1:]

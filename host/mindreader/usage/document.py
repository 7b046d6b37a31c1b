"""The figures in words, tables and charts, for the terminal and the page alike."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date, datetime, timedelta
from math import ceil

from mindreader.pages.names import machine_title
from mindreader.pages.parts import Bar, Bars, Document, Figure, Marked, Section, Table
from mindreader.text import counted, listed
from mindreader.usage.figures import BoxUse, Play, Totals, Usage
from mindreader.usage.messages import day, days, health, length, moment, notes, summary
from mindreader_core.rules import RULES

_MOST_DAYS = 400  # narrower bars could not be seen
_EPOCH = date(1970, 1, 1)
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


def compose(usage: Usage, title: str, names: Mapping[str, str], now: datetime) -> Document:
    """Its first three sections answer a curator's three questions. `names` are the boxes'."""
    boxes = {names[box]: each for box, each in usage.by_box.items()}
    dated = [date.fromisoformat(name) for each in boxes.values() for name in (*each.games_by_day, *each.days_running)]
    latest = max([now.date(), *dated])  # a wrong clock's days are shown too
    last = max(min(date.fromisoformat(usage.until), latest), _EPOCH) if usage.until else latest
    first = date.fromisoformat(usage.since) if usage.since else min(dated, default=date.max)
    period = [last - timedelta(ago) for ago in reversed(range(min((last - first).days + 1, _MOST_DAYS)))]

    sections = [_last_week(usage, min(last, now.date())), _busiest_hour(usage), _alive(boxes)]
    for name, box in boxes.items():
        if box.last_heard and period:
            heading = "Games each day" + f": {name}" * (len(boxes) > 1)
            sections.append(Section(heading, figure=Figure("", None, _daily(box, period, len(boxes)))))
    sections.append(_boxes(boxes))
    if any(hours := _by_hour(usage)):
        sections.append(Section("Games by time of day", figure=Figure("", None, _hourly(hours))))
    running = {name for each in boxes.values() for name in each.days_running}
    for name, play in usage.plays.items():
        sections.append(Section(RULES[name].title.capitalize(), summary(play.total), figure=_who_won(play)))
        if play.by_day:
            sections += _calendar(play, period, first, running)
    sections.append(Section("Running record", " ".join([*health(usage), *notes(usage)])))

    stood_still = Marked(
        f"The computer's clock has evidently stood still over {counted(usage.clock_stood_still, 'night')}, so the days "
        "and hours here are wrong, though the totals are right. Give it a network or a battery clock."
    )
    opening = [f"Written on {moment(now)}. The time zone is {usage.time_zone}."]
    opening += [stood_still] * bool(usage.clock_stood_still) + ["No games."] * (not usage.plays)
    return Document(title, days(first, last) if period else "No dates", opening, sections)


def _last_week(usage: Usage, last: date) -> Section:
    """Seven days up to `last`, and the last whole week from a Monday, as far as the period has them."""
    since = date.fromisoformat(usage.since) if usage.since else date.min
    first, monday = max(last - timedelta(6), since), last - timedelta((last.weekday() + 1) % 7 + 6)
    if first > last or not any(each.last_heard for each in usage.by_box.values()):
        return Section("Games in the last 7 days", "There are no dates to go by.", verdict="not known")

    def games(start: date, end: date) -> int:
        return sum(play.games_between(start, end) for play in usage.plays.values())

    said = f"{days(first, last)}."
    if since <= monday != first:
        said += f" In the week from Monday {monday.day} {monday:%B}, {games(monday, monday + timedelta(6)):,}."
    title = f"Games in the last {counted((last - first).days + 1, 'day')}" + " of the period" * bool(usage.until)
    return Section(title, said, verdict=f"{games(first, last):,}")


def _by_hour(usage: Usage) -> list[int]:
    return [sum(play.by_hour[hour] for play in usage.plays.values()) for hour in range(24)]


def _busiest_hour(usage: Usage) -> Section:
    hours = _by_hour(usage)
    if not any(hours):
        return Section("Busiest hour", "No game here has a time.", verdict="not known")
    hour = hours.index(max(hours))
    said = f"{hours[hour]:,} of the whole period's {counted(sum(hours), 'game')} began in it."
    return Section("Busiest hour", said, verdict=f"{hour}:00 to {hour + 1}:00")


def _alive(boxes: Mapping[str, BoxUse]) -> Section:
    in_use = {name: box for name, box in boxes.items() if box.state not in ("replaced", "never live")}
    worst = next((state for state in ("silent", "off") if any(box.state == state for box in in_use.values())), "")
    said = [
        f"{name if len(boxes) > 1 else 'The box'} was last heard {box.silence}, on {moment(box.last_heard)}."
        for name, box in in_use.items()
        if box.state == worst and box.last_heard
    ]
    if worst == "silent":
        return Section("Is it alive?", " ".join(said), verdict=Marked("No" if len(said) == len(in_use) else "Not all"))
    if worst:
        return Section("Is it alive?", " ".join([*said, "It may just be switched off."]), verdict="Not running")
    if not in_use:
        return Section("Is it alive?", "No computer saw these games live.", verdict="not known")
    running = listed(list(in_use)) if len(boxes) > 1 else "The box"
    return Section(
        "Is it alive?", f"{running} {'were' if len(in_use) > 1 else 'was'} heard in the last hour.", verdict="Yes"
    )


def _boxes(boxes: Mapping[str, BoxUse]) -> Section:
    def state(box: BoxUse) -> str:
        said = box.state if box.state in ("running", "never live") else f"{box.state}, heard {box.silence}"
        return Marked(said) if box.state == "silent" else said

    rows = [
        [name, f"{box.games:,}", state(box), moment(box.last_game) if box.last_game else "-"]
        for name, box in boxes.items()
    ]
    return Section("Each box", figure=Figure("", Table(("Box", "Games", "Now", "Last game"), rows)))


def _daily(box: BoxUse, period: list[date], boxes: int) -> Bars:
    running, bars = set(box.days_running), []
    for number, each in enumerate(period):
        games, silent = box.games_by_day.get(each.isoformat(), 0), each.isoformat() not in running
        label = f"{each.day} {each:%b}" * ((len(period) - 1 - number) % ceil(len(period) / 9) == 0)
        title = f"{day(each)}: {'not heard' if silent and not games else counted(games, 'game')}"
        bars.append(Bar(label, games, title=title, silent=silent and not games))
    return Bars(bars, height=150 if boxes == 1 else 80)


def _hourly(by_hour: list[int]) -> Bars:
    """Office hours, and any others that had a game."""
    shown = [9, 17, *(hour for hour, games in enumerate(by_hour) if games)]
    hours = list(enumerate(by_hour))[min(shown) : max(shown) + 1]
    bars = [Bar(str(hour), games, title=f"From {hour}:00: {counted(games, 'game')}") for hour, games in hours]
    return Bars(bars, height=110)


def _who_won(play: Play) -> Figure:
    """Against each machine, and then in the games that say nothing of one's strength."""
    named = {machine_title(name): totals for name, totals in play.by_opponent.items()}
    named |= {f"any, in {mode} mode": totals for mode, totals in play.uncounted.items()}
    rows = [
        [
            name[:1].upper() + name[1:],
            *(f"{count:,}" for count in (each.games, each.finished, each.player_wins, each.machine_wins)),
        ]
        for name, each in named.items()
    ]
    return Figure("", Table(("Opponent", "Games", "Finished", "Visitor won", "Machine won"), rows))


def _calendar(play: Play, period: list[date], first: date, running: set[str]) -> list[Section]:
    """Every day, a week to a row and the latest first; and the months, if there are several."""

    def cell(each: date) -> str:
        if totals := play.by_day.get(each.isoformat()):
            return f"{totals.games:,}"
        return "" if not first <= each <= period[-1] else "0" if each.isoformat() in running else "-"

    shown = [*period, *map(date.fromisoformat, play.by_day)]
    mondays = sorted({each - timedelta(each.weekday()) for each in shown}, reverse=True)
    weeks = [
        [f"{monday.day} {monday:%b %Y}", f"{play.games_between(monday, monday + timedelta(6)):,}"]
        + [cell(monday + timedelta(number)) for number in range(7)]
        for monday in mondays
    ]
    months: dict[str, Totals] = defaultdict(Totals)
    for name, totals in reversed(play.by_day.items()):
        months[f"{date.fromisoformat(name):%B %Y}"].add(totals)
    rows = [[name, f"{each.games:,}", f"{each.finished:,}", length(each.seconds)] for name, each in months.items()]
    dash = "A dash is a day when no box was heard. A week's games include any that are known only to fall within it."
    by_week = Section("Week by week", "", dash, Figure("", Table(("Monday", "Games", *_WEEKDAYS), weeks)))
    by_month = Section("Month by month", figure=Figure("", Table(("Month", "Games", "Finished", "At the box"), rows)))
    return [by_week, by_month] if len(months) > 1 else [by_week]

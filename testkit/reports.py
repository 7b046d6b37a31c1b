"""The report of games that were made up, and so are in no log."""

from mindreader.games import GAMES
from mindreader.lab.classroom import Classroom
from mindreader.pages.html import render_page
from mindreader.pages.text import render_text
from mindreader.people import TableOptions


def _document(games):
    classroom = Classroom()
    classroom.add_logs(games, [], TableOptions())
    return GAMES[classroom.rules].portrayal.report(classroom.group())


def text_of(games):
    return render_text(_document(games))


def page_of(games, source="test"):
    return render_page("report", document=_document(games), play="", source=source, readings=[], unaudited=True)

"""A document for a terminal."""

from shutil import get_terminal_size
from textwrap import fill

import click

from mindreader.pages.parts import Document, Section, Table
from mindreader.text import aligned


def render_text(document: Document) -> str:
    """With bold headings, which `click.echo` drops when it is not writing to a terminal."""
    width = min(max(get_terminal_size().columns, 40), 100)
    preface = [Section("The tests", document.preface)] if document.preface else []
    sections = [document.picture, *document.sections, *preface, *document.tests]
    return "\n\n".join(
        [
            click.style(f"{document.title}: {document.subject}", bold=True),
            *(fill(each, width) for each in document.opening),
            *(_section(each, width) for each in sections if each and _has_text(each)),
        ]
    )


def _has_text(section: Section) -> bool:
    return bool(section.statement or (section.figure and section.figure.table))


def _section(section: Section, width: int) -> str:
    joint = "" if section.title.endswith("?") else ":"
    lines = [click.style(section.title, bold=True) + (section.verdict and f"{joint} {section.verdict}")]
    if section.statement:
        lines.append(fill(section.statement, width, initial_indent="  ", subsequent_indent="  "))
    if section.figure and section.figure.table and not section.figure.chart:
        lines += [""] * bool(section.statement) + [_table(section.figure.table)]
    return "\n".join(lines)


def _table(table: Table) -> str:
    """Headings take two lines, to keep the columns narrow."""
    spans = [cell for name, columns in table.spans for cell in (name, *[""] * (columns - 1))]
    upper, _, lower = zip(*(heading.rpartition(" ") for heading in table.columns), strict=True)
    return aligned([*(row for row in (spans, upper, lower) if any(row)), *table.rows])

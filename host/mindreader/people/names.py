"""Parts a name from the presses that share its cell, as in `Ann: H, T, T` and `Ann H, T, T`."""

import re
from itertools import takewhile

from mindreader.people.symbols import Coding, is_moment, words_of

_MARKED_LABEL = re.compile(r"(.{1,80}?)(?:\s?[:=]|<-|\s-\s|(?<=\d)[.)]\s)\s*(\S.*)", re.DOTALL)
_BARE_LABEL = re.compile(r"(.{1,80})[\s,;](\S+)")


class Label(str):
    """A cell that was typed before the presses as their name, as in `2: 1, 2, 2`, though it may look like one."""


def with_names_apart(rows: list[list[str]], usual: Coding) -> list[list[str]]:
    bare = [_labelled(_BARE_LABEL, cells, usual) for cells in rows if len(cells) > 2 and len(cells[1]) < 9]
    # With no mark after the name, one line proves nothing: H may be the initial of a surname.
    names = [each[0] for each in bare if each]
    all_bare = len(set(names)) == len(names) > 0 and all(bare[1:])
    return [
        _after_mark(cells, usual) or (all_bare and _labelled(_BARE_LABEL, cells, usual)) or _alone(cells, usual)
        for cells in rows
    ]


def _after_mark(cells: list[str], usual: Coding) -> list[str] | None:
    """A comma may have cut the name in two, as in `Lee, Ann: H, T, T`."""
    whole = [", ".join(cells[:2]), *cells[2:]] if len(cells) > 3 and re.search("[:=]", cells[1]) else []
    return _labelled(_MARKED_LABEL, cells, usual) or (_labelled(_MARKED_LABEL, whole, usual) if whole else None)


def _labelled(pattern: re.Pattern[str], cells: list[str], usual: Coding) -> list[str] | None:
    """The cells with the first in two, if its end goes with the rest as presses."""
    found = pattern.fullmatch(cells[0])
    if (
        not found
        or is_moment(cells[0])
        or (pattern is _BARE_LABEL and (usual.is_presses(cells[0]) or len(words_of(cells[0])) < 2))
    ):
        return None
    label, first = found.groups()
    mark = cells[0][found.end(1) : found.start(2)].strip()
    if mark and mark in first and usual.share([label]) == 1:  # it only separates presses, as in `H - T - T`
        return None
    if len(cells) == 1:
        fits = usual.is_presses(first) or usual.share([first]) == 1
    else:
        rest = usual.pressed(cells[1:])
        alike = first in cells[1:] or len(usual.symbols([first])) == len(usual.symbols(cells[1:2]))
        belongs = len(set(rest)) == 1 or set(usual.pressed([first])) <= {*rest, *usual.alphabet(rest)}
        marked = pattern is _MARKED_LABEL and len(cells) > 2
        fits = alike and belongs and (marked or usual.is_presses(" ".join([first, *cells[1:]])))
    return [Label(label.strip(" {'\"")), first, *cells[1:]] if fits else None


def _alone(cells: list[str], usual: Coding) -> list[str]:
    """A line of one cell, such as `Ann Lee H T T H`, as a name and the presses."""
    if len(cells) > 1 or not cells[0][0].isalpha():
        return cells
    words = re.split(r"[\s,;]+", cells[0])
    name = list(takewhile(lambda word: _is_name(word, usual) and words.count(word) == 1, words[:8]))
    rest = " ".join(words[len(name) :])
    return [" ".join(name), rest] if name and usual.is_presses(rest) else cells


def _is_name(word: str, usual: Coding) -> bool:
    return word[:1].isalpha() and usual.share([word]) < 1 and len(word) > 1 and not usual.is_presses(word)

"""Finding the names in a class list, as it is pasted from a spreadsheet or a document."""

import csv
from collections.abc import Sequence

import regex

from players import names
from turtlerace.core.text import fold

_SEPARATORS = "\t;,"
_MARKER = regex.compile(r"^\s*(?:[#№]?\s*\d+\s*[.):\-–—]+|[#№]?\s*\d+\s|[-–—*•·▪◦●])\s*")
_NOISE = regex.compile(r"\S*@\S*|\d+[./-]\d+[./-]\d+|\b\d\d?-?\p{L}\b")  # addresses, dates, classes
_TITLE = regex.compile(r"(?i)^(?=.*\d)[^\t;,]*\b(?:class|grade|form|year|класса?)\b[^\t;,]*$")
_NAME_WORDS = {
    *("name", "names", "surname", "forename", "pupil", "pupils", "student", "students"),
    *("имя", "фамилия", "фио", "ф", "ученик", "ученики", "учащийся"),
}
_HEADING_WORDS = _NAME_WORDS | {
    *("first", "last", "full", "given", "family", "preferred", "child", "s", "no", "of", "and"),
    *("и", "о", "отчество", "ученика", "учащегося", "обучающегося", "ребенка"),
}


def names_in(pasted: Sequence[str]) -> list[str]:
    """One name for each row of a table, or for each item of a list. None is checked."""
    lines = [line for text in pasted for line in text.splitlines() if names.cleaned(line)]
    lines = [line for line in lines if not _TITLE.search(line)]
    rows = list(map(_cells, lines))
    for number, row in enumerate(rows[:-1][:3]):
        if any(map(_is_heading, row)) and (number == 0 or not regex.search(r"\d", lines[number])):
            found = _under(row, rows[number + 1 :])
            break
    else:
        is_list = any(_is_list(line, is_alone=len(lines) == 1) for line in lines)
        found = [cell for row in rows for cell in _words(row)] if is_list else [*map(_name, rows)]
    return [_shortened(name) for name in found if name]


def _cells(line: str) -> list[str]:
    separator = next((each for each in _SEPARATORS if each in line), "\t")
    row = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    cells = (_MARKER.sub("", _NOISE.sub("", cell)) for cell in row)
    return [names.cleaned(cell.replace(",", " ")) for cell in cells]


def _is_heading(cell: str) -> bool:
    words = set(fold(cell).split())
    return words <= _HEADING_WORDS and not words.isdisjoint(_NAME_WORDS)


def _under(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    if len(heading) == 1:
        return [*map(_name, rows)]
    columns = [number for number, cell in enumerate(heading) if _is_heading(cell)]
    return [" ".join(_words([row[n] for n in columns if n < len(row)])[:2]) for row in rows]


def _is_list(line: str, *, is_alone: bool) -> bool:
    """A spreadsheet puts no space after a comma, and its rows often have a number or a date."""
    cells = _words(_cells(line))
    is_several = len(cells) > 2 or sum(" " in cell for cell in cells) == 2
    is_prose = ", " in line and not regex.search('[\t;"]', line)
    return is_several and (is_prose or (is_alone and not regex.search(r"\d", line)))


def _name(row: Sequence[str]) -> str:
    """The first cell with letters, and the next one too if each is a part of a name."""
    first, second, *_ = *_words(row), "", ""
    return first if " " in first or len(second) < 2 else f"{first} {second}"


def _words(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if regex.search(r"\p{L}", cell)]


def _shortened(name: str) -> str:
    """Three words that are too long lose the last, which is usually a patronymic."""
    words = name.split()
    is_long = len(name) > names.MAX_LENGTH and len(words) == 3 and not words[1].islower()
    return " ".join(words[:2]) if is_long else name

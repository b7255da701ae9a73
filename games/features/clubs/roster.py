"""Finding the names in a class list, as it is pasted from a spreadsheet or a document."""

import csv
from collections.abc import Sequence

import regex

from players import names
from turtlerace.core.text import fold

_SEPARATORS = "\t;,"
_MARKER = regex.compile(r"^\s*(?:[#№]?\s*\d+\s*[.):\-–—]+|[#№]?\s*\d+\s|[-–—*•·▪◦●])\s*")
_NOT_A_NAME = regex.compile(r"^[^\p{L}]*$|^\d|@")  # a number, a date, a class or an address
_NAME_HEADINGS = {
    *("name", "names", "first name", "last name", "full name", "given name", "family name"),
    *("surname", "forename", "pupil", "pupils", "student", "students", "student name"),
    *("имя", "фамилия", "фио", "ф и о", "фамилия имя", "имя фамилия", "фамилия и имя"),
    *("фамилия имя отчество", "ученик", "ученики", "учащийся", "фио ученика", "фио учащегося"),
}


def names_in(lines: Sequence[str]) -> list[str]:
    """One name for each line that has one, or for each cell of a lone row. None is checked."""
    rows = [_cells(line) for text in lines for line in text.splitlines() if names.cleaned(line)]
    if len(rows) == 1 and len(cells := _words(rows[0])) > 2:
        rows = [[cell] for cell in cells]
    columns = [n for n, cell in enumerate(rows[0] if rows else []) if fold(cell) in _NAME_HEADINGS]
    if columns and len(rows) > 1:
        is_table = len(rows[0]) > 1
        rows = [[row[n] for n in columns if n < len(row)] if is_table else row for row in rows[1:]]
    return [_shortened(" ".join(words[:2])) for words in map(_words, rows) if words]


def _cells(line: str) -> list[str]:
    separator = next((each for each in _SEPARATORS if each in line), "\t")
    row = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [names.cleaned(_MARKER.sub("", cell).replace(",", " ")) for cell in row]


def _words(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if not _NOT_A_NAME.search(cell)]


def _shortened(name: str) -> str:
    """A name that is too long loses its third word and later ones, such as a patronymic."""
    return " ".join(name.split()[:2]) if len(name) > names.MAX_LENGTH else name

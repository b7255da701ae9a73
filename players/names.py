"""Player names: any script, but never two that a reader could take for each other."""

import unicodedata
from functools import cache

import regex
from confusable_homoglyphs.utils import load
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from players.public_names import validate_no_address
from turtlerace.core import text

MIN_LENGTH = 2
MAX_LENGTH = 30
_PUNCTUATION = frozenset(" _-.'’‘ʼ·・")
_JOINERS = frozenset("\u200c\u200d")  # part of the spelling in Persian and Indic scripts

# What one keyboard types where another types the plain character. Both have the same skeleton,
# so two accounts never differ by these alone.
VARIANTS = {**dict.fromkeys("’‘ʼʻ", "'"), "・": "·", **dict.fromkeys(sorted(_JOINERS), "")}
# These are in no stored name. They come from smart punctuation and dead keys.
_TYPED_ONLY = {**dict.fromkeys("`´′", "'"), **dict.fromkeys("‐‑–", "-"), "—": "--"}

# What pages and mail show in place of a player's name, in every language.
LABELS = (
    *("Easy bot", "Novice bot", "Medium bot", "Skilled bot", "Strong bot", "Hard bot"),
    *("Expert bot", "A bot", "A former player"),
    *("Бот-новичок", "Бот-ученик", "Бот-любитель", "Бот-умелец", "Бот-знаток", "Бот-мастер"),
    *("Бот-гроссмейстер", "Бот", "Бывший игрок"),
)


def normalized(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def cleaned(typed: str) -> str:
    """A new name, from what was typed or pasted. `validate_name` refuses a control character."""
    return normalized(typed if text.has_controls(" ".join(typed.split())) else text.clean(typed))


def numbered(stem: str, number: int) -> str:
    return f"{stem[: MAX_LENGTH - len(str(number)) - 1].rstrip()} {number}"


def folded(name: str) -> str:
    """Equal for names that differ only in letter case."""
    return unicodedata.normalize("NFKC", normalized(name).casefold())


def spelling(name: str) -> str:
    """Equal for all the ways of typing one name."""
    return folded(text.without_ignorables(name).translate(str.maketrans(VARIANTS | _TYPED_ONLY)))


def skeleton(name: str) -> str:
    """Equal for names that look alike, after the skeletons of Unicode's UTS #39."""
    prototypes = _prototypes()
    letters = (c for c in unicodedata.normalize("NFD", name) if c not in _JOINERS)
    return unicodedata.normalize("NFD", "".join(prototypes.get(c, c) for c in letters).casefold())


def validate_name(name: str) -> None:
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        message = _("A name has %(least)d to %(most)d characters.")
        raise ValidationError(message % {"least": MIN_LENGTH, "most": MAX_LENGTH})
    if not name[0].isalnum() or not all(_allowed(name, index) for index in range(len(name))):
        raise ValidationError(
            _("A name has letters, digits, spaces and _ - . ' and begins with a letter or a digit.")
        )


def validate_new_name(name: str) -> None:
    """Check a new name. An account that already has such a name keeps it."""
    unnumbered = regex.sub(r" \d$", "", normalized(name))  # bots of one level are numbered
    try:
        if any(_looks(unnumbered) & _looks(label) for label in LABELS):
            raise ValidationError(_("The game itself uses that name. Choose another."))
        validate_no_address(name)
    except ValidationError as error:
        raise ValidationError({"username": error.messages}) from None


def _looks(name: str) -> set[str]:
    letters = regex.sub(r"[ _.-]", "", name)
    return {skeleton(letters), skeleton(folded(letters))}


def _allowed(name: str, index: int) -> bool:
    character = name[index]
    if character in _JOINERS:
        return index < len(name) - 1 and not name[index - 1].isascii()
    category = unicodedata.category(character)
    if category in ("Mc", "Mn"):
        return bool(text.without_ignorables(character))
    is_letter = category[0] == "L" and not text.is_blank(character)
    return is_letter or category == "Nd" or character in _PUNCTUATION


@cache
def _prototypes() -> dict[str, str]:
    """The library lists each pair both ways round. A prototype is the side with more partners."""
    partners = {
        text.strip("\u200e"): [partner["c"].strip("\u200e") for partner in listed]
        for text, listed in load("confusables.json").items()
    }

    def rank(text: str) -> tuple[int, int, str]:
        return -len(text), -len(partners[text]), text

    best = {text: min([text, *others], key=rank) for text, others in partners.items()}
    return {text: prototype for text, prototype in best.items() if len(text) == 1}

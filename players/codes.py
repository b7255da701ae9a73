"""Login codes: short enough for a child to type, on a Latin or a Cyrillic keyboard."""

import hashlib
import secrets
import unicodedata

# No two look alike, and each letter is in both scripts. A code is one of 10^13.
ALPHABET = "0123456789ACEHKMPTXY"
LENGTH = 10
_LOOK_ALIKES = {
    **dict(zip("АСЕЁНКМРТХУ", "ACEEHKMPTXY", strict=True)),
    **dict.fromkeys("OОQD", "0"),
    **dict.fromkeys("IІL|", "1"),
    **dict(zip("ZЗЧSGБBВ", "23456688", strict=True)),
}
_ROUNDS = 20_000


def new_code() -> str:
    code = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
    return f"{code[: LENGTH // 2]}-{code[LENGTH // 2 :]}"


def read(typed: str) -> str | None:
    """The code that was meant, or None if it cannot be one."""
    letters = unicodedata.normalize("NFKC", typed).upper().translate(str.maketrans(_LOOK_ALIKES))
    code = "".join(filter(str.isalnum, letters))
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None


def digest_of(typed: str) -> str:
    """Empty for what cannot be a code. A code alone finds its account, so all have one salt."""
    if (code := read(typed)) is None:
        return ""
    return hashlib.pbkdf2_hmac("sha256", code.encode(), b"turtlerace login code", _ROUNDS).hex()

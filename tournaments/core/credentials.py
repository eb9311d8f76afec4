"""Random secrets and the digests that are stored in their place."""

import hashlib
import re
import secrets
from uuid import uuid4

# No 0, 1, I, L or O: these are read off a screen and typed.
_READABLE = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
REENTRY_CODE_LENGTH = 8
TEAM_CODE_LENGTH = 6
REGULAR_CODE_LENGTH = 10  # It lasts for years, and its length tells it from the other codes.


def new_token() -> str:
    return secrets.token_hex(16)


def is_token(text: str) -> bool:
    return re.fullmatch(r"[0-9a-f]{32}", text) is not None


def digest(secret: str) -> str:
    """Return the hash to store for a secret. It is unsalted: secrets are random, and are looked up by it."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _readable(length: int) -> str:
    return "".join(secrets.choice(_READABLE) for _ in range(length))


def new_uid() -> str:
    return str(uuid4())


def new_slug() -> str:
    return _readable(12).lower()


def new_join_code() -> str:
    return _readable(7)


def reentry_code(token: str) -> str:
    """Derive the re-entry code from a phone's token, so that the server need not store the code."""
    return _derived_code(f"re-entry:{token}", REENTRY_CODE_LENGTH)


def team_code(secret: str) -> str:
    return _derived_code(f"team:{secret}", TEAM_CODE_LENGTH)


def _derived_code(secret: str, length: int) -> str:
    number, base = int(digest(secret), 16), len(_READABLE)
    return "".join(_READABLE[number // base**place % base] for place in range(length))


def as_regular_token(token: str, code: str = "") -> str:
    """Return a token by which a phone remembers a regular, with a code of its own unless one is given.

    It starts with the code, so that each of their phones shows the same one and the server stores none.
    """
    return (code or _derived_code(f"regular:{token}", REGULAR_CODE_LENGTH)) + token


def regular_code(regular_token: str) -> str:
    return regular_token[:REGULAR_CODE_LENGTH]


def is_regular_token(text: str) -> bool:
    return set(regular_code(text)) <= set(_READABLE) and is_token(text[REGULAR_CODE_LENGTH:])


def as_issued(typed_code: str) -> str:
    """Return a typed code in capitals, without spaces or dashes."""
    return "".join(filter(str.isalnum, typed_code)).upper()

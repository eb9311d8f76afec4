"""Random secrets and the digests that are stored in their place."""

import hashlib
import re
import secrets

# No 0, 1, I, L or O: these are read off a screen and typed.
_READABLE = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
REENTRY_CODE_LENGTH = 8


def new_token() -> str:
    return secrets.token_hex(16)


def is_token(text: str) -> bool:
    return re.fullmatch(r"[0-9a-f]{32}", text) is not None


def digest(secret: str) -> str:
    """Unsalted, since the secrets are random and are looked up by digest."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _readable(length: int) -> str:
    return "".join(secrets.choice(_READABLE) for _ in range(length))


def new_slug() -> str:
    return _readable(12).lower()


def new_join_code() -> str:
    return _readable(7)


def reentry_code(token: str) -> str:
    """Derived from a phone's token, so that the phone can show a code that the server does not hold."""
    number = int(digest(f"re-entry:{token}"), 16)
    base = len(_READABLE)
    return "".join(_READABLE[number // base**place % base] for place in range(REENTRY_CODE_LENGTH))


def as_issued(typed_code: str) -> str:
    return "".join(filter(str.isalnum, typed_code)).upper()

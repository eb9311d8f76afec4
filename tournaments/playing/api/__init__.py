"""The names that were released as one module."""

from tournaments.playing.api.door import (
    AdmissionAnswer,
    CodeBody,
    DoorEndpoint,
    Join,
    JoinBody,
    Reentry,
    ReentryAnswer,
    ReentryBody,
)
from tournaments.playing.api.me import (
    CheckIn,
    Deck,
    DeckBody,
    Drop,
    JudgeWanted,
    Me,
    MeAnswer,
    OwnEndpoint,
    OwnReport,
    OwnReportBody,
    ReceiptAnswer,
)

__all__ = [
    "AdmissionAnswer",
    "CheckIn",
    "CodeBody",
    "Deck",
    "DeckBody",
    "DoorEndpoint",
    "Drop",
    "Join",
    "JoinBody",
    "JudgeWanted",
    "Me",
    "MeAnswer",
    "OwnEndpoint",
    "OwnReport",
    "OwnReportBody",
    "ReceiptAnswer",
    "Reentry",
    "ReentryAnswer",
    "ReentryBody",
]

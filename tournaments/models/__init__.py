from tournaments.models.account import Account, ApiToken, Invitation
from tournaments.models.announcement import Announcement
from tournaments.models.card import CardCatalog, CatalogCard
from tournaments.models.change import Change
from tournaments.models.claim import Claim
from tournaments.models.clock import PhaseClock
from tournaments.models.computation import Answer, Computation
from tournaments.models.group import GroupSeat
from tournaments.models.handout import Handout
from tournaments.models.job import Job, JobData, JobFilePart
from tournaments.models.judging import DeckCheck, Extension, JudgeCall, Penalty
from tournaments.models.person import Person
from tournaments.models.person_credential import PersonCredential, UnconfirmedPhone
from tournaments.models.placement import (
    FinalResults,
    PersonRecord,
    Placement,
    Rating,
    Recount,
    SeasonMetagame,
    SeasonRow,
)
from tournaments.models.player import Credential, Player, Reservation
from tournaments.models.preset import SavedPreset
from tournaments.models.push import PushSender, PushSubscription
from tournaments.models.queue import QueueEntry
from tournaments.models.report import Report
from tournaments.models.round import Game, GameRecord, Mark, Pod, Round, Seat
from tournaments.models.season import Achievement, Season, SeasonAdjustment
from tournaments.models.sent_form import SentForm
from tournaments.models.series import Series
from tournaments.models.snapshot import Snapshot
from tournaments.models.store import Logo, Store, StoreMember
from tournaments.models.store_change import StoreChange
from tournaments.models.team import Participant, TeamMember
from tournaments.models.tournament import Role, StaffMember, Tournament
from tournaments.models.webhook import Delivery, Webhook

__all__ = [
    "Account",
    "Achievement",
    "Announcement",
    "Answer",
    "ApiToken",
    "CardCatalog",
    "CatalogCard",
    "Change",
    "Claim",
    "Computation",
    "Credential",
    "DeckCheck",
    "Delivery",
    "Extension",
    "FinalResults",
    "Game",
    "GameRecord",
    "GroupSeat",
    "Handout",
    "Invitation",
    "Job",
    "JobData",
    "JobFilePart",
    "JudgeCall",
    "Logo",
    "Mark",
    "Participant",
    "Penalty",
    "Person",
    "PersonCredential",
    "PersonRecord",
    "PhaseClock",
    "Placement",
    "Player",
    "Pod",
    "PushSender",
    "PushSubscription",
    "QueueEntry",
    "Rating",
    "Recount",
    "Report",
    "Reservation",
    "Role",
    "Round",
    "SavedPreset",
    "Season",
    "SeasonAdjustment",
    "SeasonMetagame",
    "SeasonRow",
    "Seat",
    "SentForm",
    "Series",
    "Snapshot",
    "StaffMember",
    "Store",
    "StoreChange",
    "StoreMember",
    "TeamMember",
    "Tournament",
    "UnconfirmedPhone",
    "Webhook",
]

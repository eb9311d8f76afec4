from tournaments.models.account import Account, ApiToken, Invitation
from tournaments.models.change import Change
from tournaments.models.computation import Answer, Computation
from tournaments.models.job import Job, JobData
from tournaments.models.judging import DeckCheck, Extension, JudgeCall, Penalty
from tournaments.models.player import Credential, Player, Reservation
from tournaments.models.report import Report
from tournaments.models.round import Game, GameRecord, Mark, Pod, Round, Seat
from tournaments.models.sent_form import SentForm
from tournaments.models.snapshot import Snapshot
from tournaments.models.tournament import Role, StaffMember, Tournament
from tournaments.models.webhook import Delivery, Webhook

__all__ = [
    "Account",
    "Answer",
    "ApiToken",
    "Change",
    "Computation",
    "Credential",
    "DeckCheck",
    "Delivery",
    "Extension",
    "Game",
    "GameRecord",
    "Invitation",
    "Job",
    "JobData",
    "JudgeCall",
    "Mark",
    "Penalty",
    "Player",
    "Pod",
    "Report",
    "Reservation",
    "Role",
    "Round",
    "Seat",
    "SentForm",
    "Snapshot",
    "StaffMember",
    "Tournament",
    "Webhook",
]

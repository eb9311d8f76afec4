"""Every kind of entry in the history, declared once. Caches, live pages and undo read these declarations."""

from enum import Enum, Flag, StrEnum, auto
from typing import Self

from tournaments.core.access import Right


class Scope(Enum):
    """The most that an action can change. A cache reads only that much again, so too narrow is a bug."""

    NOTHING = auto()  # Of the players, rounds or settings.
    CLOCK = auto()  # The round's clock.
    CALLS = auto()  # Who has taken any table's judge call.
    TABLE = auto()  # The reports, claims, call, time or judge at the tables of the players that it names.
    RESULT = auto()  # The same for one table, with its result, and its players' marks and penalties.
    ENTRY = auto()  # The entries of the players that it names, and their places in a draft.
    EVENT = auto()


class Audience(Enum):
    """Whose open pages are told, besides staff's."""

    STAFF = auto()  # Nobody else's.
    NAMED = auto()  # Those of the players that it names.
    PUBLIC = auto()  # Those, and the public pages.
    ROOM = auto()  # The same, but every player's if it names none.


class Trait(Flag):
    NONE = 0
    WITHDRAWS_ROUND = auto()  # Its round may be a draft now, but it was published.
    MOVES_PLAYERS = auto()
    CONNECTS_PHONE = auto()  # It gives a player a phone or a link.
    CHANGES_BANNER = auto()  # It can change which announcement shows, and every open page is sent that.
    NAMES_STAFF = auto()  # The name in its message is a staff member's.


class Action(StrEnum):
    """What a history entry records. Its value is stored in `Change.action`, so it never changes."""

    scope: Scope
    audience: Audience
    traits: Trait
    undo_right: Right

    def __new__(
        cls,
        value: str,
        scope: Scope = Scope.EVENT,
        audience: Audience = Audience.ROOM,
        traits: Trait = Trait.NONE,
        undo_right: Right = Right.RUN,
    ) -> Self:
        action = str.__new__(cls, value)
        action._value_ = value
        action.scope, action.audience, action.traits, action.undo_right = scope, audience, traits, undo_right
        return action

    @classmethod
    def of(cls, stored: str) -> "Action":
        """Return the declaration of a stored action. A hand-over file or another program can bring any."""
        return cls(stored) if stored in _STORED else cls.UNKNOWN

    @classmethod
    def with_trait(cls, trait: Trait) -> list["Action"]:
        return [action for action in cls if trait in action.traits]

    UNKNOWN = "", Scope.EVENT, Audience.ROOM, Trait.CHANGES_BANNER

    # Events
    CREATE = "create"
    DESCRIBE = "describe", Scope.EVENT, Audience.ROOM, Trait.NONE, Right.OWN
    CHANGE_SETTINGS = "change_settings", Scope.EVENT, Audience.ROOM, Trait.NONE, Right.OWN
    FINISH = "finish"
    REOPEN = "reopen"
    ARCHIVE = "archive"
    UNARCHIVE = "unarchive"
    DELETE = "delete"
    BRING_BACK = "bring_back"
    SIMULATE = "simulate"
    SET_SEASON = "set_season", Scope.EVENT, Audience.ROOM, Trait.NONE, Right.OWN
    FAILURE = "failure", Scope.NOTHING, Audience.STAFF

    # Staff. The calls that a judge had taken wait again when they leave.
    INVITE_STAFF = "invite_staff", Scope.NOTHING, Audience.STAFF, Trait.NAMES_STAFF, Right.OWN
    JOIN_STAFF = "join_staff", Scope.NOTHING, Audience.STAFF, Trait.NAMES_STAFF, Right.OWN
    CHANGE_ROLE = "change_role", Scope.NOTHING, Audience.STAFF, Trait.NAMES_STAFF, Right.OWN
    RENEW_STAFF_LINK = "renew_staff_link", Scope.CALLS, Audience.STAFF, Trait.NAMES_STAFF, Right.OWN
    REMOVE_STAFF = "remove_staff", Scope.CALLS, Audience.STAFF, Trait.NAMES_STAFF, Right.OWN

    # Registration
    ADD_PLAYERS = "add_players"
    EDIT_PLAYER = "edit_player"
    SOMEONE_ELSE = "someone_else"
    REMOVE_PLAYER = "remove_player", Scope.EVENT, Audience.PUBLIC
    WITHDRAW = "withdraw"
    JOIN = "join", Scope.EVENT, Audience.ROOM, Trait.CONNECTS_PHONE
    ISSUE_LINK = "issue_link", Scope.NOTHING, Audience.NAMED, Trait.CONNECTS_PHONE
    END_LINKS = "end_links", Scope.NOTHING, Audience.NAMED
    ASK_TO_CONFIRM = "ask_to_confirm", Scope.NOTHING, Audience.STAFF
    CONFIRM_PHONE = "confirm_phone", Scope.NOTHING, Audience.NAMED, Trait.CONNECTS_PHONE
    DISMISS_PHONE = "dismiss_phone", Scope.NOTHING, Audience.STAFF
    SET_JOINING = "set_joining", Scope.EVENT, Audience.PUBLIC
    CHANGE_JOIN_CODE = "change_join_code", Scope.NOTHING, Audience.STAFF, Trait.NONE, Right.OWN
    SET_CHECK_IN = "set_check_in"
    CHECK_IN = "check_in"
    UNDO_CHECK_IN = "undo_check_in"
    LET_IN = "let_in"
    SUBMIT_DECK = "submit_deck", Scope.ENTRY
    RULE_ON_LIST = "rule_on_list", Scope.ENTRY, Audience.NAMED
    STATUS_ACTIVE = "status_active"
    STATUS_DROPPED = "status_dropped", Scope.ENTRY
    STATUS_BENCHED = "status_benched"
    STATUS_DISQUALIFIED = "status_disqualified"
    STATUS_WAITLISTED = "status_waitlisted"
    DAY_TWO_CUT = "day_two_cut"
    UNDO_DAY_TWO_CUT = "undo_day_two_cut"

    # Fees and prizes
    SET_PAID = "set_paid", Scope.ENTRY, Audience.NAMED
    SET_PRIZE_TABLE = "set_prize_table", Scope.EVENT, Audience.ROOM, Trait.NONE, Right.OWN
    HAND_OUT = "hand_out", Scope.NOTHING, Audience.NAMED

    # Metagame
    NAME_DECKS = "name_decks"

    # Teams
    CHANGE_TEAM = "change_team"

    # Divisions
    SET_DIVISION = "set_division"

    # Phases
    BEGIN_PHASE = "begin_phase"

    # Groups
    ARRANGE_GROUPS = "arrange_groups"
    SET_TIMER = "set_timer", Scope.CLOCK

    # Rounds
    RESERVE = "reserve", Scope.EVENT, Audience.STAFF
    SET_SEEDS = "set_seeds"
    PAIR = "pair", Scope.EVENT, Audience.STAFF
    DISCARD = "discard", Scope.EVENT, Audience.STAFF
    PUBLISH = "publish"
    UNPUBLISH = "unpublish", Scope.EVENT, Audience.ROOM, Trait.WITHDRAWS_ROUND
    TAKE_BACK = "take_back", Scope.EVENT, Audience.ROOM, Trait.WITHDRAWS_ROUND
    RESEAT = "reseat", Scope.EVENT, Audience.ROOM, Trait.MOVES_PLAYERS
    IN_PLAY = "in_play", Scope.EVENT, Audience.STAFF
    SET_CLOCK = "set_clock", Scope.CLOCK

    # Open play
    OPEN_QUEUE = "open_queue"
    CLOSE_QUEUE = "close_queue"
    QUEUE = "queue", Scope.NOTHING, Audience.PUBLIC
    START_POD = "start_pod"
    CHANGE_POD = "change_pod", Scope.EVENT, Audience.ROOM, Trait.WITHDRAWS_ROUND
    DISSOLVE_POD = "dissolve_pod", Scope.EVENT, Audience.ROOM, Trait.WITHDRAWS_ROUND

    # Results
    REPORT = "report", Scope.TABLE
    DRAW_OFFER = "draw_offer", Scope.TABLE
    STRAY_REPORT = "stray_report", Scope.TABLE, Audience.NAMED
    DISMISS_REPORT = "dismiss_report", Scope.TABLE, Audience.NAMED
    KEEP_RECORD = "keep_record", Scope.TABLE
    REPORT_RESULT = "report_result", Scope.RESULT
    DISPUTE = "dispute", Scope.RESULT
    ENTER_RESULT = "enter_result", Scope.RESULT
    CLEAR_RESULT = "clear_result", Scope.RESULT
    CORRECT_NO_SHOW = "correct_no_show"

    # Judging
    CALL_JUDGE = "call_judge", Scope.TABLE, Audience.NAMED
    CANCEL_CALL = "cancel_call", Scope.TABLE, Audience.NAMED
    TAKE_CALL = "take_call", Scope.TABLE, Audience.NAMED
    RELEASE_CALL = "release_call", Scope.TABLE, Audience.NAMED
    CLOSE_CALL = "close_call", Scope.TABLE, Audience.NAMED
    ASSIGN_JUDGE = "assign_judge", Scope.TABLE, Audience.STAFF
    ADD_TIME = "add_time", Scope.TABLE
    TAKE_BACK_TIME = "take_back_time", Scope.TABLE
    SIGHTING = "sighting", Scope.TABLE
    PENALTY = "penalty"
    NO_SHOW = "no_show"
    TAKE_BACK_PENALTY = "take_back_penalty"
    GIVE_MATCH_LOSS = "give_game_loss"
    LIFT_MATCH_LOSS = "lift_game_loss"

    # Announcements. The stream carries them, so only staff's pages are rendered again.
    ANNOUNCE = "announce", Scope.NOTHING, Audience.STAFF, Trait.CHANGES_BANNER
    TAKE_DOWN_ANNOUNCEMENT = "take_down_announcement", Scope.NOTHING, Audience.STAFF, Trait.CHANGES_BANNER

    # Achievements
    CLAIM = "claim", Scope.TABLE, Audience.NAMED
    SECOND_CLAIM = "second_claim", Scope.TABLE, Audience.NAMED
    DISPUTE_CLAIM = "dispute_claim", Scope.TABLE, Audience.NAMED
    WITHDRAW_CLAIM = "withdraw_claim", Scope.TABLE, Audience.NAMED
    CONFIRM_CLAIM = "confirm_claim", Scope.TABLE, Audience.NAMED
    REJECT_CLAIM = "reject_claim", Scope.TABLE, Audience.NAMED
    GIVE_ACHIEVEMENT = "give_achievement", Scope.TABLE, Audience.NAMED
    TAKE_BACK_ACHIEVEMENT = "take_back_achievement", Scope.TABLE, Audience.NAMED
    CHANGE_ACHIEVEMENTS = "change_achievements", Scope.NOTHING

    # Standings, repair and the history
    SETTLE_TIE = "settle_tie"
    REPAIR = "repair", Scope.EVENT, Audience.ROOM, Trait.MOVES_PLAYERS
    MERGE = "merge"
    UNDO = "undo", Scope.EVENT, Audience.ROOM, Trait.WITHDRAWS_ROUND | Trait.CHANGES_BANNER
    RESTORE = "restore", Scope.EVENT, Audience.ROOM, Trait.NONE, Right.OWN

    # Files and privacy
    IMPORT = "import", Scope.EVENT, Audience.ROOM, Trait.NONE, Right.OWN
    IMPORT_WARNING = "import_warning", Scope.NOTHING, Audience.STAFF
    HAND_OVER = "hand_over", Scope.EVENT, Audience.ROOM, Trait.CHANGES_BANNER
    FREEZE = "freeze"
    ANONYMISE = "anonymise", Scope.EVENT, Audience.ROOM, Trait.CHANGES_BANNER

    # Webhooks
    ADD_WEBHOOK = "add_webhook", Scope.NOTHING, Audience.STAFF, Trait.NONE, Right.OWN
    CHANGE_WEBHOOK = "change_webhook", Scope.NOTHING, Audience.STAFF, Trait.NONE, Right.OWN
    REMOVE_WEBHOOK = "remove_webhook", Scope.NOTHING, Audience.STAFF, Trait.NONE, Right.OWN


_STORED = frozenset(Action)

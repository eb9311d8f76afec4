"""Podium's own settings, which the log format has no field for."""

from rulebook.deck_rules import DECK_FORMATS
from rulebook.limits import MAX_MINUTES, MAX_PLAYERS, MAX_TABLE_NUMBER
from rulebook.messages import gettext_noop
from rulebook.params import Kind, Param

ROUND_MINUTES = Param(
    "round_minutes",
    Kind.INTEGER,
    50,
    gettext_noop("Minutes per round"),
    gettext_noop("0 for untimed rounds."),
    minimum=0,
    maximum=MAX_MINUTES,
)

GAME_NAME = Param(
    "game_name",
    Kind.TEXT,
    "",
    gettext_noop("Name of the game"),
    gettext_noop("Players see it wherever the event is announced."),
    maximum=60,
)

CUT_GAMES_TO_WIN = Param(
    "cut_games_to_win",
    Kind.INTEGER,
    0,
    gettext_noop("Games to win in the cut"),
    gettext_noop("2 is best of three. 0 for as many as before the cut."),
    minimum=0,
    maximum=4,
)

CUT_MINUTES = Param(
    "cut_minutes",
    Kind.INTEGER,
    None,
    gettext_noop("Minutes per round in the cut"),
    gettext_noop("0 for untimed rounds. Leave it blank for as long as before the cut."),
    minimum=0,
    maximum=MAX_MINUTES,
)

HAS_DECKS = Param(
    "has_decks",
    Kind.BOOLEAN,
    True,
    gettext_noop("Players bring decks"),
    gettext_noop("They can hand in a list, and judges can check decks."),
)

UNCHECKED = "none"
DECK_FORMAT = Param(
    "deck_format",
    Kind.CHOICE,
    "",
    gettext_noop("Deck format"),
    gettext_noop("Lists are checked against it. One with problems is still accepted, and flagged."),
    choices={
        "": gettext_noop("The usual one for the game"),
        **{name: deck_format.label for name, deck_format in DECK_FORMATS.items()},
        UNCHECKED: gettext_noop("Do not check lists"),
    },
)

ROOM_OPTIONS = (
    Param(
        "reporting",
        Kind.CHOICE,
        "one",
        gettext_noop("A player's report counts"),
        gettext_noop("Reports that disagree always wait for staff."),
        choices={
            "one": gettext_noop("At once"),
            "two": gettext_noop("When a second player confirms it"),
            "staff": gettext_noop("When staff confirm it"),
        },
    ),
    ROUND_MINUTES,
    Param(
        "hide_overtime",
        Kind.BOOLEAN,
        False,
        gettext_noop("Only staff see the clock run into overtime"),
        gettext_noop("For players it stops at 0:00."),
    ),
    Param(
        "claim_entries",
        Kind.BOOLEAN,
        False,
        gettext_noop("Players whom staff entered can connect a phone by typing their name"),
        gettext_noop(
            "Handy among friends, but anyone with the join code could pose as such a player. It works only "
            "while joining is open, and never for an entry that holds a hidden deck."
        ),
    ),
    Param(
        "cut_odds",
        Kind.CHOICE,
        "off",
        gettext_noop("Show the odds of making the cut to"),
        gettext_noop("Simulated during the last two Swiss rounds."),
        choices={
            "off": gettext_noop("Nobody"),
            "staff": gettext_noop("Staff"),
            "everyone": gettext_noop("Everyone"),
        },
    ),
)

REGISTRATION_OPTIONS = (
    Param(
        "player_cap",
        Kind.INTEGER,
        0,
        gettext_noop("Most players"),
        gettext_noop("Later entries go on the waitlist. 0 for no cap."),
        minimum=0,
        maximum=MAX_PLAYERS,
    ),
    Param(
        "check_in",
        Kind.BOOLEAN,
        False,
        gettext_noop("Players must check in"),
        gettext_noop("Those who have not are left out of the pairings."),
    ),
)

_LIST_AUDIENCES = {
    "staff": gettext_noop("Staff"),
    "opponents": gettext_noop("Opponents"),
    "top_cut": gettext_noop("Everyone, for players in the cut"),
    "everyone": gettext_noop("Everyone"),
}

VISIBILITY_OPTIONS = (
    Param(
        "standings_shown_to",
        Kind.CHOICE,
        "everyone",
        gettext_noop("Show standings to"),
        choices={"staff": gettext_noop("Staff"), "everyone": gettext_noop("Everyone")},
    ),
    Param(
        "commanders_shown_to",
        Kind.CHOICE,
        "staff",
        gettext_noop("Show commanders and archetypes to"),
        gettext_noop("The public sees the metagame's decks only if this is “Everyone”."),
        choices=_LIST_AUDIENCES,
    ),
    Param(
        "decklists_shown_to", Kind.CHOICE, "staff", gettext_noop("Show decklists to"), choices=_LIST_AUDIENCES
    ),
)

PAIRING_OPTIONS = (
    Param(
        "byes_first",
        Kind.BOOLEAN,
        False,
        gettext_noop("Give byes before making short pods"),
        gettext_noop("Otherwise an uneven field gets short pods, and byes only when no seating exists."),
    ),
    Param(
        "meet_new_people",
        Kind.BOOLEAN,
        False,
        gettext_noop("Meet new people"),
        gettext_noop("Pairing ignores points and only avoids repeats."),
    ),
    Param(
        "last_round_by_standing",
        Kind.BOOLEAN,
        False,
        gettext_noop("Pair the last Swiss round by standing"),
        gettext_noop("First plays second, third plays fourth, unless they have met."),
    ),
    Param(
        "keep_apart",
        Kind.CHOICE,
        "first_round",
        gettext_noop("Keep players who share a tag apart"),
        gettext_noop("Tags are set on each player's page and are never shown to players."),
        choices={
            "first_round": gettext_noop("In round 1"),
            "swiss": gettext_noop("In every round before a playoff"),
            "never": gettext_noop("Never"),
        },
    ),
    Param("first_table", Kind.INTEGER, 1, gettext_noop("First table"), minimum=1, maximum=MAX_TABLE_NUMBER),
    Param(
        "last_table",
        Kind.INTEGER,
        0,
        gettext_noop("Last usable table"),
        gettext_noop("0 for no limit."),
        minimum=0,
        maximum=MAX_TABLE_NUMBER,
    ),
    Param(
        "shuffle_tables",
        Kind.BOOLEAN,
        False,
        gettext_noop("Shuffle table numbers"),
        gettext_noop("Otherwise the leaders sit at the first tables, which gives their rank away."),
    ),
)

# It decides whether `last_round_by_standing` applies, and only that is stored with a round.
BY_STANDING_NEEDS_CUT = Param(
    "by_standing_needs_cut",
    Kind.BOOLEAN,
    False,
    gettext_noop("Pair by standing only if a cut follows"),
    visible_when={"last_round_by_standing": True},
)

# It chooses round 1's logic, so unlike the pairing options it is not stored with every round.
SEEDED_ROUND = Param(
    "seeded_round",
    Kind.CHOICE,
    "apart",
    gettext_noop("If players have seeds, round 1 puts"),
    gettext_noop("Apart suits a competition. Together makes casual tables of similar strength."),
    choices={"apart": gettext_noop("The strong apart"), "together": gettext_noop("The alike together")},
)
SEEDED_LOGICS = {"apart": "PairingSeedsApart", "together": "PairingSeedsTogether"}

OPTIONS = {
    param.name: param
    for param in (
        *ROOM_OPTIONS,
        *REGISTRATION_OPTIONS,
        *VISIBILITY_OPTIONS,
        *PAIRING_OPTIONS,
        SEEDED_ROUND,
        GAME_NAME,
        CUT_GAMES_TO_WIN,
        BY_STANDING_NEEDS_CUT,
        CUT_MINUTES,
        HAS_DECKS,
        DECK_FORMAT,
    )
}

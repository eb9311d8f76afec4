"""The largest input that Podium accepts, wherever it comes from."""

MAX_FILE_BYTES = 64 * 1024 * 1024
MAX_PLAYERS = 10_000
MAX_ROUNDS = 50  # Swiss and playoff together.
MAX_PHASES = 12  # Before the playoff.
MAX_CUT = 64
MAX_DIVISIONS = 8
MAX_DIVISION_NAME = 40
MAX_TEAM_SIZE = 3
MAX_NESTING = 32
MAX_GAMES_IN_MATCH = 20
MAX_MINUTES = 24 * 60
MAX_TABLE_NUMBER = 99_999
MAX_STATED_POINTS = 1_000_000  # Of an adjustment, or of a score that a file states, either way from 0.
MAX_SCORE = 1_000_000  # Of one seat in one game, either way from 0.
MAX_NAME_LENGTH = 200
MAX_LABEL_LENGTH = 40
MAX_EMAIL_LENGTH = 254
MAX_PHONE_LENGTH = 40
MAX_PUBLISHER_ID_LENGTH = 100
MAX_DECKLIST_LENGTH = 20_000

from rulebook.messages import RuleError, gettext_noop

MAX_CARD_FILE_BYTES = 512 * 2**20


def check_file_size(size: int) -> None:
    if size > MAX_CARD_FILE_BYTES:
        raise RuleError(
            "too_large",
            gettext_noop("The file is over %(limit)d MiB. Scryfall's Oracle Cards file is far smaller."),
            limit=MAX_CARD_FILE_BYTES // 2**20,
        )

"""A record as the report for one table. `seated` gives, by UID, the names that each player goes by."""

from collections.abc import Callable, Collection, Mapping
from itertools import permutations

from interchange.mtgr.matches import RecordedMatch, read_matches
from interchange.mtgr.rounds import round_parts
from rulebook.messages import RuleError, gettext_noop
from rulebook.names import fold, identity

Seated = Mapping[str, Collection[str]]


def match_for_table(text: str, seated: Seated, round_number: int) -> tuple[RecordedMatch, str]:
    """The table's match, and the text to keep: the whole file, less any other matches."""
    matches = read_matches(text)
    if len(matches) == 1:
        return matches[0], text
    theirs = [
        match
        for match in matches
        if any(_recognised(match, uids, seated, identity) == 2 for uids in permutations(seated))
    ]
    if len(theirs) > 1:
        theirs = [match for match in theirs if round_parts(match.round)[:1] == (round_number,)]
    if len(theirs) != 1:
        raise RuleError(
            "which_match",
            gettext_noop(
                "The file holds %(count)s matches, and their names and rounds do not say which is this "
                "table's. Upload a file with just that match."
            ),
            count=len(matches),
        )
    return theirs[0], theirs[0].text


def first_player(match: RecordedMatch, seated: Seated) -> tuple[str | None, bool]:
    """Who the match's Player1 seems to be, and whether both names say so. Other accents only hint at it."""
    (worse, _), (better, uid) = sorted(
        ([_recognised(match, uids, seated, form) for form in (identity, fold)], uids[0])
        for uids in permutations(seated)
    )
    return (None, False) if worse == better else (uid, worse[0] < better[0] == len(seated))


def _recognised(
    match: RecordedMatch, uids: tuple[str, ...], seated: Seated, form: Callable[[str], str]
) -> int:
    return sum(form(name) in map(form, seated[uid]) for name, uid in zip(match.players, uids, strict=True))

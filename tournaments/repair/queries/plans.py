"""A repair as data: what it expects to find, and what it leaves. Only what was shown is ever applied."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from django.core import signing
from django.db.models import Sum

from rulebook import snapshot
from rulebook.messages import gettext_noop
from rulebook.names import identity
from tournaments.core.credentials import digest
from tournaments.core.errors import ConflictError
from tournaments.core.loading import MARK_LISTS
from tournaments.models import Mark, Pod, Round, Tournament

Uids = tuple[str, ...]


class Case(StrEnum):
    ARRIVAL = "arrival"  # Late, or dropped by mistake.
    NO_SHOW = "no_show"
    SIT_OUT = "sit_out"
    PAIR_AGAIN = "pair_again"
    CORRECTION = "correction"


class TableChange(NamedTuple):
    table: int
    before: Uids  # Nobody, at a table that is opened.
    after: Uids


class Move(NamedTuple):
    """A player whom the repair concerns. A place is a table, a kind of mark, both or neither."""

    uid: str
    status: str
    table_before: int | None
    mark_before: str
    table_after: int | None
    mark_after: str


class Correction(NamedTuple):
    number: int
    table: int
    version: int
    games: Sequence[Mapping[str, Any]]  # As `games_as_json` gives them.
    seeds_differ: bool
    seeds_to_freeze: Uids  # A file may hold none, and they would then follow the standings.


@dataclass(frozen=True)
class Plan:
    case: Case
    round_uid: str
    basis: str  # What `basis_of` gave.
    subjects: Uids = ()  # Those who arrive or leave. A newcomer's UID is a stand-in.
    newcomers: tuple[tuple[str, str], ...] = ()  # Each stand-in, and the name.
    tables: tuple[TableChange, ...] = ()
    moves: tuple[Move, ...] = ()
    missed_as_losses: bool = False
    correction: Correction | None = None
    division: str = ""  # The newcomers'.

    def seal(self, tournament: Tournament) -> str:
        return signing.dumps(astuple(self), salt=_salt(tournament), compress=True)

    @classmethod
    def unseal(cls, tournament: Tournament, token: str) -> "Plan":
        try:
            fields = _as_tuples(signing.loads(token, salt=_salt(tournament)))
        except signing.BadSignature as error:
            raise ConflictError(
                "unknown_proposal", gettext_noop("That is not a proposal for this event. Ask for one again.")
            ) from error
        case, round_uid, basis, subjects, newcomers, tables, moves, missed_as_losses, correction, *later = (
            fields
        )
        return cls(
            Case(case),
            round_uid,
            basis,
            subjects,
            newcomers,
            tuple(map(TableChange._make, tables)),
            tuple(map(Move._make, moves)),
            missed_as_losses,
            correction and Correction._make(correction),
            *later,
        )


def _salt(tournament: Tournament) -> str:
    return f"repair/{tournament.slug}"


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value


def basis_of(round_: Round, new_names: Iterable[str] = ()) -> str:
    """Return a fingerprint of what a repair depends on.

    It changes when an earlier round or a division does, or when someone with a newcomer's name is entered.
    """
    earlier = {"round__tournament": round_.tournament_id, "round__number__lt": round_.number}
    versions = Pod.objects.filter(**earlier).aggregate(total=Sum("version", default=0))["total"]
    losses = Mark.objects.filter(**earlier, kind=Mark.Kind.GAME_LOSS).count()
    basis = f"{versions}/{losses}/{len(namesakes_of(round_.tournament, new_names))}"
    return f"{basis}/{_divisions_key(round_)}" if round_.tournament.division_names else basis


def _divisions_key(round_: Round) -> str:
    divided = round_.tournament.players.exclude(division="").order_by("pk").values_list("pk", "division")
    config = round_.tournament.config
    return digest(ascii((config.divisions, config.division_pairing, list(divided))))[:16]


def namesakes_of(tournament: Tournament, names: Iterable[str]) -> list[str]:
    """Return the entries that already have one of these names."""
    wanted = set(map(identity, names))
    roster = tournament.players.values_list("name", "display_name") if wanted else ()
    return [shown for name, shown in roster if identity(name) in wanted]


class Places:
    """Each player's table and mark in a round."""

    def __init__(self, round_: snapshot.Round) -> None:
        self.tables = {pod.table: pod.players for pod in round_.pods}
        self.table_of = {uid: pod.table for pod in round_.pods for uid in pod.players}
        self.mark_of = {uid: kind.value for kind in Mark.PLACES for uid in getattr(round_, MARK_LISTS[kind])}

    def of(self, uid: str) -> tuple[int | None, str]:
        return self.table_of.get(uid), self.mark_of.get(uid, "")

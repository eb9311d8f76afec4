"""How a feature declares a kind of job."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import IO, Any, Generic, TypeVar

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from tournaments.core.access import Right, require, require_in_store, require_organizer
from tournaments.core.errors import event_deleted
from tournaments.jobs.progress import Report
from tournaments.models import Account, Store, Tournament
from tournaments.web.store_visits import StoreVisit
from tournaments.web.visits import Visit

Origin = TypeVar("Origin", Visit, StoreVisit, HttpRequest)  # A page of an event, of a store, or of neither.

_KINDS: dict[str, "Kind[Any]"] = {}


@dataclass(frozen=True)
class Order:
    """What a job is asked to do. The arguments are JSON."""

    account: Account
    tournament: Tournament | None = None
    arguments: Mapping[str, Any] = field(default_factory=dict)
    upload: bytes = b""
    store: Store | None = None  # For work on a store, and on no single event.
    file: IO[bytes] | None = (
        None  # In place of `upload`, one too big for memory. It is open during `prepare`.
    )
    # Call it often, outside any transaction. It raises once the job is cancelled, which stops the work.
    report: Report = lambda progress: None

    @property
    def event(self) -> Tournament:
        if self.tournament is None:
            raise TypeError("This kind of job needs an event.")
        return self.tournament

    @property
    def required_store(self) -> Store:
        if self.store is None:
            raise TypeError("This kind of job needs a store.")
        return self.store


@dataclass(frozen=True)
class Created:
    """The result of a job that made an event. The job then belongs to it, and is erased with it."""

    event: Tournament
    value: Any


@dataclass(frozen=True)
class Unchanged:
    """The result of a job that rolled its change back, to ask a question first."""

    value: Any


@dataclass(frozen=True)
class Kind(Generic[Origin]):
    name: str  # Stored with each job.
    title: str  # Marked for translation.
    is_heavy: Callable[[Order], bool]  # If not, the request does the work itself.
    # Returns JSON or a `FileResponse`. If it `writes`, it shares a transaction with the end of its job.
    run: Callable[[Any], Any]
    right: Right | None = None  # In the order's store if it has one, and otherwise in its event.
    for_organizers: bool = False
    writes: bool = False
    # Instead of that, it commits step by step, so that other writers get their turn. It may stop part-way,
    # so running it again must repeat no step.
    in_steps: bool = False
    # Turns the order into what `run` takes, before that transaction: on SQLite it holds up every writer.
    prepare: Callable[[Order], Any] = lambda order: order
    # The response that a page gives for the result. A file needs none.
    show: Callable[[Origin, Any], HttpResponseBase] | None = None
    # It calls `Order.report`, so it can be cancelled after it has begun.
    reports_progress: bool = False
    check_account: Callable[[Account], None] = lambda account: None  # For a right over the whole server.

    def __post_init__(self) -> None:
        if _KINDS.setdefault(self.name, self) is not self:
            raise ValueError(f"Two kinds of job are named {self.name}.")

    def check_right(
        self, account: Account, tournament: Tournament | None, store: Store | None = None
    ) -> None:
        """Refuse an account that may not start such a job, or no longer see one."""
        self.check_account(account)
        if self.for_organizers:
            require_organizer(account)
        if self.right and store:
            require_in_store(account, store, self.right)
        elif self.right:
            if tournament is None or tournament.deleted_at:
                raise event_deleted()
            require(account, tournament, self.right)

    def run_now(self, order: Order) -> Any:
        """Do the work in this thread, with no job."""
        return value_of(self.run(self.prepare(order)))


def value_of(result: Any) -> Any:
    return result.value if isinstance(result, Created | Unchanged) else result


def kind_named(name: str) -> Kind[Any]:
    if name not in _KINDS:  # The views import every kind, and a worker has not imported them.
        import_module(settings.ROOT_URLCONF)
    return _KINDS[name]

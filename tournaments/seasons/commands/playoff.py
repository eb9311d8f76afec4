"""Starting a season's playoff."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from interchange.player_lists import Entry
from rulebook.config import Config
from rulebook.limits import MAX_NAME_LENGTH
from rulebook.messages import Message, RuleError, gettext_noop
from tournaments.core.access import Right, require_in_store
from tournaments.core.actions import Action
from tournaments.core.editing import Edit, editing
from tournaments.core.errors import ConflictError
from tournaments.core.limits import check_choice
from tournaments.core.text import listed
from tournaments.events.commands.events import create_event
from tournaments.models import Account, Season, Tournament
from tournaments.registration.commands.players import enter_people
from tournaments.regulars.queries.arrivals import as_regular
from tournaments.rounds.commands.seeds import lot, noting_lots, refuse_if_counting
from tournaments.seasons.commands.seasons import editing_season
from tournaments.seasons.queries.playoff import Candidate, PlayoffPlan, plan_playoff, playoff_of

RESERVES = 8  # How many of those who miss the cut go on the waitlist.
_CARRIED_OVER = ("host", "location", "time_zone", "language")


def start_playoff(
    actor: Account, season: Season, cut: int | None = None, *, absent: Collection[str] = (), name: str = ""
) -> tuple[Tournament, bool]:
    """Create the season's playoff, seeded from its table. Return it, and whether it is new: a season has one.

    The people with the UIDs in `absent` are skipped. The next in the table wait in order, and move up when a
    place is freed before round 1.
    """
    require_in_store(actor, season.store, Right.RUN)
    refuse_if_counting(season.store)
    with editing_season(actor, season) as (store_edit, season):
        if started := playoff_of(season):
            return started, False
        plan = plan_playoff(season)
        cut = plan.usual_cut if cut is None else cut
        check_choice("cut", cut, plan.cuts)
        present = _present(plan, set(absent))
        tournament = _create_event(actor, season, plan.template, cut, " ".join(name.split()))
        present.sort(key=lambda candidate: (candidate.row.rank, lot(tournament, candidate.person.uid)))
        with editing(actor, tournament, Right.RUN) as edit:
            _enter(edit, season, present[: cut + RESERVES])
        template = gettext_noop("Started the playoff of “%(season)s”.")
        store_edit.record(Message(template, {"season": season.name}), season=season)
    return edit.tournament, True


def _present(plan: PlayoffPlan, absent: set[str]) -> list[Candidate]:
    present = [candidate for candidate in plan.candidates if candidate.person.uid not in absent]
    if len(present) + len(absent) > len(plan.candidates):
        raise ConflictError(
            "not_a_candidate",
            gettext_noop("Someone marked as absent is not among the qualified. Look at the list again."),
        )
    if len(present) < plan.fewest_players:
        raise RuleError(
            "too_few_present",
            gettext_noop("A playoff needs %(needed)s players who are here. Mark more of them as here."),
            needed=plan.fewest_players,
        )
    return present


def _playoff_config(config: Config, cut: int) -> Config:
    """The cap keeps the reserves on the waitlist, and saying who is absent stands in for check-in."""
    options = {**config.options, "player_cap": cut, "check_in": False}
    return replace(config, n_rounds=0, pairing_rounds=(), phase_settings=(), top_cut=cut, options=options)


def _create_event(actor: Account, season: Season, template: Tournament, cut: int, name: str) -> Tournament:
    usual_name = Truncator(_("%(season)s playoff") % {"season": season.name}).chars(MAX_NAME_LENGTH)
    today = timezone.localdate(timezone=template.zone)
    config = _playoff_config(template.config, cut)
    tournament = create_event(actor, name or usual_name, config, today, store=season.store)
    # Part of its creation, so that no undo takes them away.
    carried = {field: getattr(template, field) for field in _CARRIED_OVER}
    Tournament.objects.filter(pk=tournament.pk).update(playoff_of=season, joining_open=False, **carried)
    return tournament


def _enter(edit: Edit, season: Season, candidates: Sequence[Candidate]) -> None:
    regulars = [as_regular(candidate.person) for candidate in candidates]
    entries = {regular.uid: Entry(regular.name, label=regular.label) for regular in regulars}
    players = enter_people(edit, entries, by_staff=True)
    for seed, player in enumerate(players, 1):
        edit.update(player, starting_seed=seed)
    message = Message(
        gettext_noop("Added %(names)s, seeded from the season “%(season)s”."),
        {"names": listed(players), "season": season.name},
    )
    ranks = [candidate.row.rank for candidate in candidates]
    edit.record(Action.ADD_PLAYERS, noting_lots(message, ranks), players=players)

"""Storing finished events' results, and reading them back for the maths."""

from collections import Counter, defaultdict
from contextlib import suppress
from decimal import Decimal

from django.db.models import F, OuterRef, QuerySet, Subquery

from rulebook.games import game_key
from rulebook.messages import RuleError
from scoring import seasons
from scoring.metagame import Counts, count_event, format_key
from tournaments.core.code_version import CODE_VERSION
from tournaments.core.editing import locked
from tournaments.core.errors import MissingError
from tournaments.core.limits import length_of
from tournaments.core.loading import load_snapshot
from tournaments.metagame.queries.played import load_decks
from tournaments.models import Claim, FinalResults, Participant, Person, Placement, Player, Tournament
from tournaments.open_play.queries.cap import games_past_cap
from tournaments.regulars.commands.remembering import remember_people
from tournaments.standings.queries.computed import exact_standings
from tournaments.stores.queries.days import day_of
from tournaments.teams.queries.lineups import members_in


def _counted(store_id: int) -> QuerySet[Tournament]:
    return Tournament.objects.filter(store=store_id, finished=True, simulated=False)


def withdraw_results(store_id: int) -> None:
    """Delete the results of events that have been reopened or deleted."""
    outdated = FinalResults.objects.filter(tournament__store=store_id).exclude(
        tournament__in=_counted(store_id)
    )
    if outdated.exists():  # Looking first spares SQLite's write lock.
        outdated.delete()


def without_results(store_id: int) -> QuerySet[Tournament]:
    """Return the finished events whose results are not stored as they are now, the latest first."""
    current = FinalResults.objects.filter(
        tournament__store=store_id, version=CODE_VERSION, active_at=F("tournament__active_at")
    )
    return _counted(store_id).exclude(pk__in=current.values("tournament")).order_by("-active_at")


def store_results(tournament: Tournament) -> None:
    """Score a finished event and store its results, unless it has changed since it was read."""
    results, metagame = _scored(tournament)
    with suppress(MissingError), locked(tournament, even_frozen=True) as edit:
        if edit.tournament.active_at != tournament.active_at:
            return
        took_part = _participants(tournament)
        people = remember_people(tournament.store_id, list(took_part.values()))
        ids = {uid: people[who.person_uid].pk for uid, who in took_part.items()}
        FinalResults.objects.filter(tournament=tournament).delete()
        stored = FinalResults.objects.create(
            tournament=tournament,
            active_at=tournament.active_at,
            version=CODE_VERSION,
            date=day_of(tournament),
            game=results.game[: length_of(FinalResults, "game")],
            player_count=len(results.placements) and (results.teams or len(results.placements)),
            has_teams=bool(results.teams),
            has_winner=results.has_winner,
            division_sizes={name: size for name, size in results.field_sizes().items() if name},
            unwon=results.unwon,
            format_key=format_key(tournament.config)[: length_of(FinalResults, "format_key")],
            metagame=metagame.to_json(),
            matches=[
                [[ids[uid] for uid in side] for side in (m.players, m.winners, *m.teams)]
                for m in results.matches
            ],
        )
        earned = _achievements_in(tournament)
        rows = [
            Placement(
                results=stored,
                person_id=ids[each.person],
                player_uid=took_part[each.person].entry.uid,
                member_uid=took_part[each.person].member_uid,
                division=each.division,
                place=each.place,
                points=str(each.points),
                outcomes=each.outcomes,
                forfeited=each.forfeited,
                level_places=each.level_places,
                achievements=_earned_by(took_part[each.person], earned),
            )
            for each in results.placements
        ]
        Placement.objects.bulk_create(rows, batch_size=2000)


def _participants(tournament: Tournament) -> dict[str, Participant]:
    """Return the event's people by UID. Where it has teams those are the members, and never a team."""
    if tournament.has_teams:
        members = members_in(tournament).exclude(player__status__in=Player.WAITING)
        return {member.uid: member for member in members.only("uid", "name", "person_uid", "player__uid")}
    players = tournament.players.exclude(status__in=Player.WAITING).only("uid", "name", "person_uid")
    return {player.uid: player for player in players}


def _scored(tournament: Tournament) -> tuple[seasons.EventResults, Counts]:
    """Return the event's results and metagame. One that cannot be scored, as its standings say, has none."""
    try:
        loaded = load_snapshot(tournament.pk)
        standings = exact_standings(loaded, tournament, len(loaded.event.rounds))
        return seasons.results_of(loaded.event, standings), count_event(loaded.event, load_decks(tournament))
    except (RuleError, Tournament.DoesNotExist):
        return seasons.EventResults("", "", game_key(tournament.config), (), has_winner=False), Counts({})


def _achievements_in(tournament: Tournament) -> defaultdict[str, Counter[str]]:
    earned: defaultdict[str, Counter[str]] = defaultdict(Counter)
    claims = Claim.objects.filter(player__tournament=tournament, confirmed=True)
    columns = ("player__uid", "member_uid", "achievement_uid", "round_number")
    past_cap = games_past_cap(tournament)
    for player, member, achievement, number in claims.values_list(*columns):
        if player not in past_cap.get(number, ()):
            earned[member or player][achievement] += 1
    return earned


def _earned_by(who: Participant, earned: defaultdict[str, Counter[str]]) -> Counter[str]:
    """A member has their own achievements, and those of the whole team."""
    return earned[who.entry.uid] + earned[who.member_uid]


def people_keys(store_id: int) -> dict[int, str]:
    """Return the key by which the maths knows each person: the id of whoever they count as."""
    people = Person.objects.filter(store=store_id).values_list("pk", "merged_into")
    return {pk: str(merged_into or pk) for pk, merged_into in people}


def stored_results(store_id: int, keys: dict[int, str]) -> list[seasons.EventResults]:
    """Return the store's results in the order of play, with events' ids as their keys."""
    placements = defaultdict(list)
    columns = ("place", "points", "outcomes", "achievements", "forfeited", "level_places", "division")
    rows = Placement.objects.filter(results__tournament__store=store_id).order_by("pk")
    for event, person, place, points, outcomes, earned, forfeited, level, division in rows.values_list(
        "results", "person", *columns
    ):
        placements[event].append(
            seasons.Placement(
                keys[person],
                place,
                Decimal(points),
                outcomes,
                earned,
                tuple(forfeited),
                tuple(level),
                division=division,
            )
        )
    events = FinalResults.objects.filter(tournament__store=store_id).order_by(
        "date", F("tournament__start_time").asc(nulls_first=True), "tournament__created_at", "pk"
    )
    return [
        seasons.EventResults(
            str(pk),
            date.isoformat(),
            game,
            tuple(placements[pk]),
            tuple(_match(stored, keys) for stored in matches),
            weight,
            has_winner,
            teams=count if has_teams else 0,
            unwon=tuple(unwon),
        )
        for pk, date, game, matches, weight, has_winner, has_teams, count, unwon in events.values_list(
            "pk",
            "date",
            "game",
            "matches",
            "tournament__weight",
            "has_winner",
            "has_teams",
            "player_count",
            "unwon",
        )
    ]


def stored_divisions(store_id: int, keys: dict[int, str]) -> dict[int, dict[str, str]]:
    """Return people's divisions, by event and person. Where only one division came, only entries name it."""
    entries = Player.objects.filter(tournament__store=store_id).exclude(division="")
    own = entries.filter(tournament=OuterRef("results"), uid=OuterRef("player_uid")).values("division")
    placements = Placement.objects.filter(results__in=entries.values("tournament")).order_by("pk")
    found: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for event, person, ranked_in, entered_in in placements.values_list(
        "results", "person", "division", Subquery(own[:1])
    ):
        if division := ranked_in or entered_in:
            found[event][keys[person]] = division
    return found


def _match(stored: list[list[int]], keys: dict[int, str]) -> seasons.Match:
    players, winners, *teams = (tuple([keys[pk] for pk in people]) for people in stored)
    return seasons.Match(players, winners, tuple(teams))

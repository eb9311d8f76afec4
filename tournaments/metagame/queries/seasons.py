"""A season's metagame, from the rows that the recount stored."""

from dataclasses import dataclass

from django.db.models import Count

from rulebook.messages import Message
from scoring.metagame import Counts, Metagame, format_name, metagame_of
from tournaments.core.visibility import all_decks_shown, standings_shown
from tournaments.models import Season
from tournaments.seasons.queries.events import counted_events


@dataclass(frozen=True)
class PublicEvents:
    """The ids of the events that show the public all their decks, and of those that show their results."""

    decks: frozenset[int]
    results: frozenset[int]


@dataclass(frozen=True)
class Game:
    key: str
    name: Message


@dataclass(frozen=True)
class SeasonFigures:
    metagame: Metagame
    game: str
    games: list[Game]  # All that have figures, the most played first.
    events: int  # The format's finished events.
    events_with_decks: int  # Those of them that the decks' figures count.
    events_hiding_decks: int  # From the public.
    events_hiding_standings: int


def public_events(season: Season) -> PublicEvents:
    ids = season.tournaments.values_list("pk", flat=True)
    return PublicEvents(frozenset(ids.filter(all_decks_shown())), frozenset(ids.filter(standings_shown())))


def season_figures(season: Season, game: str = "", *, public: bool) -> SeasonFigures:
    """Return the figures for one game and format, by default the most played."""
    rows, counted, shown = (
        season.metagames.filter(public=public),
        counted_events(season),
        public_events(season),
    )
    played = (
        counted.filter(format_key__in=rows.values("game")).values("format_key").annotate(events=Count("pk"))
    )
    keys = list(played.order_by("-events", "format_key").values_list("format_key", flat=True))
    game = game if game in keys else next(iter(keys), "")
    row = rows.filter(game=game).first()
    # An event may have hidden something since the recount.
    if (
        row
        and public
        and not (shown.decks >= set(row.deck_events) and shown.results >= set(row.result_events))
    ):
        row = None
    events = set((counted.filter(format_key=game) if game else counted).values_list("pk", flat=True))
    examples = {key: season.tournaments.filter(final_results__format_key=key).last() for key in keys}
    has_decks = not (example := examples.get(game)) or example.has_decks
    return SeasonFigures(
        metagame_of(Counts.from_json(row.counts if row else {})),
        game,
        [Game(key, format_name(event.config)) for key, event in examples.items() if event],
        len(events),
        len(row.deck_events) if row else 0,
        len(events - shown.decks) if has_decks else 0,
        len(events - shown.results),
    )

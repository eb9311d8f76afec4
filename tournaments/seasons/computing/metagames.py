"""Adding up the stored metagames of each season's events."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from scoring.metagame import Counts
from tournaments.metagame.queries.seasons import PublicEvents, public_events
from tournaments.models import Season, SeasonMetagame
from tournaments.seasons.queries.events import counted_events


def rows_for(seasons: Iterable[Season]) -> Iterator[SeasonMetagame]:
    """Yield a row for each season, format and audience that has something to see."""
    for season in seasons:
        games: defaultdict[str, dict[int, Counts]] = defaultdict(dict)
        for event, game, stored in counted_events(season).values_list("pk", "format_key", "metagame"):
            counts = Counts.from_json(stored)
            if counts.names_a_deck or counts.seats.wins:
                games[game][event] = counts
        audiences = (None, public_events(season)) if games else ()
        for game, events in games.items():
            for shown in audiences:
                if row := _row(season, game, events, shown):
                    yield row


def _row(
    season: Season, game: str, events: dict[int, Counts], shown: PublicEvents | None
) -> SeasonMetagame | None:
    # An event that names no deck would only swell the unknown.
    decks = {pk for pk, counts in events.items() if counts.names_a_deck and (not shown or pk in shown.decks)}
    results = {pk for pk in events if not shown or pk in shown.results}
    total = Counts.total(
        [counts.only(decks=pk in decks, results=pk in results) for pk, counts in events.items()]
    )
    if not (total.names_a_deck or total.seats.wins):
        return None
    return SeasonMetagame(
        season_id=season.pk,
        game=game,
        public=shown is not None,
        counts=total.without_rare_matchups().to_json(),
        deck_events=sorted(decks),
        result_events=sorted(results),
    )

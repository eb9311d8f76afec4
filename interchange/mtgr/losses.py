"""What an event has that its game records cannot hold."""

from interchange.mtgr.kept import kept_recordings
from interchange.mtgr.writer import matches_of, needed_in, written_names
from rulebook.divisions import plan_of
from rulebook.messages import Message, gettext_noop
from rulebook.phases import has_more_than_swiss
from rulebook.rulesets import RULESETS
from rulebook.schedule import is_double_elimination
from rulebook.snapshot import Status, Tournament
from scoring.chains import has_chosen_tiebreakers


def mtgr_losses(event: Tournament) -> tuple[Message, ...]:
    matches = list(matches_of(event))
    names = written_names(event)
    seated = {uid for _, pod in matches for uid in pod.players}
    forfeits_shown = {(r.number, uid) for r, pod in matches if pod.walkover for uid in pod.players}
    counts = {
        gettext_noop("Byes, and the points for them: %(count)s."): sum(len(r.byes) for r in event.rounds),
        gettext_noop("Match losses that did not end in a walkover: %(count)s."): sum(
            (r.number, uid) not in forfeits_shown for r in event.rounds for uid in r.game_losses
        ),
        gettext_noop("Double losses, each of which is written as an unfinished game: %(count)s."): sum(
            pod.double_loss for _, pod in matches
        ),
        gettext_noop("Tables that do not have two players: %(count)s."): (
            sum(len(r.pods) for r in event.rounds) - len(matches)
        ),
        gettext_noop("Games with scores or places, which are left out: %(count)s."): sum(
            bool(game.scores or game.places) for _, pod in matches for game in pod.games
        ),
        gettext_noop("Players who have no match: %(count)s."): len(event.players) - len(seated),
        gettext_noop("Drops: %(count)s."): sum(
            player.status in (Status.DROPPED, Status.BENCHED) for player in event.players
        ),
        gettext_noop("Penalties: %(count)s."): sum(len(player.penalties) for player in event.players),
        gettext_noop("Members of teams, with their decks: %(count)s."): sum(
            len(p.members) for p in event.players
        ),
        gettext_noop("Starting seeds: %(count)s."): sum(bool(p.starting_seed) for p in event.players),
        gettext_noop("Registered decklists: %(count)s."): sum(bool(p.decklist) for p in event.players),
        gettext_noop("Adjustments of points: %(count)s."): (
            sum(bool(player.adjustment) for player in event.players) + sum(bool(p.points) for _, p in matches)
        ),
        gettext_noop("Results with no games, each of which is written as one game: %(count)s."): sum(
            bool(pod.result) and not pod.games for _, pod in matches
        ),
        gettext_noop(
            "Kept records that no longer fit their table or are not valid 0.3.0, "
            "whose results are written without moves: %(count)s."
        ): sum(
            not kept_recordings(pod, names, needed_in(event, round_, pod))
            for round_, pod in matches
            if pod.records
        ),
    }
    general = [gettext_noop("The settings, points and standings. The file holds only games.")]
    if has_more_than_swiss(event.config):
        general.append(gettext_noop("Phases, their groups and who went on."))
    if plan_of(event):
        general.append(gettext_noop("Divisions. Everyone is read back as one field, and their cuts as one."))
    if has_chosen_tiebreakers(event.config):
        general.append(gettext_noop("The chosen tiebreakers. Read back, it is ranked by Magic's."))
    ruleset = RULESETS.get(event.config.ruleset)
    if not (ruleset and ruleset.takes_records):
        general.append(gettext_noop("All that is particular to this game: the format is made for Magic."))
    if event.playoff_rounds and is_double_elimination(event.config):
        general.append(gettext_noop("That the cut was double elimination. It is read back as Swiss rounds."))
    return (
        *map(Message, general),
        *(Message(template, {"count": count}) for template, count in counts.items() if count),
    )

"""A metagame, as the API gives it."""

from rest_framework import serializers

from scoring.metagame import FEWEST_TRIALS
from tournaments.api.responses import Answer, Text


class RateAnswer(Answer):
    successes = serializers.IntegerField()
    trials = serializers.IntegerField()
    value = serializers.FloatField(allow_null=True, help_text="From 0 to 1. Null with no trials.")
    low = serializers.FloatField(help_text="The lower end of the 95% Wilson interval.")
    high = serializers.FloatField(help_text="Its upper end.")
    expected = serializers.FloatField(allow_null=True, help_text="What chance alone would give.")
    is_small = serializers.BooleanField(help_text=f"Whether it has fewer than {FEWEST_TRIALS} trials.")


class DeckLineAnswer(Answer):
    name = serializers.CharField()
    entries = serializers.IntegerField()
    share = serializers.FloatField(help_text="Of all entries, those with an unknown deck too.")
    win_rate = RateAnswer(help_text="Of the results with a winner. No trials while standings are hidden.")
    draws = serializers.IntegerField()
    conversion = RateAnswer(help_text="To the cut, of the entries whose cut has begun.")


class MatchupAnswer(Answer):
    deck = serializers.CharField()
    opponent = serializers.CharField()
    win_rate = RateAnswer(help_text="Of the matches that one of the two won.")
    draws = serializers.IntegerField()


class DeckFieldAnswer(Answer):
    side = Text(help_text="Empty in a game without sides.")
    entries = serializers.IntegerField()
    unknown = serializers.IntegerField(source="unknown_entries", help_text="Entries whose deck has no name.")
    decks = DeckLineAnswer(many=True, help_text="The most played first.")
    matchups = serializers.ListField(child=MatchupAnswer(many=True), help_text="Of the most played, by row.")


class PodSeatsAnswer(Answer):
    size = serializers.IntegerField()
    seats = RateAnswer(many=True, help_text="Each seat's share of the games that somebody won.")
    draws = serializers.IntegerField()


class MetagameAnswer(Answer):
    sides = DeckFieldAnswer(many=True, source="metagame.fields", help_text="Empty if no named deck is shown.")
    pods = PodSeatsAnswer(many=True, source="metagame.pods")


class EventMetagameAnswer(MetagameAnswer):
    decks_hidden = serializers.BooleanField()
    results_hidden = serializers.BooleanField()


class MetagameGameAnswer(Answer):
    key = serializers.CharField()
    name = Text()


class SeasonMetagameAnswer(MetagameAnswer):
    game = serializers.CharField(help_text="The key of the game and format that these figures are for.")
    games = MetagameGameAnswer(many=True)
    events = serializers.IntegerField(help_text="The finished events of that game and format.")
    events_with_decks = serializers.IntegerField(help_text="Those that the decks' figures count.")
    events_hiding_decks = serializers.IntegerField(help_text="Their decks are not in the public figures.")
    events_hiding_standings = serializers.IntegerField(help_text="Nor are their results.")
    updating = serializers.BooleanField()


class PlayedDeckAnswer(Answer):
    uid = serializers.CharField(source="who.uid", help_text="A player's, or a team member's.")
    name = serializers.CharField(source="who.display_name")
    archetype = serializers.CharField(source="who.archetype")
    decks = serializers.ListField(
        source="names", child=serializers.CharField(), help_text="What they count as, for each side."
    )


class ChangedDecksAnswer(Answer):
    changed = serializers.IntegerField(help_text="How many people's decks.")


class RenamedInEventsAnswer(Answer):
    events = serializers.IntegerField(help_text="How many were changed.")
    frozen = serializers.IntegerField(help_text="How many keep an old name, since they were handed over.")

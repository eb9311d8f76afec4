"""How the API shows what checking found. Only staff and the list's owner are sent it."""

from rest_framework import serializers

from tournaments.api.responses import Answer, Text
from tournaments.decks.reviews import Verdict


class DeckProblemAnswer(Answer):
    code = serializers.CharField()
    detail = Text(source="message")


class ReviewAnswer(Answer):
    verdict = serializers.ChoiceField(
        Verdict.values, help_text="`unchecked` is a list in an event that checks none."
    )
    main = serializers.IntegerField(help_text="How many cards, without any commanders.")
    sideboard = serializers.IntegerField()
    commanders = serializers.ListField(child=serializers.CharField())
    problems = DeckProblemAnswer(many=True)
    notes = DeckProblemAnswer(many=True, help_text="Where lists are not checked, the lines not counted.")
    names_checked = serializers.BooleanField(help_text="Whether its cards were looked up in the catalog.")
    fingerprint = serializers.CharField(help_text="Changes with the list, the format and the problems.")

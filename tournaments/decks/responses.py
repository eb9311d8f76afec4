"""How the API shows what checking found. Only staff and the list's owner are sent it."""

from rest_framework import serializers

from tournaments.api.responses import Answer, Text
from tournaments.decks.reviews import Verdict


class DeckProblemAnswer(Answer):
    code = serializers.CharField()
    detail = Text(source="message")


class ReviewAnswer(Answer):
    verdict = serializers.ChoiceField(
        Verdict.values,
        help_text="`unchecked` is a list where none is checked, or a link where no format is named.",
    )
    main = serializers.IntegerField(help_text="How many cards, without any commanders.")
    sideboard = serializers.IntegerField()
    commanders = serializers.ListField(child=serializers.CharField())
    problems = DeckProblemAnswer(many=True)
    notes = DeckProblemAnswer(many=True, help_text="What was not counted in an unchecked list.")
    names_checked = serializers.BooleanField(help_text="Whether its cards were looked up in the catalog.")
    fingerprint = serializers.CharField(help_text="Changes with the list, the format and the problems.")


class CardLineAnswer(Answer):
    copies = serializers.IntegerField()
    name = serializers.CharField()


class DeckSectionAnswer(Answer):
    zone = serializers.CharField(
        help_text="`identity`, `commanders`, `companion`, `main`, `sideboard` or `extras`."
    )
    title = serializers.CharField()
    total = serializers.IntegerField()
    cards = CardLineAnswer(many=True)


class UnreadLineAnswer(Answer):
    line = serializers.IntegerField()
    text = serializers.CharField()


class TableListAnswer(Answer):
    player = serializers.CharField(source="owner.entry.uid")
    member = serializers.CharField(source="owner.member_uid", help_text="Whose it is in a team, or empty.")
    name = serializers.CharField(source="owner")
    decklist = serializers.CharField(source="owner.decklist", allow_null=True, help_text="As typed.")
    deck_review = ReviewAnswer(source="review")
    sections = DeckSectionAnswer(many=True, help_text="The zones that hold any card.")
    unread = UnreadLineAnswer(many=True, source="deck.unread")
    links = serializers.ListField(child=serializers.CharField(), source="deck.links")
    key = serializers.CharField(help_text="Changes with the list, the table and the round.")


class TableListsAnswer(Answer):
    lists = TableListAnswer(many=True)

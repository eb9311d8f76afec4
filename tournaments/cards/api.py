"""The catalog of Magic cards that decklists are checked against."""

from typing import Any

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import Endpoint, done
from tournaments.api.bodies import Upload
from tournaments.api.responses import Answer
from tournaments.api.schema import DONE
from tournaments.cards import commands, jobs, queries
from tournaments.core.text import translated
from tournaments.jobs import waiting
from tournaments.jobs.kinds import Kind, Order
from tournaments.models import CardCatalog, Job


class LoadedCardsAnswer(Answer):
    card_count = serializers.IntegerField()
    source = serializers.ChoiceField(CardCatalog.Source.values)  # type: ignore[assignment]
    loaded_at = serializers.DateTimeField()
    published_at = serializers.DateTimeField(allow_null=True, help_text="When Scryfall made the file.")


class LoadingCardsAnswer(Answer):
    status = serializers.CharField()
    percent = serializers.IntegerField(allow_null=True, help_text="Of the present step.")


class CardsAnswer(Answer):
    catalog = LoadedCardsAnswer(allow_null=True)
    loading = LoadingCardsAnswer(allow_null=True)


def _state() -> Response:
    loading = None
    if job := queries.open_loads().first():
        progress = waiting.progress_of(job)
        loading = {"status": translated(progress.message), "percent": progress.percent}
    return CardsAnswer.of({"catalog": queries.catalog_in_use(), "loading": loading})


def _load(kind: Kind[Any], order: Order) -> Response:
    """Sleep until the job ends. It is started as the page's is, so that a repeated call joins it."""
    job = waiting.wait_for(waiting.start(kind, order, back_url=reverse("card-catalog")))
    if job.state != Job.State.DONE:
        waiting.outcome(job)  # Raises the reason.
    return _state()


class Cards(Endpoint):
    @extend_schema(responses=CardsAnswer)
    def get(self, request: Request) -> Response:
        """Show the card catalog, and how far a load has come"""
        return _state()

    @extend_schema(responses=DONE)
    def delete(self, request: Request) -> Response:
        """Remove the card catalog, if you are this server's first organizer"""
        commands.remove_catalog(self.account)
        return done()


class CardsDownload(Endpoint):
    @extend_schema(request=None, responses=CardsAnswer)
    def post(self, request: Request) -> Response:
        """Download the card catalog from Scryfall, and answer once it is loaded"""
        jobs.check_download(self.account)
        return _load(jobs.DOWNLOAD, Order(self.account))


class CardsUpload(Endpoint):
    @extend_schema(exclude=True)
    def head(self, request: Request) -> Response:
        """`podium.bodies` asks, before it takes in a big file."""
        commands.require_first_organizer(self.account)
        return done()

    @extend_schema(request=Upload, responses=CardsAnswer)
    def post(self, request: Request) -> Response:
        """Load Scryfall's Oracle Cards file as the catalog, if you are this server's first organizer"""
        commands.require_first_organizer(self.account)
        file = self.body(Upload)["file"]
        commands.check_upload(self.account, file.size)
        return _load(jobs.UPLOAD, Order(self.account, arguments={"file_name": file.name}, file=file))


class CardsLoading(Endpoint):
    @extend_schema(responses=DONE)
    def delete(self, request: Request) -> Response:
        """Cancel the loading of a card catalog"""
        commands.cancel_loading(self.account)
        return done()

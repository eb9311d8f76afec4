"""Open play: the queue, and its pods."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from pairing.open_play import Offer
from rulebook.formats.open_play import MAX_BRACKETS
from tournaments.api import bodies
from tournaments.api.base import EventEndpoint, done
from tournaments.api.public_base import PlayerEndpoint, Reading
from tournaments.api.responses import Answer, SeatingAnswer, Text, uids
from tournaments.api.schema import DONE
from tournaments.core.lookups import current_round
from tournaments.models import Pod, Tournament
from tournaments.open_play.commands import evening, pods, queueing
from tournaments.open_play.queries.board import Board, Line, board_of
from tournaments.open_play.queries.night import no_open_play
from tournaments.open_play.queries.pods import running_pods
from tournaments.results.queries.tables import load_table, load_tables

_OFFERS = [offer.value for offer in Offer]


class BracketBody(bodies.Body):
    bracket = serializers.IntegerField(
        default=None,
        allow_null=True,
        min_value=0,
        max_value=MAX_BRACKETS,
        help_text="0 for any. Null: as it is.",
    )


class QueuePlayersBody(BracketBody, bodies.Chosen):
    together = serializers.BooleanField(default=False, help_text="As friends who share every pod.")


class NewPodBody(BracketBody, bodies.Chosen):
    pass


class DissolveBody(bodies.Reasoned):
    leaving = bodies.uids(default=list, help_text="Those who do not go back into the queue.")


class PartyBody(bodies.Body):
    code = serializers.IntegerField(
        default=None, allow_null=True, help_text="A friend's. Null to get your own."
    )


class LineAnswer(Answer):
    place = serializers.IntegerField(help_text="From 1, by the longest wait.")
    player = serializers.CharField(source="player.uid")
    name = serializers.CharField(source="player.display_name")
    since = serializers.DateTimeField()
    bracket = serializers.IntegerField(help_text="0 for any.")
    friends = serializers.SerializerMethodField()
    reason = Text(help_text="Why they are still waiting.")
    until = serializers.DateTimeField(allow_null=True, help_text="When the hold on a pod runs out.")
    offers = serializers.ListField(child=serializers.ChoiceField(_OFFERS), help_text="Not yet taken.")
    accepts = serializers.ListField(child=serializers.ChoiceField(_OFFERS))

    def get_friends(self, line: Line) -> list[str]:
        return [friend.uid for friend in line.friends]


class OpenPodAnswer(SeatingAnswer):
    uid = serializers.CharField(source="pod.uid")
    round = serializers.IntegerField(
        source="round.number", help_text="The one that stores it, for its result."
    )
    bracket = serializers.IntegerField(source="pod.bracket", help_text="0 for any.")
    started_at = serializers.DateTimeField(source="pod.started_at", allow_null=True)
    reason = serializers.CharField(source="pod.reason_text", help_text="Why these players.")


class QueueAnswer(Answer):
    open = serializers.BooleanField(source="is_open")
    brackets = serializers.ListField(child=serializers.IntegerField())
    waiting = LineAnswer(many=True, source="lines")
    pods = OpenPodAnswer(many=True, help_text="Those that are being played.")


class OwnPlaceAnswer(Answer):
    queued = serializers.BooleanField(
        source="entry.queued", help_text="At a table: you queue again after it."
    )
    bracket = serializers.IntegerField(source="entry.bracket")
    code = serializers.IntegerField(allow_null=True, help_text="For friends to queue with you.")
    friends = uids()
    waiting = LineAnswer(source="line", allow_null=True)
    pod = OpenPodAnswer(allow_null=True, help_text="The one that you are playing in.")


def _board(tournament: Tournament) -> Board:
    if (board := board_of(tournament, current_round(tournament))) is None:
        raise no_open_play()
    return board


def _queue(tournament: Tournament) -> Response:
    running = running_pods(current_round(tournament))
    return QueueAnswer.of(_board(tournament), pods=load_tables(tournament.config, running))


class Queue(Reading):
    @extend_schema(responses=QueueAnswer)
    def get(self, request: Request, **where: object) -> Response:
        """Show who is waiting and why, and the pods that are being played"""
        return _queue(self.tournament)


class QueueEndpoint(EventEndpoint):
    def show(self) -> Response:
        self.tournament.refresh_from_db()
        return _queue(self.tournament)

    def show_pod(self, pod: Pod, code: int = status.HTTP_200_OK) -> Response:
        return OpenPodAnswer.of(load_table(self.tournament.config, pod), code)


class QueueOpen(QueueEndpoint):
    @extend_schema(request=None, responses=QueueAnswer)
    def put(self, request: Request, event_id: int) -> Response:
        """Open the queue"""
        evening.open_queue(self.account, self.tournament)
        return self.show()

    @extend_schema(responses=DONE)
    def delete(self, request: Request, event_id: int) -> Response:
        """Close and empty the queue

        Pods that are playing go on. The cut or the finish follows their results.
        """
        evening.close_queue(self.account, self.tournament)
        return done()


class QueuedPlayers(QueueEndpoint):
    @extend_schema(request=QueuePlayersBody, responses=QueueAnswer)
    def post(self, request: Request, event_id: int) -> Response:
        """Put players in the queue, or change their bracket

        Any pod that this completes has started by the time of the response.
        """
        body = self.body(QueuePlayersBody)
        queueing.queue_players(self.account, self.tournament, body.pop("players"), **body)
        return self.show()


class QueuedPlayer(QueueEndpoint):
    @extend_schema(responses=DONE)
    def delete(self, request: Request, event_id: int, uid: str) -> Response:
        """Take a player out of the queue"""
        queueing.unqueue_players(self.account, self.tournament, [uid])
        return done()


class Pods(QueueEndpoint):
    @extend_schema(request=NewPodBody, responses={201: OpenPodAnswer})
    def post(self, request: Request, event_id: int) -> Response:
        """Start a pod of these players"""
        body = self.body(NewPodBody)
        pod = pods.start_pod(self.account, self.tournament, body["players"], body["bracket"])
        return self.show_pod(pod, status.HTTP_201_CREATED)


class OnePod(QueueEndpoint):
    @extend_schema(request=bodies.Chosen, responses=OpenPodAnswer)
    def put(self, request: Request, event_id: int, pod_uid: str) -> Response:
        """Change a pod's players

        It keeps its table, and gets a new UID.
        """
        chosen = self.body(bodies.Chosen)["players"]
        return self.show_pod(pods.change_pod(self.account, self.tournament, pod_uid, chosen))

    @extend_schema(request=DissolveBody, responses=DONE)
    def delete(self, request: Request, event_id: int, pod_uid: str) -> Response:
        """Dissolve a pod"""
        pods.dissolve_pod(self.account, self.tournament, pod_uid, **self.body(DissolveBody))
        return done()


class OwnPlaceEndpoint(PlayerEndpoint):
    def show(self) -> Response:
        tournament = self.tournament
        tournament.refresh_from_db()
        own = _board(tournament).place_of(self.player)
        pod = running_pods(current_round(tournament)).filter(seats__player=self.player).first()
        return OwnPlaceAnswer.of(
            own,
            code=own.entry.party or None,
            friends=[friend.uid for friend in own.friends],
            pod=pod and load_table(tournament.config, pod),
        )


class OwnPlace(OwnPlaceEndpoint):
    @extend_schema(responses=OwnPlaceAnswer)
    def get(self, request: Request, slug: str) -> Response:
        """Show your place in the queue"""
        return self.show()

    @extend_schema(request=BracketBody, responses=OwnPlaceAnswer)
    def put(self, request: Request, slug: str) -> Response:
        """Say that you are free, or change your bracket"""
        queueing.join_queue(self.player, self.tournament, **self.body(BracketBody))
        return self.show()

    @extend_schema(responses={200: OwnPlaceAnswer})
    def delete(self, request: Request, slug: str) -> Response:
        """Leave the queue, or do not return to it after this game"""
        queueing.leave_queue(self.player, self.tournament)
        return self.show()


class OwnOffer(OwnPlaceEndpoint):
    @extend_schema(request=None, responses=OwnPlaceAnswer)
    def put(self, request: Request, slug: str, offer: str) -> Response:
        """Take the offer of a `neighbour` bracket or a `short_pod`"""
        queueing.answer_offer(self.player, self.tournament, offer)
        return self.show()

    @extend_schema(responses={200: OwnPlaceAnswer})
    def delete(self, request: Request, slug: str, offer: str) -> Response:
        """Take back your answer to an offer"""
        queueing.answer_offer(self.player, self.tournament, offer, accepts=False)
        return self.show()


class OwnFriends(OwnPlaceEndpoint):
    @extend_schema(request=PartyBody, responses=OwnPlaceAnswer)
    def put(self, request: Request, slug: str) -> Response:
        """Queue with friends"""
        if (code := self.body(PartyBody)["code"]) is None:
            queueing.start_party(self.player, self.tournament)
        else:
            queueing.join_party(self.player, self.tournament, code)
        return self.show()

    @extend_schema(responses={200: OwnPlaceAnswer})
    def delete(self, request: Request, slug: str) -> Response:
        """Queue alone again"""
        queueing.leave_party(self.player, self.tournament)
        return self.show()


class OwnPod(OwnPlaceEndpoint):
    @extend_schema(responses={200: OwnPlaceAnswer})
    def delete(self, request: Request, slug: str, pod_uid: str) -> Response:
        """Turn down a pod that has only just started"""
        pods.decline_pod(self.player, self.tournament, pod_uid)
        return self.show()

"""The stream routes. They are ordinary views up to the point where there is only waiting to do."""

from datetime import timedelta

from django.core import signing
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import selectors
from games.api.event_shapes import STREAM_MESSAGE
from games.api.request_shapes import LARGEST_NUMBER, GameStreamQuery, MyStreamQuery
from games.streams.feeds import Feed, GameFeed, PlayerFeed
from games.streams.hub import hub
from players import credentials
from players.api.authentication import BearerAuthentication
from players.api.endpoint import ApiView, endpoint
from players.credentials import Credential
from players.models import Player
from players.scopes import Scope
from turtlerace.api.fields import Shape
from turtlerace.problems import Invalid, NotAuthenticated, RateLimited

TICKET_LIFETIME = timedelta(seconds=60)

LAST_EVENT_ID = OpenApiParameter(
    "Last-Event-ID", str, OpenApiParameter.HEADER, description="Resume after this event."
)
EVENT_STREAM = {(200, "text/event-stream"): OpenApiResponse(STREAM_MESSAGE, "Server-sent events.")}


class TicketAuthentication(BearerAuthentication):
    """A browser's EventSource cannot send a header, and a token in a URL ends up in logs."""

    def authenticate(self, request: Request) -> tuple[Player, Credential] | None:
        ticket = request.query_params.get("ticket")
        if not ticket:
            return super().authenticate(request)
        try:
            digest = signing.loads(ticket, salt="stream", max_age=TICKET_LIFETIME)
        except signing.BadSignature:
            digest = ""
        if credential := credentials.find_by_digest(digest):
            return credential.player, credential
        raise NotAuthenticated(_("The ticket is too old. POST /stream-tickets gives a new one."))


class TicketSerializer(Shape):
    ticket = serializers.CharField()
    expires_in = serializers.IntegerField(help_text="Seconds in which to open a stream with it.")


class TicketsView(ApiView):
    tag = "streams"

    @endpoint(
        "createStreamTicket",
        "Get a short-lived ticket for EventSource",
        scopes=[Scope.READ],
        answers={201: TicketSerializer},
    )
    def post(self, request: Request) -> Response:
        """It opens streams, and does nothing else."""
        self.body()
        ticket = signing.dumps(self.credential.digest, salt="stream")
        return Response({"ticket": ticket, "expires_in": TICKET_LIFETIME.seconds}, status=201)


class StreamView(ApiView):
    tag = "streams"
    authentication_classes = [TicketAuthentication]

    @property
    def last_event_id(self) -> str:
        return str(self.request.META.get("HTTP_LAST_EVENT_ID", "")).strip()

    def stream(self, feed: Feed) -> StreamingHttpResponse:
        listener = hub.admit(feed, self.credential if self.viewer else None, self.client)
        return StreamingHttpResponse(
            hub.follow(listener),
            content_type="text/event-stream; charset=utf-8",
            headers={"X-Accel-Buffering": "no"},  # or nginx would hold events back
        )


class GameStreamView(StreamView):
    @endpoint(
        "streamGame",
        "Follow a game",
        scopes=[Scope.READ],
        anonymous=True,
        query=GameStreamQuery,
        headers=[LAST_EVENT_ID],
        answers={**EVENT_STREAM, 204: None},
        problems=[RateLimited],
    )
    def get(self, request: Request, game_id: str) -> HttpResponseBase:
        """Each message has an `Event` as its data, and the event's `seq` as its id.

        The stream closes after the game's last event. Resuming from there gives 204.
        """
        game = selectors.visible_table(game_id, self.viewer).game
        after = self._resume_after() if self.last_event_id else self.query()["after"]
        if game.is_over and after >= game.last_event:
            return HttpResponse(status=204)
        member = self.player.pk if game.is_private else None
        return self.stream(GameFeed(game_id, min(after, game.last_event), member))

    def _resume_after(self) -> int:
        try:
            number = serializers.IntegerField(min_value=0, max_value=LARGEST_NUMBER)
            return int(number.run_validation(self.last_event_id))
        except serializers.ValidationError:
            raise Invalid(_("Last-Event-ID must be an id that this stream sent.")) from None


class MyStreamView(StreamView):
    @endpoint(
        "streamMyGames",
        "Follow all my games",
        scopes=[Scope.READ],
        query=MyStreamQuery,
        headers=[LAST_EVENT_ID],
        answers=EVENT_STREAM,
        problems=[RateLimited],
    )
    def get(self, request: Request) -> HttpResponseBase:
        """Each message has an `Event` as its data, with the game's id added as `game`.

        Ids are opaque. Without one to resume from, the stream begins now.
        """
        cursor = self.last_event_id or self.query().get("after")
        if not cursor:
            return self.stream(PlayerFeed.from_now(self.player.pk))
        try:
            return self.stream(PlayerFeed.resumed(self.player.pk, cursor))
        except ValueError:
            raise Invalid(_("Last-Event-ID must be an id that this stream sent.")) from None

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiWebhook, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from players.api.endpoint import ApiView, endpoint
from players.api.receivers import validate_webhook_url
from players.models import Delivery, Webhook
from players.notifications import preferences, webhooks
from players.notifications.kinds import KINDS, choosable_kinds
from players.notifications.serializers import NoticeSerializer
from players.problems import LimitReached
from players.scopes import Scope
from players.services import receivers
from turtlerace.core.api.pagination import PageQuery, Paging, page_of, paginate
from turtlerace.core.api.serializers import Body, Choice, Expectation, Items, Line, Serializer
from turtlerace.core.expectations import Expected
from turtlerace.core.problems import Changed, RateLimited

SCOPES = [Scope.NOTIFY, Scope.ACCOUNT]


class NoticeTypes(Items):
    child = Choice(choosable_kinds())

    def to_internal_value(self, data: Any) -> list[str]:
        return list(dict.fromkeys(super().to_internal_value(data)))


def types_field() -> NoticeTypes:
    default = ", ".join(f"`{name}`" for name in preferences.default_webhook_types())
    return NoticeTypes(
        required=False, min_length=1, max_length=100, help_text=f"At first {default}."
    )


class NewWebhookSerializer(Body):
    url = Line(max_length=500, validators=[validate_webhook_url])
    format = Choice(Webhook.Format.values, default=Webhook.Format.JSON.value)
    types = types_field()


class ExpectedTypesSerializer(Expectation):
    """The types that you began to edit, in their order."""

    types = NoticeTypes(max_length=100)


class WebhookChangeSerializer(Body):
    enabled = serializers.BooleanField(required=False)
    types = types_field()
    expected = ExpectedTypesSerializer()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.keys() - {"expected"}:
            raise serializers.ValidationError({"enabled": [_("Give `enabled`, `types` or both.")]})
        return attrs


class WebhookSerializer(Serializer):
    id = serializers.CharField()
    url = serializers.CharField()
    format = Choice(Webhook.Format.values)
    enabled = serializers.BooleanField(help_text="Goes off after three days of failures.")
    types = serializers.SerializerMethodField()
    failing_since = serializers.DateTimeField(allow_null=True)
    created_at = serializers.DateTimeField()
    client_id = serializers.CharField(
        source="authorization.app.client_id", allow_null=True, help_text="The app that owns it."
    )
    token_id = serializers.CharField(allow_null=True, help_text="The personal token that owns it.")

    @extend_schema_field(serializers.ListField(child=Choice(choosable_kinds())))
    def get_types(self, webhook: Webhook) -> list[str]:
        return preferences.webhook_types(webhook)


class CreatedWebhookSerializer(WebhookSerializer):
    secret = serializers.CharField(help_text="For checking signatures. Shown only now.")


class DeliverySerializer(Serializer):
    id = serializers.CharField(help_text="Sent as `webhook-id`.")
    notice = Choice(KINDS)
    game_id = serializers.CharField(allow_blank=True)
    status = Choice(Delivery.Status.values)
    attempts = serializers.IntegerField()
    last_error = serializers.CharField(allow_blank=True)
    created_at = serializers.DateTimeField()
    due_at = serializers.DateTimeField(allow_null=True)
    sent_at = serializers.DateTimeField(allow_null=True)


class WebhookBaseView(ApiView):
    tag = "webhooks"

    def webhook(self, webhook_id: str) -> Webhook:
        return get_object_or_404(receivers.managed_by(self.credential, Webhook), pk=webhook_id)

    def check_access(self, **path: Any) -> None:
        if "webhook_id" in path:
            self.webhook(path["webhook_id"])


class WebhooksView(WebhookBaseView):
    @endpoint(
        "listWebhooks",
        "My webhooks",
        scopes=SCOPES,
        query=PageQuery,
        answers={200: page_of(WebhookSerializer)},
    )
    def get(self, request: Request, paging: Paging) -> Response:
        """Without `account`, only those that this app, or this personal token, made."""
        managed = receivers.managed_by(self.credential, Webhook)
        return self.answer(paginate(request, managed, paging, by="created_at"))

    @endpoint(
        "addWebhook",
        "Add a webhook",
        scopes=SCOPES,
        pupils=False,
        body=NewWebhookSerializer,
        example={"url": "https://bot.example/turtles"},
        answers={201: CreatedWebhookSerializer},
        problems=[LimitReached],
    )
    def post(
        self, request: Request, url: str, format: str, types: list[str] | None = None
    ) -> Response:
        """Deliveries are signed as Standard Webhooks specifies.

        One that an app adds, or a personal token without `account`, ends when that is revoked.
        """
        webhook = receivers.add_webhook_with(
            credential=self.credential, url=url, format=format, types=types
        )
        return self.answer(webhook, 201)


class WebhookView(WebhookBaseView):
    @endpoint(
        "switchWebhook",
        "Switch a webhook on or off, or choose its types",
        scopes=SCOPES,
        body=WebhookChangeSerializer,
        example={"enabled": True},
        answers={200: WebhookSerializer},
        problems=[Changed],
    )
    def patch(
        self,
        request: Request,
        webhook_id: str,
        enabled: bool | None = None,
        types: list[str] | None = None,
        expected: Expected = None,
    ) -> Response:
        webhook = self.webhook(webhook_id)
        if types is not None:
            webhooks.choose_types(webhook=webhook, types=types, expected=expected)
        if enabled is not None:
            webhooks.switch_webhook(webhook=webhook, enabled=enabled)
        return self.answer(webhook)

    @endpoint("removeWebhook", "Remove a webhook", scopes=SCOPES, answers={204: None})
    def delete(self, request: Request, webhook_id: str) -> None:
        webhooks.remove_webhook(webhook=self.webhook(webhook_id))


class PingView(WebhookBaseView):
    @endpoint(
        "pingWebhook",
        "Send a test message",
        scopes=SCOPES,
        answers={202: DeliverySerializer},
        problems=[RateLimited],
    )
    def post(self, request: Request, webhook_id: str) -> Response:
        """It is tried once, even if the webhook is off. The delivery log shows how it went."""
        webhook = self.webhook(webhook_id)
        return self.answer(webhooks.ping(webhook=webhook), 202)


class DeliveriesView(WebhookBaseView):
    @endpoint(
        "listDeliveries",
        "A webhook's delivery log",
        scopes=SCOPES,
        query=PageQuery,
        answers={200: page_of(DeliverySerializer)},
    )
    def get(self, request: Request, webhook_id: str, paging: Paging) -> Response:
        deliveries = self.webhook(webhook_id).deliveries.all()
        page = paginate(request, deliveries, paging, by="-created_at")
        return self.answer(page)


notice_webhook = OpenApiWebhook(
    "notice",
    extend_schema(
        summary="What a webhook in the `json` format receives",
        description="Signed as Standard Webhooks specifies. Answer 2xx within 15 seconds.",
        tags=["webhooks"],
        request=NoticeSerializer,
        responses={200: None},
    ),
)

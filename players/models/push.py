from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone

from turtlerace.core.ids import ID_LENGTH, new_id

MAX_ENDPOINT_LENGTH = 2000


class PushSubscription(models.Model):
    """One browser's address at its push service, and the keys that its messages are sealed with."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    player = models.ForeignKey("Player", models.CASCADE, related_name="push_subscriptions")
    # It ends with whichever of these made it.
    authorization = models.ForeignKey(
        "Authorization", models.CASCADE, null=True, blank=True, related_name="push_subscriptions"
    )
    token = models.ForeignKey(
        "Token", models.CASCADE, null=True, blank=True, related_name="push_subscriptions"
    )
    url = models.URLField(max_length=MAX_ENDPOINT_LENGTH)
    p256dh = models.CharField(max_length=87, editable=False)
    auth = models.CharField(max_length=22, editable=False, db_index=True)
    failing_since = models.DateTimeField(null=True, blank=True)
    refusal = models.CharField(
        max_length=200, blank=True, help_text="Why its push service refused the latest push."
    )
    retry_at = models.DateTimeField(null=True, blank=True, help_text="As its push service asked.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="push_subscription_has_one_owner",
                condition=models.Q(token__isnull=True, authorization__isnull=False)
                | models.Q(token__isnull=False, authorization__isnull=True),
            )
        ]
        indexes = [
            models.Index(name="push_refused", fields=["id"], condition=~models.Q(refusal=""))
        ]

    def __str__(self) -> str:
        # The rest of the URL identifies a device.
        return urlsplit(self.url).hostname or self.id


class PushKey(models.Model):
    """The site's one VAPID key, unless a setting gives it.

    It is here rather than in the data directory, which containers do not share.
    """

    private_key = models.CharField(max_length=43, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return "VAPID key"

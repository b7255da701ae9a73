"""What happens to a player. Receivers run in the transaction, with the players locked."""

from django.dispatch import Signal

# With `player` and `other`. The sender is `Follow` or `Block`.
relation_added = Signal()
relation_removed = Signal()
# With `player`, and `fields`, the names of those that changed.
account_changed = Signal()

# With `invite`. A receiver returns True if it opens one of its clubs, tournaments or tables.
invite_check = Signal()
# With `day`, once for each player.
first_seen_today = Signal()

# Each with `player`.
pre_become_bot = Signal()  # a receiver may refuse
account_suspended = Signal()
mail_enabled = Signal()

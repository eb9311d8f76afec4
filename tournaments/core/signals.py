"""How features hear of a change, since `core` imports none of them."""

from django.dispatch import Signal

# Sent inside the change's transaction, with `tournament`, `steps` (as in `Change.rows`) and `affects_play`.
change_recorded = Signal()

# Sent with `tournament` after a command that recorded a change, still in its transaction and under its lock.
command_finished = Signal()

# Sent with `store_id` when something that the store's seasons, records and ratings rest on has changed.
results_changed = Signal()

# Sent inside the transaction that replaces or removes the card catalog.
catalog_changed = Signal()

from django.dispatch import Signal

# Sent with the event's `slug` once a round's publishing is committed.
# A receiver may hold up the sender while it tells the room.
round_published = Signal()

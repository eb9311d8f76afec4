"""What a receiver was told, and what the sender noted."""


def told(receiver):
    """And forget it."""
    heard = [
        (body["type"], body.get("status"), [table["table"] for table in body.get("tables", ())])
        for body in receiver.bodies()
    ]
    receiver.received.clear()
    return heard


def log_of(webhook):
    return list(webhook.deliveries.order_by("pk").values_list("topic", "state", "attempts"))
